// Decides what becomes of a form that a call has filled in: it is submitted, left for a person to submit, or refused.
// It is submitted without a person only if it holds exactly what was asked, and nobody else's values.
/** @import { createSubmits } from './submits.js' */
/** @import { Authors, Difference, ElementTool, Fields, FilledCall, FormTool, HeadlessFormToolOptions } from './types.ts' */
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
 * @param {FormTool} anyTool
 * @param {Fields} fields
 * @param {Authors} authors
 * @param {ReturnType<typeof createSubmits>} submits
 */
export function createSender(anyTool, fields, authors, submits) {
  const tool = /** @type {ElementTool} */ (anyTool);
  /**
   * The call that waits for a person to submit the form.
   * @type {FilledCall | undefined}
   */
  let handedOver;

  /**
   * Throws if the agent can send the fields' own text in another call. Otherwise only a person can submit the form.
   * @param {FilledCall} call
   * @param {Difference[]} changed
   */
  async function assertOnlyPersonCan({ values, context, redact }, changed) {
    const words = describeDifferences(changed);
    // The agent would never learn the text of a secret.
    if (redact(words) !== words || changed.some(({ breaksPattern }) => breaksPattern)) return;
    const ownText = new Map([...values, ...changed.map(({ name, held }) => /** @type {const} */ ([name, held]))]);
    // The schema may also turn that text back into the first, as it does with "12.50" for a number.
    const canSend = await context
      .parse(fields.toInput(ownText))
      .then((input) => fields.compare(fields.check(input)).length === 0)
      .catch(() => false);
    if (canSend) throw new Refusal(`${words} ${SEND_AGAIN}`);
  }

  /**
   * Gives the page the time that a person would, and throws if somebody else has changed the form meanwhile.
   * @param {FilledCall} call
   * @param {Promise<unknown>} submitted Ends the wait, since a person may press the button first.
   */
  async function letPageSettle({ values, commit }, submitted) {
    const [filled, defaultsBefore] = [authors.scan(), fields.readDefaults()];
    if (await waitAtMost(submitted, fields.msUntilSettled?.() ?? 0)) return;
    await commit();
    const [now, defaults] = [authors.scan(), fields.readDefaults()];
    const changed = differences(filled, now);
    const typedOver = changed.filter((name) => values.has(name) && authors.isByPerson(name));
    if (typedOver.length > 0) {
      throw new Refusal(`The form was not submitted, because a person has just changed ${quoteAll(typedOver)}.`);
    }
    // An uncontrolled field keeps its text when the app shows another record. That shows only in its default value or in
    // a hidden input, which otherwise change only to the text that was sent.
    const typed = new Set([...values.keys()].map((name) => now.get(name)));
    const hidden = new Set(hiddenFieldsOf(tool.form()).map(({ name }) => name));
    const strays = [
      ...changed.filter((name) => hidden.has(name) && !typed.has(now.get(name))),
      ...differences(defaultsBefore, defaults).filter((name) => values.has(name) && !typed.has(defaults.get(name))),
    ];
    if (strays.length > 0) throw new Refusal(`${OTHER_RECORD} It changed ${quoteAll(strays)}.`);
  }

  /**
   * Whether the form may be submitted without a person. Throws if the call has to be refused.
   * @param {FilledCall} call
   * @param {Difference[]} changed
   */
  function maySubmit({ values, changes, mayAutoSubmit, approved }, changed) {
    if (!mayAutoSubmit || !tool.submitsItself()) return false;
    // A fill can change other fields too, such as a total. No prompt has shown those, so a person has to see them.
    const isAsApproved = !approved || differences(approved, authors.scan()).every((name) => isWithin(name, values));
    if (isAsApproved) assertNoneForeign(authors.foreignNames(values, changes.call));
    return isAsApproved && changed.length === 0;
  }

  /**
   * Submits the form, or shows it to a person. Resolves to true if it now waits for a person.
   * @param {FilledCall} call
   * @param {ReturnType<typeof submits.expect>} expected
   */
  async function submitOrHandOver(call, expected) {
    const { values, mayAutoSubmit } = call;
    if (mayAutoSubmit && (fields.msUntilSettled?.() ?? 0) > 0) await letPageSettle(call, expected.submitted);
    if (!expected.isWaiting()) return false;
    call.assertWanted();
    const changed = fields.compare(values);
    if (call.changes.wasReplaced() && changed.length > 0 && mayAutoSubmit) {
      throw new Refusal(`${OTHER_RECORD} ${describeDifferences(changed)}`);
    }
    fields.confirm?.(values);
    const [form, button] = [tool.form(), defaultButtonOf(tool.form())];

    if (maySubmit(call, changed)) {
      assertValid(form, button);
      if (button && !isEnabled(button)) throw new Refusal("The form's submit button is disabled.");
      tool.renderer().runAndCommit(() => builtIn(form).requestSubmit(button));
      expected.refuse(new Refusal(SUBMIT_WAS_LOST));
      return false;
    }
    if (mayAutoSubmit && tool.submitsItself() && changed.length > 0) await assertOnlyPersonCan(call, changed);
    // A person can still fill in what the agent left out.
    assertValid(form, button, values);
    if (!button) throw new Refusal(`${describeDifferences(changed)} ${NO_BUTTON}`.trim());
    // jsdom can't scroll.
    if (!isTypingIn(tool.document())) button.scrollIntoView?.({ block: 'nearest' });
    return true;
  }

  return {
    /** Fails a call that waits for a person, if the app has loaded other values over the call's. */
    onLoad() {
      if (handedOver?.changes.wasReplaced()) submits.refuseWaiting(OTHER_RECORD);
    },

    /** @param {FilledCall} call */
    async sendForm(call) {
      const expected = submits.expect(tool.form(), call.context.signal, call.start);
      const decided = submitOrHandOver(call, expected).catch(expected.refuse);
      if ((await Promise.race([decided, expected.submitted])) !== true) return expected.submitted;
      handedOver = call;
      return call.context.waitForPerson(expected.submitted).finally(() => {
        handedOver = undefined;
      });
    },

    /** @param {FilledCall} call */
    async sendWithoutForm(call) {
      if (call.changes.wasReplaced()) throw new Refusal(OTHER_RECORD);
      assertNoneForeign(authors.foreignNames(call.values));
      const changed = fields.compare(call.values);
      if (changed.length > 0) {
        await assertOnlyPersonCan(call, changed);
        throw new RefusalWithoutUndo(`${describeDifferences(changed)} ${LEFT_FOR_PERSON}`);
      }
      const options = /** @type {HeadlessFormToolOptions} */ (tool.options());
      const members = /** @type {const} */ ({ agentInvoked: true, signal: call.context.signal });
      const event = Object.assign(new Event('submit'), members);
      const run = () => tool.renderer().runAndCommit(() => options.onSubmit(event));
      const submit = call.start({ run, wasPrevented: () => false });
      submits.add(submit);
      return submit;
    },
  };
}
