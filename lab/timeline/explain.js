// Why an event happened, and which code is behind it.
/** @import { Settings } from '../settings.js' */
/** @import { Mark } from '../../inspector/timeline/model.js' */
/** @import { text } from '../../inspector/timeline/text.js' */
import { cartTools } from '../../cart-tools.js';
import { EXCERPTS } from '../source/excerpts.js';

const CART_TOOLS = Object.values(cartTools).map(({ name }) => name);

/** @param {Mark | undefined} mark */
const contractOf = (mark) => (mark?.event.type === 'register' ? mark.event.contract : undefined);

/** Whether `next` registered the tool again in the same go in which `first` was aborted. @param {Mark} [first] @param {Mark} [next] */
const isReplacedAtOnce = (first, next) => Boolean(first?.end && next && first.end.cause === next.cause);

/** @param {Mark} mark @param {boolean} [strict] @returns {keyof typeof text.en.reasons} */
export function reasonFor(mark, strict = false) {
  const { event, start, previous } = mark;
  /** @param {Mark} [first] @param {Mark} [next] */
  const isStrictRehearsal = (first, next) => strict && first?.cause === next?.cause;

  switch (event.type) {
    case 'commit':
      return mark.cause ? 'commit' : 'mount';
    case 'register':
      if (!isReplacedAtOnce(previous, mark)) return 'register';
      if (contractOf(previous) !== event.contract) return 'registerChanged';
      return isStrictRehearsal(previous, mark) ? 'registerStrict' : 'registerSame';
    case 'abort':
      if (!isReplacedAtOnce(start, start?.next)) return 'abort';
      return isStrictRehearsal(start, start?.next) ? 'abortStrict' : 'abortReplaced';
    case 'rejection':
      return event.refused ? 'refused' : 'rejection';
    case 'result':
      return event.outcome;
    default:
      return event.type;
  }
}

/** @param {Mark} mark @param {Settings} settings */
export function excerptFor({ event, cause }, settings) {
  if (event.type === 'action') return undefined;
  const isCall = 'call' in event;
  if (settings.hook === 'toolkit') return isCall ? EXCERPTS.toolkitCall : EXCERPTS.toolkitSync;
  if (event.type === 'toolchange') return cause?.event.type === 'abort' ? EXCERPTS.abort : EXCERPTS.announce;
  if (event.type === 'abort') return EXCERPTS.abort;
  if (event.type === 'rejection' || event.type === 'unhandled') return EXCERPTS.catch;

  const hook = event.type === 'commit' || CART_TOOLS.includes(event.tool) ? settings.hook : 'contract';
  return isCall && hook === 'contract' ? EXCERPTS.contractRef : EXCERPTS[hook];
}
