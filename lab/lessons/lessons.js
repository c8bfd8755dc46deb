/** @import { Turn } from '../agent.js' */
/** @import { LabReplay, PlayRun, RunResult } from '../play-run.js' */
/** @import { Settings } from '../settings.js' */
/** @import { Excerpt } from '../source/excerpts.js' */
/** @import { text } from './text.js' */
import { diagnose } from '../../devtools/meter/diagnosis.js';
import { CONSENT, CONVERSATION, SCENARIOS } from '../scenarios.js';
import { pictureOf } from '../sent/picture.js';
import { DEFAULT_SETTINGS } from '../settings.js';
import { EXCERPTS } from '../source/excerpts.js';

/**
 * @typedef {object} Lesson
 * @property {keyof typeof text.en.lessons} id Names its text, and its entry in stored progress.
 * @property {LabReplay[]} runs Played in order on the live app, each from a fresh mount.
 * @property {string} answer The option that its explanation is written for.
 * @property {(last: RunResult, first: RunResult) => string} observe Which option really happened.
 * @property {Excerpt[]} code Shown before the question.
 * @property {Excerpt[]} [cure] Shown with the explanation.
 * @property {boolean} [drawsRequests] Whether its evidence is what the model is sent, in place of the agent's calls.
 * @property {PlayRun} [play] For a lesson that can't be played on the live app.
 */

/**
 * @param {Partial<Settings>} settings
 * @param {LabReplay['steps']} steps
 * @returns {LabReplay}
 */
const run = (settings, steps) => ({ settings: { ...DEFAULT_SETTINGS, ...settings }, steps });

/** @param {Turn} [turn] */
const flightsIn = (turn) => turn?.cart?.flights.length;

/** @param {RunResult} result */
const eventsAfterMount = ({ atMount, atEnd }) => atEnd.toolchange - atMount.toolchange;

/** @param {RunResult} result */
const hasUnhandled = ({ recording }) => diagnose(recording.events).some(({ kind }) => kind === 'unhandled-rejection');

/** @param {RunResult} result */
const isRefused = ({ turns: [call] }) => call?.status === 'failed';

const ONE_CLICK = [{ action: 'add:IB-6584' }];

const ADD_BAGS = [
  { action: 'show-bags' },
  ...['local', 'updater', 'store', 'toolkit'].map((way) => ({ call: `add_bag_${way}`, during: 'call-again' })),
];

/** @param {RunResult} result */
const isOvercharged = ({ shown }) => shown.charged !== '$0' && shown.charged !== shown.approved;

const DETAILS = { passport: 'X1234567', wheelchair: true };
// This isn't one of `SCENARIOS`, since a browser would list the plain form of every side-by-side frame on this page.
const FILL_IN_FORMS = [
  { action: 'show-forms' },
  { call: 'save_with_plain_form', input: DETAILS },
  { call: 'save_with_form_hook', input: DETAILS },
];

/** @param {string} [saved] */
const detailsIn = (saved) =>
  saved?.includes(DETAILS.passport) ? (saved.endsWith('true') ? 'both' : 'text') : 'neither';

/**
 * Which of the two agents paid for a run: the one that lists once with an old subtotal, and the other with its cache.
 * @param {RunResult} result
 */
