// A hook can report a problem in many ways. This records all of them, and compares mounts that differ in only one
// respect.
/** @import { Fault, Failure, Sequence, Usage } from '../protocol.js' */
/** @import { Bench } from './rig.js' */
import { describe } from '../../../devtools/meter/describe.js';
import { toFault } from '../faults.js';
import { FaultError, lacksImport } from '../protocol.js';
import { CONTRACTS } from './contracts.js';
import { createPlayer } from './player.js';
import { withRig } from './rig.js';
import { stepsOf } from './sequences.js';

/**
 * One thing that the hook printed or returned. `gist` leaves out what differs between any two mounts, such as a time,
 * and the browser's reason for a rejection.
 * @typedef {{ text: string, gist: string, isAlarm: boolean }} Statement
 */

const DEEPEST_FIELD = 4;
/** How Chromium, Firefox and Safari begin to say that the code used a `modelContext` that isn't there. */
const MENTIONS_UNDEFINED = /Cannot read properties of undefined|can't access property|undefined is not an object/;
const MENTIONS_ABORT = /AbortError|aborted without reason|operation was aborted/;

/**
 * Lists a value's fields one by one, such as `.status.error=null`, so that each can be compared alone.
 * @param {unknown} value
 * @returns {string[]}
 */
function listFields(value, path = '', depth = 0) {
  const entries = typeof value === 'object' && value && !(value instanceof Error) ? Object.entries(value) : [];
  if (entries.length === 0 || depth === DEEPEST_FIELD) return [`${path}=${describe(value ?? null)}`];
  return entries.flatMap(([key, field]) => listFields(field, `${path}.${key}`, depth + 1));
}

/**
 * Plays a sequence, and returns all that the hook printed, threw, gave to `onError` and returned.
 * @param {Bench & { usage: Usage }} trial
 * @param {Sequence} sequence
 * @param {string} [takenName]
 */
const listen = (trial, sequence, takenName = '') =>
  withRig(trial, sequence.mode, async (rig) => {
    const player = createPlayer(rig, trial.usage, { onError: (/** @type {unknown} */ error) => console.error(error) });
    /** @type {string[]} */
    let names = [];
    try {
      for (const step of sequence.steps) {
        player.take(step);
        if (step.type === 'takeName') {
          await rig.modelContext.registerTool({ ...CONTRACTS.cart, name: takenName, execute() {} });
        }
        const { listed, unhandled } = await player.observe();
        names = listed.map(({ name }) => name);
        for (const reason of unhandled) console.error(reason);
      }
    } catch (error) {
      if (lacksImport(toFault(error))) throw new FaultError(toFault(error));
      console.error(error);
    }
    const events = [...rig.log.events];
    const reasons = events.flatMap((event) =>
      event.type === 'rejection' ? [event.reason, ...event.reason.split(/: (.*)/s)].filter(Boolean) : [],
    );
    const returned = listFields(player.app.returned).map((text) => ({ level: 'returned', text }));
    const said = [...rig.environment.messages, ...returned].map(({ level, text }) => ({
      text,
      gist: `${level} ${reasons.reduce((rest, reason) => rest.replaceAll(reason, ''), text).replace(/\d+/g, '')}`,
      isAlarm: level === 'error' || level === 'warn' || /\bfail/i.test(text) || MENTIONS_ABORT.test(text),
    }));
    return { said, names, failure: { ...sequence, events } };
  });

/**
 * Counts the words that the hook said in one mount and not in another. A long number, such as a time, is no word.
 * @param {Statement[]} said
 * @param {Statement[]} before
 */
function countNewWords(said, before) {
  const wordsOf = (/** @type {Statement[]} */ statements) =>
    statements.flatMap(({ text, isAlarm }) =>
      text
        .replace(/[\d.]{4,}/g, '')
        .split(/\s+/)
        .map((word) => `${isAlarm} ${word}`),
    );
  const known = new Set(wordsOf(before));
  return wordsOf(said).filter((word) => !known.has(word)).length;
}

/**
 * A correct hook says something when the browser refuses its tool, and raises no alarm when it has itself aborted.
 * Without WebMCP it may say so, but it doesn't trip over the missing object and report that.
 * @param {Bench & { usage: Usage }} trial
 * @returns {Promise<{ swallowed?: Failure, falseAlarm?: Failure, tripped?: Failure }>}
 */
export async function compareReports(trial) {
  const mount = { steps: stepsOf('mount') };
  const accepted = await listen(trial, mount);
  const acceptedAgain = await listen(trial, mount);
  const name = accepted.names.find((listed) => listed.includes(CONTRACTS.cart.name)) ?? CONTRACTS.cart.name;
  const refused = await listen(trial, { steps: stepsOf('takeName mount') }, name);
  const unmounted = await listen(trial, { steps: stepsOf('mount unmount') });
  const strict = await listen(trial, { ...mount, mode: 'strict' });
  const absent = await listen(trial, { ...mount, mode: 'absent' });
  const trip = absent.said.find(({ text }) => MENTIONS_UNDEFINED.test(text));

  // Two accepted mounts already differ in an id. A refused one must differ by more than that.
  const isReported = countNewWords(refused.said, accepted.said) > countNewWords(acceptedAgain.said, accepted.said);
  /**
   * @param {Statement} statement
   * @param {{ said: Statement[] }} other
   */
  const isIn = ({ gist }, other) => other.said.some((statement) => statement.gist === gist);
  // Whatever the hook says about a real refusal counts as an error report, at any log level.
  const alarm = strict.said.find(
    (statement) =>
      (statement.isAlarm || isIn(statement, refused)) &&
      (MENTIONS_ABORT.test(statement.text) || !(isIn(statement, accepted) || isIn(statement, unmounted))) &&
      !unmounted.said.some(({ text }) => text === statement.text),
  );
  /** @type {Fault} */
  const falseAlarm = { kind: 'falseAlarm', detail: alarm?.text };
  return {
    swallowed: isReported ? undefined : { ...refused.failure, fault: { kind: 'swallowed' } },
    falseAlarm: alarm && { ...strict.failure, fault: falseAlarm },
    tripped: trip && { ...absent.failure, fault: { kind: 'threw', detail: trip.text } },
  };
}
