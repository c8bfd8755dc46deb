// Finds out how a submit ended: from `onSubmit`, or from the page if that gives no answer, as with `<form action>`.
/** @import { FilledCall } from './sending.js' */
/** @import { FormTool, SubmitFollower } from './types.ts' */
import { maskAddress } from '../../common/mask-secrets.js';
import { builtIn, defer, nextTask, referencedBy, windowOf } from '../../shim/dom.js';
import { messageOf } from '../core/errors.js';
import { LOADING_MS } from '../core/limits.js';
import { watchLeaving } from '../core/navigation.js';
import { Refusal } from '../core/refusal.js';
import { waitAtMost } from '../core/waiting.js';
import { findRejection, RefusalWithoutUndo } from './problems.js';
import { createShownTest } from './reachable.js';
import { differences } from './values.js';

const MAX_QUOTED_LENGTH = 2000;
const LIVE_REGIONS = '[role=alert], [role=status], [role=log], [aria-live]:not([aria-live=off]), output';

const UNKNOWN = "The form was submitted, but the outcome isn't known.";
const CHECK_FIRST = 'Check the page before repeating the call.';
const SUBMITTED_AGAIN = "The form was submitted, and submitted again before that ended, so the outcome isn't known.";
const STILL_RUNNING = 'The form was submitted, and its action is still running after 10 s. Do not repeat the call.';

/**
 * Notes what the form holds and says just before a submit.
 * @param {FilledCall} call
 * @returns {SubmitFollower}
 */
export function followSubmit({ tool, fields, authors, submits, context, redact }) {
  const [sent, messagesBefore, count] = [authors.scan(), messagesOf(tool.form), submits.count()];
  const { location } = windowOf(tool.form ?? document);
  const sentFrom = location.href;

  /** @type {ReturnType<typeof defer<string | undefined>>} */
  const leaving = defer();
  const stopWatching = watchLeaving((_, address) => leaving.resolve(address));
  return (returned, wasPrevented) => findAnswer(returned, wasPrevented).finally(stopWatching);

  /** @type {SubmitFollower} */
  async function findAnswer(returned, wasPrevented) {
    const answer = await returned.finally(context.commit);
    if (answer instanceof Error) throw answer;
    if (answer !== undefined) return answer;

    // React commits no transition while an action is pending, so this waits for the action too.
    const committed = Promise.resolve(tool.renderer.commitTransitions()).then(context.commitTransitions);
    // An action that loads another document may stay pending until this one is gone, and the answer with it.
    const ending = await Promise.race([waitAtMost(committed, LOADING_MS), leaving.promise]);
    if (typeof ending === 'string') {
      const where = redact(maskAddress(ending));
      return `The form was submitted, and sent the page to ${where}. The outcome isn't known. ${CHECK_FIRST}`;
    }
    if (!ending) {
      context.answerNow();
      throw new RefusalWithoutUndo(STILL_RUNNING);
    }
    // React has just reset the form, and authors.js hears of that in the next task.
    await nextTask();
    // The form's last state may be an earlier submit's refusal, so it says nothing about this one.
    if (!tool.isOnPage()) {
      const { href, pathname, search, hash } = location;
      const where = `${href === sentFrom ? 'still' : 'now'} at ${redact(maskAddress(pathname + search + hash))}`;
      return `The form was submitted and has left the page, which is ${where}. The outcome isn't known. ${CHECK_FIRST}`;
    }

    // React commits the outcomes of overlapping actions together, so the form shows only the later one's.
    if (submits.count() > count) return `${SUBMITTED_AGAIN} ${CHECK_FIRST}`;

    // Within a test's `act`, React commits the action only after the call has answered.
    const result = wasPrevented() || tool.renderer.isPaused() ? undefined : resultOf(tool);
    if (result instanceof Error) throw new Refusal(messageOf(result));
    const { form, options } = tool;
    // A page that has cleared its form has accepted it, even if the empty fields are now marked.
    const isAsSent = options.onSubmit && differences(sent, fields.read()).length === 0;
    const rejection = form && isAsSent && findRejection(form);
    if (rejection) throw new Refusal(rejection);
    if (result !== undefined && result !== null) return result;

    const news = new Set([...messagesOf(form)].flatMap(([key, text]) => (messagesBefore.has(key) ? [] : text)));
    const quoted = [...news].map((text) => JSON.stringify(redact(text))).join(', ');
    const shortened = quoted.length > MAX_QUOTED_LENGTH ? `${quoted.slice(0, MAX_QUOTED_LENGTH)}…` : quoted;
    return quoted ? `${UNKNOWN} The form now says: ${shortened}. ${CHECK_FIRST}` : `${UNKNOWN} ${CHECK_FIRST}`;
  }
}

/** @param {FormTool} tool */
function resultOf(tool) {
  try {
    return tool.options.getResult?.();
  } catch (error) {
    throw new RefusalWithoutUndo(`${UNKNOWN} Its getResult() threw: ${messageOf(error)} ${CHECK_FIRST}`);
  }
}

/**
 * What the form's alerts, live regions and descriptions show. A key stays the same while an element's text does, even
 * if React replaces the element.
 * @param {HTMLFormElement | undefined} form
 * @returns {Map<string, string>}
 */
function messagesOf(form) {
  if (!form) return new Map();
  const view = builtIn(form);
  const described = [view, ...view.elements, ...view.querySelectorAll('[aria-describedby], [aria-errormessage]')];
  const descriptions = described.flatMap((element) => referencedBy(element, 'aria-describedby', 'aria-errormessage'));
  const sources = new Set([...view.querySelectorAll(LIVE_REGIONS), ...descriptions]);
  return new Map(
    [...sources].filter(createShownTest()).flatMap((element) => {
      // jsdom has no `innerText`.
      const text = (Reflect.get(element, 'innerText') ?? element.textContent).replace(/\s+/g, ' ').trim();
      return text ? [[`${element.id} ${text}`, text]] : [];
    }),
  );
}
