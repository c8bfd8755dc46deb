// Runs a form's `onSubmit`, and hands its outcome to the call that waits for it.
/** @import { FormTool, SubmitFollower } from './types.ts' */
import {
  builtIn,
  defer,
  isEnabled,
  listenTo,
  markActive,
  nextTask,
  submitButtonsOf,
  windowOf,
} from '../../shim/dom.js';
import { BUSY_MS } from '../core/limits.js';
import { Refusal } from '../core/refusal.js';
import { waitAtMost } from '../core/waiting.js';
import { createShownTest } from './reachable.js';

const WAS_RESET = 'The form was reset instead of submitted.';
export const SUBMIT_WAS_LOST =
  "The submit didn't reach useFormTool. Has the form an onSubmit of its own after the spread?";
const STILL_SUBMITTING = 'An earlier submit of the form has not ended after 20 s, so this call did not fill it in.';

/** It is in a layer, so that any rule of the app's own wins. */
const DEFAULT_STYLE =
  '@layer { [data-tool-form-active], [data-tool-submit-active] { outline: 2px dashed gray; outline-offset: 4px; } }';

/** @type {WeakSet<Node>} */
const styledRoots = new WeakSet();

/** @typedef {(event: any, onSubmit: ((event: any) => unknown) | undefined) => any} RunSubmit */

/**
 * @param {FormTool} tool
 * @param {() => void} onEnding Called as the last part of each submit.
 */
export function createSubmits(tool, onEnding) {
  /**
   * The call that has filled the form in, and that the next submit will answer.
   * @type {{ take: RunSubmit, refuse(error: unknown): void, onLoad(): void } | undefined}
   */
  let waiting;
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let stall = defer();
  /** How many submits have begun, whoever started them. */
  let count = 0;

  /**
   * Runs `onSubmit` at once. If an agent waits, it gets the outcome. Otherwise an error is left to the page.
   * @type {RunSubmit}
   */
  function submit(event, onSubmit) {
    count++;
    track(waiting ? waiting.take(event, onSubmit) : onSubmit?.(event));
  }

  /**
   * A submit lasts until React has committed its outcome, since many forms disable their fields until then.
   * @param {unknown} outcome What `onSubmit` returned. Its rejection stays unhandled, as it would without the hook.
   */
  async function track(outcome) {
    const { onSubmit, getResult } = tool.options;
    const ended = Promise.allSettled([outcome]).then(() => {
      if (!tool.isOnPage() || tool.renderer.isPaused()) return;
      // React runs an action in a transition, and resets the form when it commits that.
      return onSubmit && !getResult ? tool.renderer.whenCommitted() : tool.renderer.commitTransitions();
    });
    running.add(ended);
    if (!(await waitAtMost(ended, BUSY_MS))) {
      stall.resolve(undefined);
      await ended;
      stall = defer();
    }
    onEnding();
    running.delete(ended);
    tool.onIdle();
    await outcome;
  }

  /**
   * Shows that an agent has filled the form in, and waits for the next submit, whoever starts it. The focus stays where
   * it is, because a person who is typing would press the button with their next space.
   * @param {AbortSignal} signal
   * @param {() => SubmitFollower} onSubmitting
   * @param {() => void} onLoad Called if the app changes values meanwhile.
   */
  function expect(signal, onSubmitting, onLoad) {
    /** @type {ReturnType<typeof defer<() => Promise<unknown>>>} */
    const { promise: submitted, resolve, reject } = defer();
    /** @type {Event | undefined} */
    let reset;
    const wasReset = () => reset?.defaultPrevented === false;

    /** @param {Event} event */
    async function onResetOrSubmit(event) {
      if (event.type === 'reset') reset = event;
      // A later listener may still prevent the reset, or hand the submit over.
      await nextTask();
      if (event.type === 'submit' || wasReset()) refuse(new Refusal(SUBMIT_WAS_LOST));
    }

    const stops = [listenTo(signal, ['abort'], () => refuse(new Refusal('The call was cancelled.')))];
    if (tool.form) stops.push(highlight(tool.form), listenTo(builtIn(tool.form), ['reset', 'submit'], onResetOrSubmit));

    function stopWaiting() {
      waiting = undefined;
      for (const stop of stops) stop();
    }

    /** @type {RunSubmit} */
    function take(event, onSubmit) {
      stopWaiting();
      const finish = onSubmitting();
      const returned = (async () => onSubmit?.(Object.assign(event, { agentInvoked: true, signal })))();
      // React prevents the native event when it runs the action, so only its own event can tell.
      resolve(() => finish(returned, () => !onSubmit && event.isDefaultPrevented()));
      return Promise.allSettled([returned]);
    }

    /** @param {unknown} error */
    function refuse(error) {
      if (waiting?.take !== take) return;
      stopWaiting();
      reject(wasReset() ? new Refusal(WAS_RESET) : error);
    }

    waiting = { take, refuse, onLoad };
    return { submitted, refuse, isWaiting: () => waiting?.take === take && !wasReset() };
  }

  return {
    submit,
    expect,
    refuseWaiting: (/** @type {string} */ reason) => waiting?.refuse(new Refusal(reason)),
    onLoad: () => waiting?.onLoad(),
    count: () => count,
    isRunning: () => running.size > 0,
    whenEnded: () => Promise.all(running),
    /** Rejects once a submit has run for too long to be waited for. */
    whenStalled: () => stall.promise.then(() => Promise.reject(new Refusal(STILL_SUBMITTING))),
  };
}

/**
 * The form's first submit button, even if it is disabled, because the next one may delete the record.
 * @param {HTMLFormElement | undefined} form
 */
export function defaultButtonOf(form) {
  if (!form) return;
  const [buttons, isShown] = [submitButtonsOf(form), createShownTest()];
  const replacesAction = (/** @type {Element} */ button) =>
    button.hasAttribute('formaction') && builtIn(form).hasAttribute('action');
  // A button that is both hidden and disabled is there only to stop Enter from submitting.
  return buttons.find((button) => !replacesAction(button) && (isEnabled(button) || isShown(button))) ?? buttons[0];
}

/**
 * @param {HTMLFormElement} form
 * @returns {() => void} Removes the highlight.
 */
function highlight(form) {
  const root = builtIn(form).getRootNode();
  // A constructed style sheet passes a content security policy that would block a `<style>`. jsdom has none.
  if ('adoptedStyleSheets' in root && Array.isArray(root.adoptedStyleSheets) && !styledRoots.has(root)) {
    const sheet = new (windowOf(form).CSSStyleSheet)();
    sheet.replaceSync(DEFAULT_STYLE);
    root.adoptedStyleSheets.push(sheet);
    styledRoots.add(root);
  }
  return markActive(form, defaultButtonOf(form));
}
