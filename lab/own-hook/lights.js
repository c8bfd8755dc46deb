// Works out which lines of Your hook did something in the latest step.
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { LogEvent } from '../../devtools/meter/types.ts' */
/** @import { Effect } from '../run.js' */
import { LOG_CAPACITY } from '../../devtools/meter/log.js';
import { linesOf } from '../hook-checker/faults.js';

/**
 * For each run, the line behind each event. A key is an event's index or, for a tool's latest event of a type, a text
 * like `abort get_cart_items`.
 * @type {WeakMap<Log, Map<string | number, number | undefined>>}
 */
const linesByRun = new WeakMap();

/**
 * Notes the line behind each event. A log's listener runs on the stack of whatever caused the event.
 * @param {Log} log
 * @param {string} source
 */
export function traceLines(log, source) {
  // The lab's own drafts reach the browser through a helper at their end. The line to show is the hook's call of it.
  const helperStart = source.split('\n').findIndex((line) => line.includes('function inAnyBrowser('));
  const isInHelper = (/** @type {number} */ line) => helperStart >= 0 && line > helperStart;
  const lines = new Map();
  linesByRun.set(log, lines);
  log.subscribe((event) => {
    if (!('tool' in event)) return;
    const stack = linesOf(new Error());
    const inHook = stack.filter((line) => !isInHelper(line));
    lines.set(`${event.type} ${event.tool}`, inHook.at(0) ?? stack.at(0));
    if (event.type === 'register') lines.set(`effect ${event.tool}`, stack.at(-1));
    if (event.index < LOG_CAPACITY)
      lines.set(event.index, inHook.at(0) ?? stack.at(0) ?? lines.get(`register ${event.tool}`));
  });
}

/**
 * Returns the line of Your hook that caused an event. If none was running, it is the line that registered the tool.
 * @param {Log} log
 * @param {LogEvent} event
 */
export const lineBehind = (log, event) => linesByRun.get(log)?.get(event.index);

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
