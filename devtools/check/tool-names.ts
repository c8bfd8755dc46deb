// Guesses from a tool's name what it does. A guess leads to advice, so it says no when in doubt.

const setOf = (words: string) => new Set(words.split(' '));

const READING_VERBS = setOf('get list read find search fetch query lookup count describe retrieve');
/** As in `get_or_create_cart`, where the first verb isn't the only one. */
const CONJUNCTIONS = setOf('and or then');
/** These mark an action as hard to undo wherever they stand in a name, as in `task_delete`. */
const GRAVE_WORDS = setOf('delete destroy erase wipe purge checkout');
/** As the first word, these may mark an action as hard to undo: `cancel_order` is, and `clear_filters` is not. */
const GRAVE_VERBS = setOf(
  'remove clear cancel drop revoke pay buy purchase charge refund transfer withdraw send publish book place',
);
const HARMLESS_OBJECTS = /^(cart|basket|filter|search|selection|highlight|sort|form|field|input|edit|marker|pin)s?$/;
/** A tool that only leads the person to the action, as `open_delete_dialog` does, or takes it back. */
const HARMLESS_VERBS = setOf('open show view go navigate start begin preview prepare request check can undo');

const wordsOf = (name: string) => name.split(/[._-]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
const withoutNamespace = (name: string) => name.replace(/.*\./, '');

/** Whether a name such as `get_cart`, `listFlights` or `cart.get` says that the tool only reads. */
export function soundsLikeReader(name: string) {
  const words = wordsOf(withoutNamespace(name));
  return READING_VERBS.has(words[0] ?? '') && !words.some((word) => CONJUNCTIONS.has(word));
}

/** Whether a name such as `delete_task`, `sendEmail` or `order.cancel` says that the tool is hard to undo. */
export function soundsGrave(name: string) {
  const words = wordsOf(name);
  const [verb = ''] = wordsOf(withoutNamespace(name));
  if (soundsLikeReader(name) || HARMLESS_VERBS.has(verb) || words.some((word) => HARMLESS_OBJECTS.test(word))) {
    return verb === 'checkout';
  }
  return words.some((word) => GRAVE_WORDS.has(word)) || (GRAVE_VERBS.has(verb) && words.length > 1);
}
