// One call of a form's tool, as Chromium 156 runs it and with its messages: fill in, submit or wait, and answer.
import { isTypingIn } from '../common/focus.js';
import { builtIn, defer, invalidFieldsOf, isEnabled, listenTo, markActive, nextTask, submitButtonsOf } from './dom.js';
import { applyChange, planChanges, toText } from './fill.js';
import { parametersOf, trim } from './parameters.js';
import { defineAgentMembers, watchDirectSubmits } from './submit-event.js';

const NO_BUTTON = 'No submit button was found, but for a form without `toolautosubmit`, there must be a submit button';
const NO_RESPONSE =
  "The site has a programming error: it called preventDefault() on the 'submit' event, without also calling respondWith() with the tool result";
export const WAS_UPDATED = 'Tool execution cancelled, since tool definition was updated';
const WAS_RESET = 'Tool execution cancelled by a form reset';

/**
 * Checks the whole input before anything changes, and throws at its first mistake.
 * @param {HTMLFormElement} form
 * @param {unknown} input
 */
export function planCall(form, input) {
  if (typeof input !== 'object' || !input || Array.isArray(input)) {
    throw new Error('JSON input arguments must be an object');
  }
  const autoSubmit = builtIn(form).hasAttribute('toolautosubmit');
  const button = submitButtonsOf(form).find(isEnabled);
  if (!autoSubmit && !button) throw new Error(NO_BUTTON);

  const parameters = parametersOf(form);
  const changes = Object.entries(input).flatMap(([name, value]) => {
    if (!parameters.has(name)) {
      throw new Error(`Input contains a parameter "${name}" but there is no such parameter for the tool`);
    }
    const parameter = parameters.get(name);
    const planned = parameter && planChanges(parameter, value);
    if (planned) return planned;
    const text = toText(value);
    throw new Error(`Invalid value ${text === undefined ? '' : `"${text}" `}for parameter ${name}`);
  });
  return { autoSubmit, button, changes };
}

/**
 * @param {HTMLFormElement} form
 * @param {ReturnType<typeof planCall>} plan
 * @param {AbortSignal} signal
 */
export function startCall(form, { autoSubmit, button, changes }, signal) {
  let isOver = false;
  /** @type {(() => void)[]} */
  const cleanUps = [];
  /** The result is null if the form was submitted the ordinary way. */
  const { promise: result, resolve, reject } = defer();

  /** @param {string | null | Error} outcome */
  function end(outcome) {
    isOver = true;
    for (const cleanUp of cleanUps.splice(0)) cleanUp();
    (outcome instanceof Error ? reject : resolve)(outcome);
  }
  /** @param {string} message */
  const fail = (message) => end(new Error(message));

  let submits = 0;
  let isRequesting = false;
  /** @type {Event | undefined} Set during the submit event and its microtasks. */
  let submitting;
  /** @type {Event | undefined} */
  let lastReset;
  const wasReset = () => lastReset?.defaultPrevented === false;

  /**
   * Listens on the window or the shadow root, so that the event arrives before the page's listeners can stop it.
   * @param {string} type
   * @param {(event: Event) => unknown} listener
   * @param {boolean} [isFirst] False listens after all of the page's listeners instead.
   */
  function listen(type, listener, isFirst = true) {
    const root = builtIn(form).getRootNode();
    const { ownerDocument } = builtIn(form);
    const top = (root === ownerDocument && ownerDocument.defaultView) || root;
    cleanUps.push(listenTo(top, [type], listener, isFirst));
  }

  /** @param {Event} event */
  async function onSubmit(event) {
    if (event.target !== form || !event.isTrusted) return;
    submits++;
    submitting = event;
    /** @type {Promise<unknown> | undefined} */
    let lastAnswer;
    defineAgentMembers(event, {
      isDispatching: () => submitting === event,
      async onResponse(answer) {
        lastAnswer = answer;
        const outcome = await answer.then(toResult, toFailure);
        if (submitting !== event && !form.isConnected && wasLeftInPage) return fail(WAS_UPDATED);
        if (answer === lastAnswer) end(wasReset() ? new Error(WAS_RESET) : outcome);
      },
    });
    // Chromium fails the call if the form is removed after the submit event's last listener, but not during the event.
    let wasLeftInPage = false;
    /** @param {Event} last */
    function onLastListener(last) {
      if (last !== event || !form.isConnected || !lastAnswer) return;
      wasLeftInPage = true;
      submitting = undefined;
    }
    if (!isRequesting) listen('submit', onLastListener, false);
    await nextTask();
    if (submitting === event) submitting = undefined;
    if (!event.defaultPrevented) end(null);
    else if (!lastAnswer) fail(NO_RESPONSE);
  }

  /** @param {Event} event */
  async function onReset(event) {
    if (event.target !== form || !event.isTrusted) return;
    lastReset = event;
    // A later listener may still prevent the reset.
    await nextTask();
    if (wasReset()) fail(WAS_RESET);
  }

  /**
   * A submit that fails validation has no event of its own. It shows as a click on a submit button that no
   * submit event follows.
   * @param {Event} event
   */
  async function onClick(event) {
    const path = event.composedPath();
    if (!submitButtonsOf(form).some((submitter) => path.includes(submitter))) return;
    const failure = validationFailure(form);
    const submitsBefore = submits;
    await nextTask();
    if (failure && submits === submitsBefore && !event.defaultPrevented) fail(failure);
  }

  async function run() {
    for (const change of changes) await applyChange(change);
    if (isOver) return;
    cleanUps.push(markActive(form, button));
    listen('submit', onSubmit);
    listen('reset', onReset);
    listen('click', onClick);
    cleanUps.push(watchDirectSubmits(form, () => end(null)));
    // Chromium always moves the focus, so that a person who is typing submits the form with their next space.
    if (!autoSubmit) return isTypingIn(builtIn(form).ownerDocument) ? undefined : button?.focus();
    isRequesting = true;
    // The fill may have made the page replace its button.
    builtIn(form).requestSubmit(button?.form === form ? button : undefined);
    isRequesting = false;
    if (!submitting) fail(validationFailure(form) ?? 'The form could not be submitted');
  }

  signal.addEventListener('abort', () => fail('Tool execution cancelled by abort signal'));
  run();
  return { result, fail, isSubmitting: () => Boolean(submitting) };
}

/** @param {HTMLFormElement} form */
function validationFailure(form) {
  const problems = invalidFieldsOf(form).map(({ name, validationMessage }) => `${trim(name)}: ${validationMessage}. `);
  return problems.length > 0 ? `Form validation failed: ${problems.join('')}` : undefined;
}

/** @param {unknown} value */
function toResult(value) {
  try {
    return String(Object(value) === value ? JSON.stringify(value) : value);
  } catch {
    return new Error('respondWith promise resolved with an object that could not be serialized to JSON');
  }
}

/** @param {unknown} error */
function toFailure(error) {
  // jsdom has no `reportError`.
  (globalThis.reportError ?? console.error)(error);
  return new Error('respondWith promise was rejected');
}
