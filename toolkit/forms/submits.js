// Runs a form's `onSubmit`, and hands its outcome to the call that waits for it.
/** @import { FormTool, Submit, SubmitHandler } from './types.ts' */
import { builtIn, isEnabled, markActive, nextTask, submitButtonsOf } from '../../shim/dom.js';
import { BUSY_MS } from '../core/limits.js';
import { Refusal } from '../core/refusal.js';

const WAS_RESET = 'The form was reset instead of submitted.';
export const SUBMIT_WAS_LOST =
  "The submit didn't reach useFormTool. Has the form an onSubmit of its own after the spread?";
const STILL_SUBMITTING = 'An earlier submit of the form has not ended after 20 s, so this call did not fill it in.';

/** It is in a layer, so that any rule of the app's own wins. */
const DEFAULT_STYLE =
  '@layer { [data-tool-form-active], [data-tool-submit-active] { outline: 2px dashed gray; outline-offset: 4px; } }';

/** @type {WeakSet<Node>} */
const styledRoots = new WeakSet();

/**
 * @param {FormTool} tool
 * @param {() => void} onEnding Called as the last part of each submit.
 */
export function createSubmits(tool, onEnding) {
  /**
   * The call that has filled the form in, and that the next submit will answer.
   * @type {{ take(handle: SubmitHandler): Promise<unknown>, refuse(error: unknown): void } | undefined}
   */
  let waiting;
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let stall = createStall();
  /** How many submits have begun, whoever started them. */
  let count = 0;

  /** @param {string} reason */
  const refuseWaiting = (reason) => waiting?.refuse(new Refusal(reason));

  /**
   * A submit lasts until React has committed its outcome, since many forms disable their fields until then.
   * @param {unknown} outcome What `onSubmit` returned. Its rejection stays unhandled, as it would without the hook.
   */
  async function track(outcome) {
    count++;
    const { onSubmit, getResult } = tool.options();
    const ended = Promise.allSettled([outcome]).then(() => {
      const renderer = tool.renderer();
      if (!tool.isOnPage() || renderer.isPaused()) return;
      // React runs an action in a transition, and resets the form when it commits that.
      return onSubmit && !getResult ? renderer.whenCommitted() : renderer.commitTransitions();
    });
    running.add(ended);
    const timer = setTimeout(stall.resolve, BUSY_MS);
    await ended;
    clearTimeout(timer);
    if (stall.hasCome) stall = createStall();
    onEnding();
    running.delete(ended);
    tool.onIdle();
    await outcome;
  }

  return {
    refuseWaiting,
    count: () => count,
    isRunning: () => running.size > 0,
    whenEnded: () => Promise.all(running),
    /** Rejects once a submit has run for too long to be waited for. */
    whenStalled: () => stall.promise.then(() => Promise.reject(new Refusal(STILL_SUBMITTING))),

    /**
     * Shows that an agent has filled the form in, and waits for the next submit, whoever starts it. The focus stays where
     * it is, because a person who is typing would press the button with their next space.
     * @param {HTMLFormElement} element
     * @param {AbortSignal} signal
     * @param {(handle: SubmitHandler) => Submit} start Runs the submit as the call's.
     */
    expect(element, signal, start) {
      const form = builtIn(element);
      const stopHighlighting = highlight(element);
      /** @type {(submit: Submit | Promise<Submit>) => void} */
      let settle = () => {};
      /** @type {Promise<Submit>} Rejects if the form is reset, hidden or removed, or if the call is cancelled. */
      const submitted = new Promise((resolve) => {
        settle = resolve;
      });
      /** @type {Event | undefined} */
      let reset;
      const cancel = () => call.refuse(new Refusal('The call was cancelled.'));

      /** @param {Event} event */
      async function onResetOrSubmit(event) {
        if (event.type === 'reset') reset = event;
        // A later listener may still prevent the reset, or hand the submit over.
        await nextTask();
        if (event.type === 'submit') call.refuse(new Refusal(SUBMIT_WAS_LOST));
        else if (!event.defaultPrevented) call.refuse(new Refusal(WAS_RESET));
      }

      function stopWaiting() {
        waiting = undefined;
        stopHighlighting();
        for (const type of ['reset', 'submit']) form.removeEventListener(type, onResetOrSubmit);
        signal.removeEventListener('abort', cancel);
      }

      /** @type {NonNullable<typeof waiting>} */
      const call = {
        take(handle) {
          stopWaiting();
          const submit = start(handle);
          settle(submit);
          return Promise.allSettled([submit.answer]);
        },
        refuse(error) {
          if (waiting !== call) return;
          stopWaiting();
          settle(Promise.reject(reset?.defaultPrevented === false ? new Refusal(WAS_RESET) : error));
        },
      };
      for (const type of ['reset', 'submit']) form.addEventListener(type, onResetOrSubmit);
      signal.addEventListener('abort', cancel);
      waiting = call;
      return { submitted, refuse: call.refuse, isWaiting: () => waiting === call && reset?.defaultPrevented !== false };
    },

    /**
     * Runs `onSubmit` at once. If an agent waits, it gets the outcome, and otherwise an error is left to the page.
     * @param {SubmitHandler} handle
     */
    submit: (handle) => void track(waiting ? waiting.take(handle) : handle.run()),

    /**
     * Counts a submit as running that a call has started without a form.
     * @param {Submit} submit
     */
    add: ({ answer }) => void track(Promise.allSettled([answer])),
  };
}

function createStall() {
  const stall = { hasCome: false, resolve() {}, promise: Promise.resolve() };
  stall.promise = new Promise((resolve) => {
    stall.resolve = () => {
      stall.hasCome = true;
      resolve();
    };
  });
  return stall;
}

/** @param {HTMLFormElement} form */
export function defaultButtonOf(form) {
  const buttons = submitButtonsOf(form);
  return buttons.find(isEnabled) ?? buttons[0];
}

/**
 * @param {HTMLFormElement} form
 * @returns {() => void} Removes the highlight.
 */
function highlight(form) {
  const root = builtIn(form).getRootNode();
  // A constructed style sheet passes a content security policy that would block a `<style>`. jsdom has none.
  if ('adoptedStyleSheets' in root && Array.isArray(root.adoptedStyleSheets) && !styledRoots.has(root)) {
    const { CSSStyleSheet } = builtIn(form).ownerDocument.defaultView ?? globalThis;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(DEFAULT_STYLE);
    root.adoptedStyleSheets.push(sheet);
    styledRoots.add(root);
  }
  return markActive(form, defaultButtonOf(form));
}