function whoPaid({ recording }) {
  const { once, again } = pictureOf(recording.events).agents;
  if (once.statedSubtotal === undefined || once.statedSubtotal === again.statedSubtotal) return 'neither';
  return again.lostBytes > 0 ? 'both' : 'once';
}

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: 'stale',
    runs: [run({ hook: 'stale' }, SCENARIOS.addThenRead)],
    answer: 'empty',
    observe: ({ turns: [read] }) => (read?.cart ? (flightsIn(read) === 0 ? 'empty' : 'current') : 'error'),
    code: [EXCERPTS.stale, EXCERPTS.closure],
  },
  {
    id: 'naive',
    runs: [run({ hook: 'naive' }, SCENARIOS.fiveChanges)],
    answer: '45',
    observe: ({ atEnd }) => `${atEnd.toolchange}`,
    code: [EXCERPTS.naive],
  },
  {
    id: 'contract',
    runs: [run({}, SCENARIOS.heldRender)],
    answer: 'ref1-store2',
    observe: ({ turns: [throughRef, fromStore] }) => `ref${flightsIn(throughRef)}-store${flightsIn(fromStore)}`,
    code: [EXCERPTS.contractRef, EXCERPTS.getState],
  },
  {
    id: 'lifetime',
    runs: [run({}, SCENARIOS.seatMap)],
    answer: 'finishes',
    observe: ({ turns: [, second] }) =>
      second?.status === 'ok' ? 'finishes' : `${second?.result}`.includes('occupied') ? 'occupied' : 'cancelled',
    code: [EXCERPTS.selectSeat],
  },
  {
    id: 'strict',
    runs: [run({ catch: false }, SCENARIOS.fastUnmount), run({ catch: false, strict: true }, [])],
    answer: 'both',
    observe: (strict, unmount) => (hasUnhandled(strict) ? (hasUnhandled(unmount) ? 'both' : 'strict') : 'neither'),
    code: [EXCERPTS.catch],
  },
  {
    id: 'worker',
    runs: [run({}, SCENARIOS.slowWorker)],
    answer: 'timeout',
    observe: ({ turns: [, slow] }) =>
      slow?.status === 'ok' ? 'fare' : `${slow?.result}`.startsWith('TimeoutError') ? 'timeout' : 'generic',
    code: [EXCERPTS.quote],
  },
  {
    id: 'shipping',
    runs: [run({}, SCENARIOS.routeSwap), run({ hook: 'toolkit' }, SCENARIOS.routeSwap)],
    answer: 'contract8-toolkit0',
    observe: (toolkit, contract) => `contract${eventsAfterMount(contract)}-toolkit${eventsAfterMount(toolkit)}`,
    code: [EXCERPTS.contract, EXCERPTS.toolkitUse],
    cure: [EXCERPTS.toolkitSync, EXCERPTS.inEffect],
  },
  {
    id: 'refused',
    runs: [run({ hook: 'naive' }, ONE_CLICK), run({}, ONE_CLICK)],
    play: async (...run) => (await import('./kept-entry.js')).playWithKeptEntry(...run),
    answer: 'naive',
    observe: (contract, naive) => (isRefused(naive) ? (isRefused(contract) ? 'both' : 'naive') : 'neither'),
    code: [EXCERPTS.keptEntry, EXCERPTS.naive],
  },
  {
    id: 'concurrent',
    runs: [run({}, ADD_BAGS)],
    answer: 'local1-others2',
    observe: ({ shown: { local, ...others } }) => `local${local}-others${[...new Set(Object.values(others))].join()}`,
    code: [EXCERPTS.localBags],
    cure: [EXCERPTS.updaterBags, EXCERPTS.storeBags, EXCERPTS.toolkitBags],
  },
  {
    id: 'forms',
    runs: [run({}, FILL_IN_FORMS)],
    answer: 'text',
    observe: ({ shown }) => (detailsIn(shown.hook) === 'both' ? detailsIn(shown.plain) : 'failed'),
    code: [EXCERPTS.plainForm, EXCERPTS.formFields],
    cure: [EXCERPTS.hookForm],
  },
  {
    id: 'consent',
    runs: [run({}, CONSENT.plain), run({ hook: 'toolkit' }, CONSENT.toolkit)],
    answer: 'larger',
    observe: (toolkit, plain) => (isOvercharged(plain) && !isOvercharged(toolkit) ? 'larger' : 'shown'),
    code: [EXCERPTS.plainPayment],
    cure: [EXCERPTS.toolkitPayment],
  },
  {
    id: 'described',
    runs: [run({ described: true }, CONVERSATION), run({}, CONVERSATION)],
    answer: 'both',
    observe: (cured, described) => (whoPaid(cured) === 'neither' ? whoPaid(described) : 'failed'),
    code: [EXCERPTS.described],
    cure: [EXCERPTS.stateInAnswer],
    drawsRequests: true,
  },
];
