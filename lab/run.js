// A run: its log, the verdict on it, its list of tools, and the lines of the hook that it highlights.
/** @import { Log } from '../devtools/meter/log.js' */
/** @import { EventOf, Finding, LogEvent, Recording } from '../devtools/meter/types.ts' */
/** @import { Fault } from './hook-checker/protocol.js' */
/** @import { Settings } from './settings.js' */
/** @import { Tally } from './tally.js' */
import { createDiagnosis } from '../devtools/meter/diagnosis.js';
import { createLog } from '../devtools/meter/log.js';
import { agreesWithCart, CART_TOOLS } from './cart-view.js';
import { addToTally, EMPTY_TALLY } from './tally.js';

/**
 * What the diagnosis and the timeline need to know of the cart.
 * @param {{ strict?: boolean }} run
 */
export const factsOf = ({ strict }) => ({ strict, agrees: agreesWithCart, committedTools: CART_TOOLS });

/**
 * Returns a copy of a run's log so far, which can be saved and looked at later.
 * @param {{ settings: Settings, log: Log }} run
 * @returns {Recording}
 */
export const recordingOf = ({ settings, log }) => ({
  title: settings.hook,
  events: [...log.events],
  total: log.total,
  strict: settings.strict,
});

/**
 * A run is all that happens from one mount of the app to the next: its settings, its log, and that log's diagnosis.
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {Log} log
 * @property {Map<string, Finding | undefined>} lastAnswers What the diagnosis made of each tool's latest answer.
 * @property {() => Tally} currentTally
 * @property {() => number} countListChanges
 * @property {() => readonly Effect[]} latestEffects
 * @property {boolean} isLoading True until the app has mounted and the browser has announced its tools.
 * @property {boolean} [isForeign] True for the saved log of another app, which has no cart.
 * @property {AbortController} ending Aborted once the app has been unmounted.
 * @property {{ fault: Fault, isFatal: boolean } | undefined} ownFault What went wrong in Your hook, if it is running.
 */

/**
 * @param {Settings} settings
 * @returns {Run}
 */
export function createRun(settings, facts = factsOf(settings)) {
  const log = createLog();
  const judge = createDiagnosis(facts);
  /** @type {Run['lastAnswers']} */
  const lastAnswers = new Map();
  let tally = EMPTY_TALLY;
  const effects = followEffects();
  const list = followList();

  log.subscribe((event) => {
    const finding = judge(event);
    tally = addToTally(tally, event, finding);
    if (event.type === 'result') lastAnswers.set(event.tool, finding);
    effects.note(event, finding);
    list.note(event);
  });
  return {
    settings,
    log,
    lastAnswers,
    currentTally: () => tally,
    countListChanges: () => list.changes().length,
    latestEffects: effects.latest,
    isLoading: true,
    ending: new AbortController(),
    ownFault: undefined,
  };
}

/**
 * The tools that the browser lists, in order of name.
 * @typedef {readonly EventOf<'register'>[]} ToolList
 */

/** @typedef {{ before: ToolList, after: ToolList }} ListChange */

/** @param {ToolList} list */
export const listToJson = (list) => `[${list.map(({ contract }) => contract)}]`;

/**
 * Follows the content of the tool list. Lists are compared from one step of the app to the next, so a tool that is
 * removed and registered again in one step, with the same contract, is no change.
 */
export function followList() {
  /** @type {Map<number, EventOf<'register'>>} */
  const registered = new Map();
  /**
   * The list when the current step began. There is none during the mount.
   * @type {ToolList | undefined}
   */
  let before;
  /** @type {ListChange[]} */
  const earlierChanges = [];

  /** @returns {ToolList} */
  const current = () => [...registered.values()].sort((a, b) => (a.tool < b.tool ? -1 : 1));
  const changesInStep = () =>
    before && listToJson(before) !== listToJson(current()) ? [{ before, after: current() }] : [];

  return {
    current,
    changes: () => [...earlierChanges, ...changesInStep()],
    /** @param {LogEvent} event */
    note(event) {
      if (event.type === 'register') registered.set(event.registration, event);
      if (event.type === 'abort' || event.type === 'rejection') registered.delete(event.registration);
      if (event.type === 'action' || event.type === 'call' || (event.type === 'commit' && before)) {
        earlierChanges.push(...changesInStep());
        before = current();
      }
    },
  };
}

/**
 * Something that a line of the hook did. `index` is its position in the log.
 * @typedef {{ kind: 'register' | 'abort' | 'stale' | 'unhandled', tool: string, index: number }} Effect
 */

/** At most this many effects are kept for a step, since more would highlight no further line. */
const EFFECTS_KEPT = 200;

/**
 * @param {LogEvent} event
 * @param {Finding} [finding]
 * @returns {Effect | undefined}
 */
function effectOf(event, finding) {
  const { index } = event;
  if (event.type === 'register' || event.type === 'abort') return { kind: event.type, tool: event.tool, index };
  if (finding?.kind === 'unhandled-rejection') return { kind: 'unhandled', tool: finding.tool, index };
  return finding?.kind === 'stale' ? { kind: 'stale', tool: finding.tool, index } : undefined;
}

function followEffects() {
  /** @type {readonly Effect[]} */
  let effects = [];
  let isMounting = true;
  let isNewStep = false;

  return {
    /**
     * The effects of the latest click. An agent's calls follow each other fast, so the effects of the last call that
     * had any are kept.
     */
    latest: () => effects,
    /**
     * @param {LogEvent} event
     * @param {Finding} [finding]
     */
    note(event, finding) {
      if (event.type === 'action') effects = [];
      if (event.type === 'action' || event.type === 'call') [isMounting, isNewStep] = [false, true];

      const effect = effectOf(event, finding);
      // Every hook has to register when it mounts, so that isn't a cost worth pointing at.
      if (!effect || (isMounting && effect.kind !== 'unhandled')) return;
      effects = isNewStep ? [effect] : [...effects, effect].slice(0, EFFECTS_KEPT);
      isNewStep = false;
    },
  };
}
