// Works out which lines of Your hook did something in the latest step.
/** @import { Log } from '../../meter/log.js' */
/** @import { Effect } from '../effects.js' */
import { linesOf } from '../hook-checker/faults.js';

/**
 * For each run, the line that last registered, aborted or called each tool. A key is like `abort get_cart_items`.
 * @type {WeakMap<Log, Map<string, number | undefined>>}
 */
const linesByRun = new WeakMap();

/**
 * Notes the line behind each event. A log's listener runs on the stack of whatever caused the event.
 * @param {Log} log
 */
export function traceLines(log) {
  const lines = new Map();
  linesByRun.set(log, lines);
  log.subscribe((event) => {
    if (!('tool' in event)) return;
    const stack = linesOf(new Error());
    lines.set(`${event.type} ${event.tool}`, stack.at(0));
    if (event.type === 'register') lines.set(`effect ${event.tool}`, stack.at(-1));
  });
}

/**
 * The events whose line is to blame for each effect, the likeliest first. A hook that registers `execute` as it came
 * has no line in a call, so the effect that registered it is blamed for a stale answer.
 * @type {Record<Effect['kind'], string[]>}
 */
const CAUSES = { register: ['register'], abort: ['abort'], stale: ['closure', 'effect'], unhandled: ['register'] };

/**
 * @param {Log} log
 * @param {readonly Effect[]} effects
 * @returns {{ line: number, kind: Effect['kind'], count: number }[]}
 */
export function lightsOf(log, effects) {
  const lines = linesByRun.get(log);
  /** @param {Effect} effect */
  const lineFor = ({ kind, tool }) => CAUSES[kind].map((type) => lines?.get(`${type} ${tool}`)).find(Boolean);

  return [...Map.groupBy(effects, lineFor)].flatMap(([line, caused]) => {
    // A line that had several effects is labelled with its last, since a rejection follows its registration.
    const kind = caused.at(-1)?.kind;
    return line && kind ? [{ line, kind, count: caused.filter((effect) => effect.kind === kind).length }] : [];
  });
}
