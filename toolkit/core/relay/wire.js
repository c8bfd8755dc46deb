// The values that a tab and the relay have to agree on. `protocol.ts` has the types of their messages.

/** The WebSocket close codes that say why the relay hung up. */
export const CLOSE = { refused: 1008, tooLarge: 1009, unknownPairing: 4401, pairingEnded: 4410 };

export const CALL_STATES = /** @type {const} */ ([
  'behind_prompt', // The call waits for its turn behind one that a person is asked about.
  'awaiting_approval', // A person has yet to approve the call, and its handler hasn't started.
  'approved', // The person has approved, and the tab waits for `proceed`.
  'running', // The handler starts, or goes on after a wait.
  'awaiting_submit', // The handler has filled a form, and a person has yet to submit it.
]);

export const ERROR_CODES = /** @type {const} */ (['denied', 'expired', 'cancelled', 'timeout', 'failed']);
