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
export function reasonFor({ event, finding, cause, start, isForm }) {
  const isAtMount = cause?.event.type === 'commit' && cause.event.mounted;
  switch (event.type) {
    case 'commit':
      if (!cause && event.counts.commits <= 1) return 'mount';
      return event.mounted ? 'remount' : 'commit';
    case 'register':
      if (isForm) return 'registerForm';
      if (isAtMount && finding?.kind === 'churn') return 'registerNewOwner';
      return (finding && WHY_REGISTERED[finding.kind]) ?? 'register';
    case 'abort':
      if (isForm) return 'abortForm';
      if (!start?.replacedBy) return 'abort';
      if (start.replacedBy.finding?.kind === 'rehearsal') return 'abortStrict';
      return isAtMount ? 'abort' : 'abortReplaced';
    case 'rejection':
      return finding ? 'refused' : 'rejection';
    case 'call':
      if (isForm) return 'callForm';
      return 'refused' in event ? 'refusedCall' : 'call';
    case 'result':
      return 'refused' in event ? 'refusedCall' : event.outcome;
    default:
      return event.type;
  }
}
