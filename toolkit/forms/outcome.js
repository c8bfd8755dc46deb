// Finds out how a submit ended when `onSubmit` gives no answer, as with `<form action={formAction}>`.
/** @import { CallContext } from '../core/types.ts' */
/** @import { Fields, FormTool, Submit } from './types.ts' */
import { builtIn, nextTask, queryTreeOf } from '../../shim/dom.js';
import { messageOf } from '../core/errors.js';
import { LOADING_MS } from '../core/limits.js';
import { Refusal } from '../core/refusal.js';
import { waitAtMost } from '../core/waiting.js';
import { findRejection, RefusalWithoutUndo } from './problems.js';
import { createShownTest } from './reachable.js';
import { differences } from './values.js';

const MAX_QUOTED_LENGTH = 2000;
const LIVE_REGIONS = '[role=alert], [role=status], [role=log], [aria-live]:not([aria-live=off]), output';
const DESCRIBING_ATTRIBUTES = ['aria-describedby', 'aria-errormessage'];

const UNKNOWN = "The form was submitted, but the outcome isn't known.";
const CHECK_FIRST = 'Check the page before repeating the call.';
const SUBMITTED_AGAIN = "The form was submitted, and submitted again before that ended, so the outcome isn't known.";
const STILL_RUNNING = 'The form was submitted, and its action is still running after 10 s. Do not repeat the call.';

/**
 * Waits for the form's action and its commit, and resolves to the agent's answer. Throws if the page has refused.
 * @param {Submit} submit
 * @param {FormTool} tool
 * @param {Fields} fields
 * @param {CallContext} context
 * @param {(text: string) => string} redact
 */
export async function findOutcome(submit, tool, fields, context, redact) {
  // React commits no transition while an action is pending, so this waits for the action too.
  const committed = Promise.resolve(tool.renderer().commitTransitions()).then(context.commitTransitions);
  if (!(await waitAtMost(committed, LOADING_MS))) {
    context.answerNow();
    throw new RefusalWithoutUndo(STILL_RUNNING);
  }
  // React has just reset the form, and authors.js hears of that in the next task.
  await nextTask();
  // The form's last state may be an earlier submit's refusal, so it says nothing about this one.
  if (!tool.isOnPage()) {
    const { pathname, search, hash } = tool.document().location;
    const address = redact(pathname + search + hash);
    return `The form was submitted and has left the page, which is now at ${address}. The outcome isn't known. ${CHECK_FIRST}`;
  }

  // React commits the outcomes of overlapping actions together, so the form shows only the later one's.
  if (submit.wasFollowed()) return `${SUBMITTED_AGAIN} ${CHECK_FIRST}`;

  // Within a test's `act`, React commits the action only after the call has answered.
  const result = submit.wasPrevented() || tool.renderer().isPaused() ? undefined : resultOf(tool);
  if (result instanceof Error) throw new Refusal(messageOf(result));
  const form = tool.form();
  // A page that has cleared its form has accepted it, even if the empty fields are now marked.
  const isAsSent = tool.options().onSubmit && differences(submit.values, fields.read()).length === 0;
  const rejection = form && isAsSent && findRejection(form);
  if (rejection) throw new Refusal(rejection);
  if (result !== undefined && result !== null) return result;

  const news = new Set([...messagesOf(form)].flatMap(([key, text]) => (submit.messages.has(key) ? [] : text)));
  const quoted = [...news].map((text) => JSON.stringify(redact(text))).join(', ');
  const shortened = quoted.length > MAX_QUOTED_LENGTH ? `${quoted.slice(0, MAX_QUOTED_LENGTH)}…` : quoted;
  return quoted ? `${UNKNOWN} The form now says: ${shortened}. ${CHECK_FIRST}` : `${UNKNOWN} ${CHECK_FIRST}`;
}

/** @param {FormTool} tool */
function resultOf(tool) {
  try {
    return tool.options().getResult?.();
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
export function messagesOf(form) {
  if (!form) return new Map();
  const view = builtIn(form);
  const described = [view, ...view.elements, ...view.querySelectorAll(`[${DESCRIBING_ATTRIBUTES.join('], [')}]`)];
  const ids = new Set(
    described.flatMap((element) =>
      DESCRIBING_ATTRIBUTES.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []),
    ),
  );
  const sources = [
    ...view.querySelectorAll(LIVE_REGIONS),
    ...queryTreeOf(form, '[id]').filter(({ id }) => ids.has(id)),
  ];
  return new Map(
    sources.filter(createShownTest()).flatMap((element) => {
      // jsdom has no `innerText`.
      const text = (Reflect.get(element, 'innerText') ?? element.textContent).replace(/\s+/g, ' ').trim();
      return text ? [[`${element.id} ${text}`, text]] : [];
    }),
  );
}
