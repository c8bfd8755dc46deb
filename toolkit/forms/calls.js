// An agent's calls of one form: fill it in, submit it or wait for a person, and answer with what `onSubmit` gives.
// A call that ends in any other way undoes its fill.
/** @import { CallContext } from '../core/types.ts' */
/** @import { trackAuthors } from './authors.js' */
/** @import { Fields, FormTool, Values } from './types.ts' */
import { builtIn, isEnabled } from '../../shim/dom.js';
import { messageOf } from '../core/errors.js';
import { isWithin } from './authors.js';
import { createFillContext } from './fill-context.js';
import { assertValid, findRejection, quoteAll, refusal, withText } from './problems.js';
import { createRedactor, maskSecrets } from './secret-values.js';
import { createSubmits, defaultButtonOf, FORM_IS_GONE } from './submits.js';
import { differences } from './values.js';

const NO_BUTTON = 'The form has no submit button for a person to press. Give it one, or set autoSubmit.';
const NO_ANSWER = 'The form was submitted, and the page gave no answer.';
const OTHER_RECORD = 'The page put other values in the form while the call waited, so it was not submitted.';

/**
 * @param {FormTool} tool
 * @param {Fields} fields
 * @param {ReturnType<typeof trackAuthors>} authors
 */
export function createCalls(tool, fields, authors) {
  const submits = createSubmits(tool, () => authors.scan());
  /**
   * For each call that a person was asked about, how many records the app had loaded by then.
   * @type {WeakMap<AbortSignal, number>}
   */
  const prompted = new WeakMap();
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  /** @type {(() => boolean) | undefined} */
  let wasReplaced;
  let loads = 0;

  const isBusy = () => authors.isFilling() || submits.isRunning();

  /** @param {Record<string, unknown>} input */
  const redactorFor = (input) => createRedactor(tool.form(), [input, fields.preview(new Map())]);

  /**
   * @param {Values} values
   * @param {object} [call]
   */
  function assertOwnValues(values, call) {
    const names = authors.foreignNames(values, call);
    if (names.length === 0) return;
    throw new Error(
      `The form was not submitted, because a person or an earlier call has changed ${quoteAll(names)}. ` +
        'Send a value for each of these fields too, or leave the form to the person.',
    );
  }

  /**
   * What the form would send after this input. The input can't be checked while another call fills or submits the form.
   * @param {Record<string, unknown>} input
   */
  function valuesToShow(input) {
    try {
      const values = isBusy() ? new Map(Object.entries(input)) : fields.check(input);
      if (tool.submitsItself() && running.size === 0 && !isBusy()) assertOwnValues(values);
      return maskSecrets(tool.form(), fields.preview(values));
    } catch (error) {
      throw new Error(redactorFor(input)(messageOf(error)));
    }
  }

  /**
   * @param {CallContext} context
   * @param {() => void} [assertWanted]
   */
  const toFillContext = (context, assertWanted) =>
    createFillContext(tool, context, (change) => {
      assertWanted?.();
      return authors.asAgent(() => tool.operate(change));
    });

  /**
   * Waits until the form's earlier calls and submits have ended, and checks that it is still the same form.
   * @param {Promise<unknown>[]} earlier
   * @param {CallContext} context
   * @param {() => void} assertWanted
   */
  async function waitUntilFree(earlier, { signal, waitForPerson }, assertWanted) {
    const loadsBefore = loads;
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    /** @param {Promise<unknown>} end */
    const waitFor = (end) => Promise.race([end, cancelled, submits.whenStalled()]);
    // The toolkit starts this call beside an earlier one only if that has left the queue to wait for a person.
    if (earlier.length > 0) await waitForPerson(waitFor(Promise.all(earlier)));
    await waitFor(submits.whenEnded());
    assertWanted();
    authors.scan();
    if (loads !== loadsBefore) throw new Error(OTHER_RECORD);
    if (builtIn(tool.form()).closest('[inert]')) throw new Error('The form is behind a dialog or a popup now.');
  }

  /**
   * @param {Record<string, unknown>} input
   * @param {CallContext} context
   * @param {Promise<unknown>[]} earlier
   * @param {(change: ReturnType<typeof authors.begin>) => void} onFill
   * @returns {Promise<unknown>} The answer, or the error that `onSubmit` threw. It rejects if the form refuses the call.
   */
  async function fillAndSubmit(input, context, earlier, onFill) {
    const { signal, commit, waitForPerson } = context;
    const [component, mayAutoSubmit, shown] = [tool.component(), tool.submitsItself(), authors.scan()];
    function assertWanted() {
      signal.throwIfAborted();
      if (!component.isMounted || !tool.form().isConnected) throw new Error(FORM_IS_GONE);
    }
    await waitUntilFree(earlier, context, assertWanted);
    const values = fields.check(input);
    if (mayAutoSubmit) assertOwnValues(values);
    else if (!defaultButtonOf(tool.form())) throw new Error(NO_BUTTON);

    const change = authors.begin(values);
    onFill(change);
    await change.during(() => fields.fill(values, toFillContext(context, assertWanted)));
    assertWanted();
    fields.confirm(values);

    // A fill can change other fields too, such as a total. No prompt has shown those, so a person has to look again.
    const isAsShown =
      !prompted.has(signal) || differences(shown, authors.scan()).every((name) => isWithin(name, values));
    const autoSubmit = mayAutoSubmit && tool.submitsItself() && isAsShown;
    const button = defaultButtonOf(tool.form());
    // A person can still fill in what the agent left out.
    assertValid(tool.form(), button, autoSubmit ? undefined : values);
    if (autoSubmit) assertOwnValues(values, change.call);
    if (autoSubmit && button && !isEnabled(button)) throw new Error("The form's submit button is disabled.");
    if (!autoSubmit && !button) throw new Error(NO_BUTTON);

    wasReplaced = change.wasReplaced;
    const submit = submits.next(signal, () => fields.read());
    if (autoSubmit) submits.request(button);
    else submits.showToPerson(button);
    const { answer, sent } = await (autoSubmit ? submit : waitForPerson(submit));
    const result = await answer.catch((error) =>
      error instanceof Error ? error : new Error(messageOf(error), { cause: error }),
    );
    await commit();
    if (result !== undefined) return result;
    // A page that has cleared or removed its form has accepted it, even if the empty fields are now marked.
    const isAsSent = tool.form().isConnected && differences(sent, fields.read()).length === 0;
    const rejection = isAsSent && findRejection(tool.form());
    return rejection ? refusal(rejection) : NO_ANSWER;
  }

  /**
   * Puts back what the fields held, in those that still hold the call's values.
   * @param {ReturnType<typeof authors.begin>} change
   * @param {CallContext} context
   * @returns {Promise<string[]>} The fields that kept the call's values.
   */
  async function undo(change, context) {
    const changedNames = () => {
      const changed = new Set(differences(change.before, fields.read()));
      return change.ownNames().filter((name) => changed.has(name));
    };
    const names = tool.canUndo() ? change.ownNames() : [];
    if (names.length === 0) return [];
    const fillContext = toFillContext(context);
    await change.during(async () => {
      // A field that can't be restored is named in the answer, which says more than this error would.
      await fields.restore(names, change.before, fillContext).catch(() => {});
      await fillContext.commit();
    });
    return changedNames();
  }

  /**
   * @param {Record<string, unknown>} input
   * @param {CallContext} context
   * @param {Promise<unknown>[]} earlier
   */
  async function run(input, context, earlier) {
    /** @type {ReturnType<typeof authors.begin> | undefined} */
    let change;
    /** @type {any} */
    let outcome;
    try {
      outcome = await fillAndSubmit(input, context, earlier, (begun) => (change = begun));
    } catch (error) {
      outcome = refusal(messageOf(error));
    }
    try {
      if (!(outcome instanceof Error) && !outcome?.isError) return outcome;
      const redact = redactorFor(input);
      const kept = change ? await undo(change, context) : [];
      const note = kept.length > 0 ? ` The call's change of ${quoteAll(kept)} could not be undone.` : '';
      if (!(outcome instanceof Error)) return withText(outcome, (text) => redact(text) + note);
      const message = redact(outcome.message) + note;
      throw message === outcome.message ? outcome : new Error(message);
    } finally {
      change?.end();
    }
  }

  return {
    isBusy,
    submit: submits.submit,
    refuseWaiting: submits.refuseWaiting,
    valuesToShow,

    /** The app has put values of its own in the form. After a submit, that is only its answer to the submit. */
    onLoad() {
      if (!submits.isRunning()) loads++;
      if (wasReplaced?.()) submits.refuseWaiting(OTHER_RECORD);
    },

    /**
     * Says what is wrong with the input. While the form is busy its fields may be disabled, so that has to wait.
     * @param {Record<string, unknown>} input
     */
    findMistake(input) {
      try {
        if (!isBusy()) fields.check(input);
      } catch (error) {
        return redactorFor(input)(messageOf(error));
      }
    },

    /**
     * The values for a prompt. It is called again before the handler, when the form must hold the same record.
     * @param {Record<string, unknown>} input
     * @param {{ signal: AbortSignal }} call
     */
    preview(input, { signal }) {
      authors.scan();
      if ((prompted.get(signal) ?? loads) !== loads) throw new Error(OTHER_RECORD);
      prompted.set(signal, loads);
      return valuesToShow(input);
    },

    /**
     * @param {Record<string, unknown>} input
     * @param {CallContext} context
     */
    handler(input, context) {
      const outcome = run(input, context, [...running]);
      const ended = Promise.allSettled([outcome]).then(() => {
        running.delete(ended);
        tool.onIdle();
      });
      running.add(ended);
      return outcome;
    },
  };
}
