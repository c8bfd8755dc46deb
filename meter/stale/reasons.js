/** @import { Obstacle } from './types.ts' */
import { ANSWER_TIMEOUT_MS } from './ask.js';

/** @type {Record<Obstacle, { message: string, fix: string }>} */
export const OBSTACLES = {
  'no-react': {
    message: "React DOM isn't on this page, or it loaded before there was a DevTools hook to reach it through.",
    fix: 'Use webmcp-lab check, or a dev server with Fast Refresh.',
  },
  production: {
    message: "The page runs React's production build, which doesn't say which component registers a tool.",
    fix: 'Look at a development build.',
  },
  unseen: {
    message: "Its registerTool call wasn't seen. It is a form, belongs to a frame, or came before watching began.",
    fix: 'A form is never judged. For another tool, begin watching before the app renders.',
  },
  writes: {
    message: "It isn't marked read-only, so it wasn't called.",
    fix: 'If it changes nothing, give it annotations: { readOnlyHint: true }.',
  },
  'no-owner': {
    message: "No mounted function component's effect was running when it was registered.",
    fix: 'A tool from outside React has no render to fall behind. In an effect, call registerTool before any await.',
  },
  'needs-input': {
    message: 'It needs input, and its schema has no example.',
    fix: 'Call it once, or give its required properties "examples".',
  },
  'no-answer': {
    message: `It didn't answer within ${ANSWER_TIMEOUT_MS / 1000} seconds.`,
    fix: 'Change the state, call it, and compare its answer with the screen.',
  },
  fails: {
    message: 'It answered with an error each time.',
    fix: 'Call it once with input that succeeds. The next look uses that input.',
  },
  'not-repeated': {
    message: "Its effect didn't register it when it ran again, so there was no newer handler to ask.",
    fix: "Withdraw the tool in the effect's clean-up, instead of guarding against a second run.",
  },
  unsteady: {
    message: 'Its answer changes from call to call. The parts that stay the same showed nothing stale.',
    fix: 'Change the state, call it, and compare its answer with the screen.',
  },
};

export const STALE_FIX =
  'Let execute read current state from a ref that every render updates, or from a store. Look for a useEffect, useCallback or useMemo whose dependency list leaves that state out, here or in a parent.';
