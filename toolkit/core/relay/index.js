// Only `lab/connect/view.js` imports this. Once it imports the hook's own module, delete this file.
export { useRelaySession } from '../../react/use-relay-session.js';
