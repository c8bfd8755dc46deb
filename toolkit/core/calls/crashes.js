// Notices that a call's write has crashed React's render. React has no event for that, and an error boundary hides it
// from everything above. But React reports every such error, and a component that crashes never commits its render.
/** @import { Renderer, ToolComponent } from '../types.ts' */
import { messageOf, ToolError } from '../errors.js';

/** React's development build says this with each error of a render. Its production build logs the error alone. */
const REACTS_WORDS = /error occurred in/;

/** @type {Set<(parts: unknown[]) => void>} */
const listeners = new Set();
let restoreConsole = () => {};

/**
 * Hears what is given to `console.error`, which goes on printing it. Returns the function that stops this.
 * @param {(parts: unknown[]) => void} listener
 */
function listenToConsole(listener) {
  if (listeners.size === 0) {
    const print = console.error;
    /** @param {unknown[]} parts */
    function hearAndPrint(...parts) {
      for (const each of listeners) each(parts);
      print.apply(console, parts);
    }
    console.error = hearAndPrint;
    restoreConsole = () => {
      if (console.error === hearAndPrint) console.error = print;
    };
  }
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) restoreConsole();
  };
}

/**
 * @param {ToolComponent} component The one whose handler is about to run.
 * @param {() => Renderer[]} getRenderers
 * @returns {() => { cause: unknown } | undefined} Stops watching, and gives what is known of the crash, if any.
 */
export function watchForCrash(component, getRenderers) {
  const { isMounted: wasMounted, render } = component;
  let wasDiscarded = false;
  /** @type {{ cause: unknown } | undefined} */
  let logged;
  /**
   * An error that may be React's, or the handler's own. It is a crash only together with other evidence.
   * @type {unknown}
   */
  let suspect;

  const stopListening = listenToConsole((parts) => {
    const cause = parts.find((part) => part instanceof Error && !(part instanceof ToolError));
    const isFromReact = parts.some((part) => typeof part === 'string' && REACTS_WORDS.test(part));
    const isAlone = cause && parts.length === 1;
    if (isFromReact || (isAlone && getRenderers().some((renderer) => renderer.isCommitting()))) logged ??= { cause };
    if (isAlone) suspect = cause;
  });
  const onUncaught = (/** @type {ErrorEvent} */ event) => {
    suspect = event.error ?? suspect;
  };
  globalThis.window?.addEventListener('error', onUncaught);

  // An app can take React's reports for itself, as Next.js does. But a crashed render is still followed by an unmount
  // in the same task, in place of its commit. A render that suspends only hides the component.
  function checkRender() {
    if (!render?.isPending || !component.isUnregistered) return;
    // A commit runs the effects that are due, which tell the two apart. Without a provider they run by themselves.
    const [renderer] = getRenderers();
    renderer?.commitUpdates();
    wasDiscarded ||= !component.isMounted || !renderer;
  }
  const onStart = () => component.isUnregistered || queueMicrotask(checkRender);
  if (render) render.onStart = onStart;

  return () => {
    stopListening();
    globalThis.window?.removeEventListener('error', onUncaught);
    if (render?.onStart === onStart) render.onStart = undefined;
    const hasLeft = wasMounted && !component.isMounted;
    const hasCrashed = logged || (hasLeft && (wasDiscarded || (suspect && getRenderers().length === 0)));
    return hasCrashed ? { cause: logged?.cause ?? suspect } : undefined;
  };
}

/**
 * @param {string} name
 * @param {unknown} cause
 */
export function crashedError(name, cause) {
  const detail = cause ? ` The error was: ${messageOf(cause)}` : '';
  const message = `"${name}" ran, but the page crashed while it showed the change. Look at the page before you call it again.${detail}`;
  return new ToolError('failed', name, message, cause);
}
