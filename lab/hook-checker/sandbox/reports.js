// A hook can report a problem in many ways. This records all of them, and compares mounts that differ in only one
// respect.
/** @import { CheckName, Failure, Sequence } from '../protocol.js' */
/** @import { Trial } from './player.js' */
import { describe } from '../../../devtools/meter/describe.js';
import { FaultError, lacksImport } from '../protocol.js';
import { playToEnd, REFUSALS } from './player.js';
import { MOUNTS, stepsOf } from './sequences.js';

/**
 * One thing that the hook printed or returned. `gist` leaves out what differs between any two mounts, such as a time,
 * and the browser's reason for a rejection.
 * @typedef {{ text: string, gist: string, isAlarm: boolean }} Statement
 */

const DEEPEST_FIELD = 4;
/** `useId` counts in base 32, as in `_r_1a_`. */
const NUMBER_OR_ID = /_r_\w+_|\d+/g;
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
 * Plays a script, and returns all that the hook printed, threw, gave to `onError` and returned in the last step.
 * @param {Trial} trial
 * @param {string} script
 * @param {Sequence['mode']} [mode]
 */
async function listen(trial, script, mode) {
  const steps = stepsOf(script);
  const extras = { onError: (/** @type {unknown} */ error) => console.error(error) };
  const { crash, listed, events, messages, returned } = await playToEnd({ ...trial, extras }, { steps, mode });
  if (crash && lacksImport(crash)) throw new FaultError(crash);
  const reasons = events.flatMap((event) =>
    event.type === 'rejection' ? [event.reason, ...event.reason.split(/: (.*)/s)].filter(Boolean) : [],
  );
  const fields = listFields(returned).map((text) => ({ level: 'returned', text }));
  const said = [...messages, ...fields].map(({ level, text }) => ({
    text,
    gist: `${level} ${reasons.reduce((rest, reason) => rest.replaceAll(reason, ''), text).replace(NUMBER_OR_ID, '')}`,
    isAlarm: level === 'error' || level === 'warn' || /\bfail/i.test(text) || MENTIONS_ABORT.test(text),
  }));
  const isListed = listed.length > (script.includes('takenName') ? 1 : 0);
  return { said, crash, isListed, failure: { steps, mode, events } };
}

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
 * Plays a script with each refusal in place of its bare `refuse`, and returns the first of which the hook said nothing.
 * @param {Trial} trial
 * @param {string} script
 * @param {Sequence['mode']} [mode]
 * @returns {Promise<Failure | undefined>}
 */
async function findSwallowed(trial, script, mode, refusals = ['policy']) {
  const plain = script.replace(/refuse\S* /g, '');
  const [accepted, acceptedAgain] = [await listen(trial, plain, mode), await listen(trial, plain, mode)];
  // A hook that loses its tool here even without a refusal has failed another check.
  if (!accepted.isListed) return undefined;
  for (const refusal of refusals) {
    const { said, isListed, failure } = await listen(trial, script.replace('refuse ', `refuse:${refusal} `), mode);
    // Two accepted mounts already differ in an id. A refused one must differ by more than that.
    const isReported = countNewWords(said, accepted.said) > countNewWords(acceptedAgain.said, accepted.said);
    // A tool that is listed after all was mended by the hook, say with a default description.
    if (!isReported && !isListed) return { ...failure, fault: { kind: 'swallowed' } };
  }
}

/**
 * Plays a script under StrictMode, and returns the failure if the hook takes its own abort for a problem.
 * @param {Trial} trial
 * @param {string} script
 * @param {Statement[]} saidOfRefusal
 * @returns {Promise<Failure | undefined>}
 */
async function findFalseAlarm(trial, script, saidOfRefusal) {
  const calm = [...(await listen(trial, script)).said, ...(await listen(trial, `${script} unmount`)).said];
  const { said, failure } = await listen(trial, script, 'strict');
  const alarm = said.find(({ text, gist, isAlarm }) => {
    // Whatever the hook says about a real refusal counts as an error report, at any log level.
    const isReport = isAlarm || saidOfRefusal.some((other) => other.gist === gist);
    return isReport && !calm.some((other) => (MENTIONS_ABORT.test(text) ? other.text === text : other.gist === gist));
  });
  return alarm && { ...failure, fault: { kind: 'falseAlarm', detail: alarm.text } };
}

/**
 * A correct hook says something whenever the browser refuses its tool, and tries again with the next contract. It raises
 * no alarm when it has itself aborted. Without WebMCP it may say so, but it doesn't trip over the missing object.
 * @param {Trial} trial
 * @returns {Promise<[CheckName, Failure | undefined][]>}
 */
export async function compareReports(trial) {
  let falseAlarm;
  let swallowed =
    (await findSwallowed(trial, 'refuse mount', undefined, Object.keys(REFUSALS))) ??
    (await findSwallowed(trial, 'mount refuse change:description'));
  const renamed = await listen(trial, 'refuse:takenName mount change:name');
  // Only a hook that tries again can meet a second refusal.
  if (renamed.isListed) swallowed ??= await findSwallowed(trial, 'refuse:takenName mount refuse change:name');
  const refused = await listen(trial, 'refuse:takenName mount');
  for (const mount of MOUNTS) {
    falseAlarm ??= await findFalseAlarm(trial, mount, refused.said);
    swallowed ??= await findSwallowed(trial, mount.replace(/\w+$/, 'refuse $&'));
  }
  // After a false alarm, a real one can't be told apart.
  if (!falseAlarm) swallowed ??= await findSwallowed(trial, 'refuse mount', 'strict');

  const absent = await listen(trial, 'mount', 'absent');
  const trip = absent.said.find(({ text }) => MENTIONS_UNDEFINED.test(text));
  return [
    ['refusal', swallowed],
    ['strict', falseAlarm],
    // A hook may report a refusal by a throw, which ends the sequence.
    ['contract', renamed.isListed || renamed.crash ? undefined : { ...renamed.failure, fault: { kind: 'gaveUp' } }],
    ['absent', trip && { ...absent.failure, fault: { kind: 'threw', detail: trip.text } }],
  ];
}
