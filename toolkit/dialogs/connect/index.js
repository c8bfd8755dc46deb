// The entry `webmcp-lab/connect`.
export { ConfirmationDialog } from './confirmation-dialog.js';
export { ConnectDialog } from './connect-dialog.js';
export { ConnectionStatus } from './status.js';

/** @typedef {import('./text.js').ConnectText} ConnectText */
