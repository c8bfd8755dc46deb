// A hook can report a problem in many ways. This records all of them, and compares mounts that differ in only one
// respect.
/** @import { Fault, Failure, Refusal, Sequence, Usage } from '../protocol.js' */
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
 * Each reason for a browser to refuse a tool, with what brings it about: a taken name, a faulty field, or a ban.
 * @type {Record<Refusal, { fields?: object, ban?: string }>}
 */
const REFUSALS = {
  takenName: {},
  illegalName: { fields: { name: 'get cart items?' } },
  emptyDescription: { fields: { description: '' } },
  noDescription: { fields: { description: undefined } },
  illegalSchema: { fields: { inputSchema: 'object' } },
  policy: { ban: 'NotAllowedError' },
  insecure: { ban: 'SecurityError' },
};

/**
 * Plays a sequence, and returns all that the hook printed, threw, gave to `onError` and returned.
 * @param {Bench & { usage: Usage }} trial
 * @param {Sequence} sequence
 * @param {string} [name] The name under which the hook registers the cart's tool.
 */
const listen = (trial, sequence, name = '') =>
  withRig(trial, sequence.mode, async (rig) => {
    const refusal = /** @type {Refusal | undefined} */ (sequence.steps.find(({ type }) => type === 'refuse')?.part);
    const { fields, ban } = refusal ? REFUSALS[refusal] : {};
    const onError = (/** @type {unknown} */ error) => console.error(error);
    const player = createPlayer(rig, trial.usage, { onError, ...fields });
    /** @type {string[]} */
    let names = [];
    try {
      for (const step of sequence.steps) {
        player.take(step);
        if (step.type === 'refuse' && ban) rig.ban.error = new DOMException('This page may not offer tools.', ban);
        if (step.part === 'takenName') await rig.modelContext.registerTool({ ...CONTRACTS.cart, name, execute() {} });
        const { listed, unhandled } = await player.observe();
        names = listed.map(({ name }) => name).slice(refusal === 'takenName' ? 1 : 0);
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
 * Plays a script with each refusal in turn, and returns the first of which the hook said nothing.
 * @param {Bench & { usage: Usage }} trial
 * @param {string} script
 * @param {string[]} refusals
 * @param {Sequence['mode']} [mode]
 * @returns {Promise<Failure | undefined>}
 */
async function findSwallowed(trial, script, refusals, mode) {
  const plain = { mode, steps: stepsOf(script).filter(({ type }) => type !== 'refuse') };
  const [accepted, acceptedAgain] = [await listen(trial, plain), await listen(trial, plain)];
  // A hook that loses its tool here even without a refusal has failed another check.
  if (accepted.names.length === 0) return undefined;
  for (const refusal of refusals) {
    const steps = stepsOf(script.replace('refuse', `refuse:${refusal}`));
    const { said, names, failure } = await listen(trial, { mode, steps }, accepted.names[0]);
    // Two accepted mounts already differ in an id. A refused one must differ by more than that.
    const isReported = countNewWords(said, accepted.said) > countNewWords(acceptedAgain.said, accepted.said);
    // A tool that is listed after all was mended by the hook, say with a default description.
    if (!isReported && names.length === 0) return { ...failure, fault: { kind: 'swallowed' } };
  }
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
  const refused = await listen(trial, { steps: stepsOf('refuse:takenName mount') }, accepted.names[0]);
  const unmounted = await listen(trial, { steps: stepsOf('mount unmount') });
  const strict = await listen(trial, { ...mount, mode: 'strict' });
  const absent = await listen(trial, { ...mount, mode: 'absent' });
  const trip = absent.said.find(({ text }) => MENTIONS_UNDEFINED.test(text));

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
  const swallowed =
    (await findSwallowed(trial, 'refuse mount', Object.keys(REFUSALS))) ??
    (await findSwallowed(trial, 'mount refuse change:description', ['policy'])) ??
    // After a false alarm, a real one can't be told apart.
    (alarm ? undefined : await findSwallowed(trial, 'refuse mount', ['policy'], 'strict'));
  return {
    swallowed,
    falseAlarm: alarm && { ...strict.failure, fault: falseAlarm },
    tripped: trip && { ...absent.failure, fault: { kind: 'threw', detail: trip.text } },
  };
}
