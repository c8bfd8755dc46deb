// Every time limit of the toolkit's calls, apart from a form's own waits for its fields.
// The table "Limits" in docs/toolkit.md says what the agent is told of each.

/** How long a call waits for something that it can do without: earlier writes for a read, a frame, or an idle React. */
export const BRIEF_MS = 250;

/** Two views may both have a tool while one fades into the next. That takes half a second, and timers run late. */
export const OVERLAP_MS = 750;

/** How long an answer waits for the browser or the relay to take a new list of tools. */
export const LISTING_MS = 2000;

/** How long the page counts as leaving once it has begun to load another document. That may be a download, with no end. */
export const LEAVING_MS = 8000;

/** How long the page may load something for a call: the result of its write, more tools, or a prompt's summary. */
export const LOADING_MS = 10_000;

/** How long a call waits for something that it needs, such as the write before it. After that it fails without running. */
export const BUSY_MS = 20_000;

/** How long a prompt waits for the person, unless the app sets `confirmationWindowSeconds`. */
export const PROMPT_SECONDS = 25;

/** After this long, a handler that hasn't settled no longer holds up any other call. */
export const ABANDONED_MS = 60_000;
