// A hook can report a problem in many ways. This mounts one, and notes all that it says.
/** @import { Subject } from '../adapt.js' */
/** @import { Rig } from './rig.js' */
/** @import { Message } from './surroundings.js' */
import { describe } from '../../../meter/describe.js';

/** @typedef {{ messages: Message[], returned: string[] }} Said */

const DEEPEST_FIELD = 4;

/**
 * Lists a value's fields one by one, such as `.status.error=null`, so that each can be compared alone.
 * @param {unknown} value
 * @returns {string[]}
 */
function listFields(value, path = '', depth = 0) {
  const entries = typeof value === 'object' && value && !(value instanceof Error) ? Object.entries(value) : [];
  if (entries.length === 0 || depth === DEEPEST_FIELD) return [`${path}=${describe(value)}`];
  return entries.flatMap(([key, field]) => listFields(field, `${path}.${key}`, depth + 1));
}

/**
 * Mounts a tool. `said()` returns what the hook has since printed, given to `onError` and returned, without the name.
 * @param {Rig} rig
 * @param {Subject} subject
 * @param {{ name: string, strict?: boolean }} options
 */
export function createListenedCart(rig, subject, { name, strict }) {
  const onError = (/** @type {unknown} */ error) => rig.messages.push({ level: 'error', text: describe(error) });
  const cart = rig.createCart(subject, { strict, fields: () => ({ name, onError }) });
  rig.messages.length = 0;

  /** @returns {Said} */
  const said = () => ({
    messages: rig.messages.map(({ level, text }) => ({ level, text: text.replaceAll(name, '…') })),
    returned: listFields(cart.returned).map((field) => field.replaceAll(name, '…')),
  });
  return { cart, onError, said };
}

/** @param {Said} said */
const wordsOf = ({ messages, returned }) => [
  ...messages.flatMap(({ level, text }) => text.split(/\s+/).map((word) => `${level}:${word}`)),
  ...returned.flatMap((field) => field.split(/\s+/)),
];

/**
 * Counts the words that the hook said in one mount and not in another.
 * @param {Said} said
 * @param {Said} before
 */
export function countNewWords(said, before) {
  const known = new Set(wordsOf(before));
  return wordsOf(said).filter((word) => !known.has(word)).length;
}

/**
 * Finds a warning, an error or a mention of an abort's reason that the hook gave in one mount and not in another.
 * @param {Said} said
 * @param {Said} before
 */
export function findNewAlarm(said, before) {
  const mentionsAbort = (/** @type {string} */ text) =>
    /AbortError|aborted without reason|operation was aborted/.test(text);
  // Digits are left out of the comparison, because a time or a count differs in each mount.
  const withoutDigits = (/** @type {string} */ text) => text.replace(/\d+/g, '');
  const known = new Set(before.messages.map(({ text }) => withoutDigits(text)));
  const alarm = said.messages.find(
    ({ level, text }) =>
      (level === 'error' || level === 'warn' || mentionsAbort(text)) && !known.has(withoutDigits(text)),
  );
  return alarm?.text ?? said.returned.find(mentionsAbort);
}
