// Finds the browser's `modelContext`, and tells an old one from a current one by its features.
/** @import { ModelContext } from '../../webmcp-shim.js' */

const POLL_MS = 100;
const LATE_HOST_MS = 10_000;

export const TOO_OLD =
  'This browser is too old, so its agent sees no tools. It has only navigator.modelContext, an early draft of WebMCP. ' +
  'Use Chrome 150 or later, or a polyfill of document.modelContext.';

/**
 * @param {object} [owner] Absent on a server.
 * @returns {ModelContext | undefined}
 */
const contextOf = (owner = {}) => Reflect.get(owner, 'modelContext') ?? undefined;

export const documentContext = () => contextOf(globalThis.document);

/** Early browsers and polyfills keep their context on `navigator`. */
export const anyContext = () => documentContext() ?? contextOf(globalThis.navigator);

/** True in Chrome 146 to 149, and under the polyfills of that time. */
export const hasOnlyNavigatorContext = () => !documentContext() && Boolean(anyContext());

/**
 * Makes an optional request of the browser or a polyfill. It may throw or reject, as it does in a frame that isn't
 * allowed tools, and that must not reach the app.
 * @param {() => unknown} request
 */
export async function tryHost(request) {
  try {
    await request();
  } catch {}
}

/**
 * Calls back if an extension or a lazy polyfill adds `document.modelContext` within ten seconds. No event announces
 * that, so this polls. Defining a setter instead would make a polyfill believe that the browser has WebMCP already.
 * @param {(modelContext: ModelContext) => void} onArrival
 * @returns {() => void} Stops waiting.
 */
export function waitForLateHost(onArrival) {
  let pollsLeft = LATE_HOST_MS / POLL_MS;
  function poll() {
    const modelContext = documentContext();
    if (modelContext || --pollsLeft === 0) clearInterval(timer);
    if (modelContext) onArrival(modelContext);
  }
  const timer = globalThis.document && setInterval(poll, POLL_MS);
  return () => clearInterval(timer);
}

/**
 * Whether `registerTool` returns a promise and a call can be cancelled. Chromium 150 has neither.
 * @param {ModelContext} modelContext
 */
export function isCurrentContext(modelContext) {
  try {
    // Without arguments nothing is registered: a current browser returns a rejected promise, and an old one throws.
    // The prototype's method is used so that a meter on the context doesn't count this as a registration.
    Object.getPrototypeOf(modelContext)
      .registerTool.call(modelContext)
      .catch(() => {});
    return 'ontoolcancel' in modelContext;
  } catch {
    return false;
  }
}
