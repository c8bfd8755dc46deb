/** @import { Mark } from '../types.ts' */
/** @import { text } from './text.js' */

/** @typedef {keyof typeof text.en.reasons} Reason */

/** @type {Record<string, Reason>} */
const WHY_REGISTERED = {
  changed: 'registerChanged',
  rehearsal: 'registerStrict',
  excused: 'registerExcused',
  churn: 'registerSame',
};

/**
 * Which sentence explains an event.
 * @param {Mark} mark
 * @returns {Reason}
 */
export function reasonFor({ event, finding, cause, start }) {
  switch (event.type) {
    case 'commit':
      return cause ? 'commit' : 'mount';
    case 'register':
      return (finding && WHY_REGISTERED[finding.kind]) ?? 'register';
    case 'abort':
      if (!start?.replacedBy) return 'abort';
      return start.replacedBy.finding?.kind === 'rehearsal' ? 'abortStrict' : 'abortReplaced';
    case 'rejection':
      return finding ? 'refused' : 'rejection';
    case 'result':
      return event.outcome;
    default:
      return event.type;
  }
}
