// Decides what becomes of a form that a call has filled in: it is submitted, left for a person to submit, or refused.
// It is submitted without a person only if it holds exactly what was asked, and nobody else's values.
/** @import { CallContext } from '../core/types.ts' */
/** @import { Authors } from './authors.js' */
/** @import { createSubmits } from './submits.js' */
/** @import { Difference, Fields, FormTool, SubmitFollower, Values } from './types.ts' */
import { isTypingIn } from '../../common/focus.js';
import { builtIn, isEnabled } from '../../shim/dom.js';
import { Refusal } from '../core/refusal.js';
import { waitAtMost } from '../core/waiting.js';
import { assertNoneForeign, assertValid, describeDifferences, quoteAll, RefusalWithoutUndo } from './problems.js';
import { hiddenFieldsOf } from './secret-values.js';
import { defaultButtonOf, SUBMIT_WAS_LOST } from './submits.js';
import { differences, isWithin } from './values.js';

export const NO_BUTTON = 'The form has no submit button for a person to press. Give it one, or set autoSubmit.';
export const OTHER_RECORD = 'The page put other values in the form while the call waited, so it was not submitted.';
const SEND_AGAIN = 'The form was not submitted. If what it held means the same, call again with exactly that.';
const LEFT_FOR_PERSON = "The form was not submitted, and this tool can't send that value. Ask the person to submit it.";

/**
 * A call that has filled the form in.
 * @typedef {object} FilledCall
 * @property {FormTool} tool
 * @property {Fields} fields
 * @property {Authors} authors
 * @property {ReturnType<typeof createSubmits>} submits
 * @property {CallContext} context
 * @property {Values} values
 * @property {ReturnType<Authors['begin']>} changes
 * @property {boolean} mayAutoSubmit Whether the form could submit itself when the call began.
 * @property {Values | undefined} approved What the form held when a person approved the call, if one did.
 * @property {() => void} assertWanted Throws if the call was cancelled or its form is gone.
 * @property {() => Promise<unknown>} commit Waits until React has committed the page's reaction to the fill.
 * @property {(text: string) => string} redact Masks the form's secrets.
 */

/**
 * Resolves when the form has been submitted, to the function that finds the call's answer.
 * @param {FilledCall} call
 * @param {() => SubmitFollower} onSubmitting Called just before `onSubmit`.
 */
export async function send(call, onSubmitting) {
  const { tool, fields, authors, submits, context, values, changes, mayAutoSubmit, approved } = call;
  const { submitted, refuse, isWaiting } = submits.expect(context.signal, onSubmitting, () => {
    if (changes.wasReplaced())
      refuse(new Refusal(`${OTHER_RECORD} ${describeDifferences(fields.compare(values))}`.trim()));
  });

  /** Gives the page the time that a person would. Before an automatic submit, throws if somebody changes the form. */
  async function letPageSettle() {
    const ms = fields.msUntilSettled?.() ?? 0;
    if (ms <= 0) return;
    const [filled, defaultsBefore] = [authors.scan(), fields.readDefaults()];
    // A person may press the button first.
    const settled = changes.whileSettling(waitAtMost(submitted, ms).then((hasEnded) => hasEnded || call.commit()));
    if (!mayAutoSubmit) return;
    await settled;
    const [now, defaults] = [authors.scan(), fields.readDefaults()];
    const changed = differences(filled, now);
    const typedOver = changed.filter((name) => values.has(name) && authors.isByPerson(name));
    if (typedOver.length > 0) {
      throw new Refusal(`The form was not submitted, because a person has just changed ${quoteAll(typedOver)}.`);
    }
    // An uncontrolled field keeps its text when the app shows another record. That shows only in its default value or in
    // a hidden input, which otherwise change only to the text that was sent.
    const typed = new Set([...values.keys()].map((name) => now.get(name)));
    const hidden = new Set(hiddenFieldsOf(tool.form).map(({ name }) => name));
    const strays = [
      ...changed.filter((name) => hidden.has(name) && !typed.has(now.get(name))),
      ...differences(defaultsBefore, defaults).filter((name) => values.has(name) && !typed.has(defaults.get(name))),
    ];
    if (strays.length > 0) throw new Refusal(`${OTHER_RECORD} It changed ${quoteAll(strays)}.`);
  }

  /**
   * Throws if the agent can send the fields' own text in another call. Otherwise only a person can submit the form.
   * @param {Difference[]} changed
   */
  async function assertOnlyPersonCan(changed) {
    const words = describeDifferences(changed);
    // The agent would never learn the text of a secret.
    if (call.redact(words) !== words || changed.some(({ breaksPattern }) => breaksPattern)) return;
    const ownText = new Map([...values, ...changed.map(({ name, held }) => /** @type {const} */ ([name, held]))]);
    // The schema may also turn that text back into the first, as it does with "12.50" for a number.
    const canSend = await context
      .parse(fields.toInput(ownText))
      .then((input) => fields.compare(fields.check(input)).length === 0)
      .catch(() => false);
    if (canSend) throw new Refusal(`${words} ${SEND_AGAIN}`);
  }

  /** Submits the form, or shows it to a person. Resolves to true if it now waits for a person. */
  async function submitOrHandOver() {
    await letPageSettle();
    if (!isWaiting()) return;
    call.assertWanted();
    const { form, renderer, options } = tool;
    if (!form && changes.wasReplaced()) throw new Refusal(OTHER_RECORD);
    const [changed, button] = [fields.compare(values), defaultButtonOf(form)];
    fields.confirm?.(values);

    const isAutomatic = mayAutoSubmit && tool.submitsItself();
    // A fill can change other fields too, such as a total. No prompt has shown those, so a person has to see them.
    const needsLook =
      form && approved && !differences(approved, authors.scan()).every((name) => isWithin(name, values));
    if (isAutomatic && !needsLook) assertNoneForeign(authors.foreignNames(values));
    if (isAutomatic && !needsLook && changed.length === 0) {
      if (!form) return void renderer.runAndCommit(() => submits.submit(new Event('submit'), options.onSubmit));
      assertValid(form, button);
      if (button && !isEnabled(button)) throw new Refusal("The form's submit button is disabled.");
      renderer.runAndCommit(() => builtIn(form).requestSubmit(button));
      return refuse(new Refusal(SUBMIT_WAS_LOST));
    }

    if (isAutomatic && changed.length > 0) await assertOnlyPersonCan(changed);
    if (!form) throw new RefusalWithoutUndo(`${describeDifferences(changed)} ${LEFT_FOR_PERSON}`);
    // A person can still fill in what the agent left out.
    assertValid(form, button, values);
    if (!button) throw new Refusal(`${describeDifferences(changed)} ${NO_BUTTON}`.trim());
    // jsdom can't scroll.
    if (!isTypingIn(button.ownerDocument)) button.scrollIntoView?.({ block: 'nearest' });
    return true;
  }

  const isHandedOver = (await Promise.race([submitOrHandOver().catch(refuse), submitted])) === true;
  return isHandedOver ? context.waitForPerson(submitted) : submitted;
}
