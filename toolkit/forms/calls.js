// An agent's calls of one form: fill it in, have it submitted, and answer with the outcome.
// A call that is refused or cancelled undoes its fill.
/** @import { CallContext } from '../core/types.ts' */
/** @import { Authors, CallChanges, Fields, FilledCall, FormTool } from './types.ts' */
import { builtIn } from '../../shim/dom.js';
import { messageOf } from '../core/errors.js';
import { redirectOf } from '../core/redirect.js';
import { Refusal } from '../core/refusal.js';
import { createFillContext } from './fill-context.js';
import { findOutcome, messagesOf } from './outcome.js';
import {
  assertNoneForeign,
  describeDifferences,
  quoteAll,
  RefusalWithoutUndo,
  refusal,
  withNote,
  withText,
} from './problems.js';
import { hiddenFieldsOf, maskFormSecrets, omitHidden, redact, secretsIn } from './secret-values.js';
import { createSender, NO_BUTTON, OTHER_RECORD } from './sending.js';
import { createSubmits, defaultButtonOf } from './submits.js';
import { differences } from './values.js';

/**
 * What is known of one call so far.
 * @typedef {object} Call
 * @property {Record<string, unknown>} input
 * @property {CallContext} context
 * @property {CallChanges} [changes] Set when its fill begins.
 * @property {string[]} secrets Those that the form held when it was submitted, which a reset may have cleared since.
 * @property {string} note Names what the form sent in place of the call's values.
 */

/**
 * @param {FormTool} tool
 * @param {Fields} fields
 * @param {Authors} authors
 */
export function createCalls(tool, fields, authors) {
  const submits = createSubmits(tool, () => authors.scan());
  const sender = createSender(tool, fields, authors, submits);
  /**
   * For each call that a person was asked about, how many records the app had loaded by then.
   * @type {WeakMap<AbortSignal, number>}
   */
  const prompted = new WeakMap();
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let loads = 0;

  const isBusy = () => authors.isFilling() || submits.isRunning();

  /** @param {Record<string, unknown>} input */
  const secretsWith = (input) => secretsIn(tool.form(), [input, fields.preview(new Map())]);

  /** @param {Call} call */
  const secretsOf = (call) => [...call.secrets, ...secretsWith(call.input)];

  /**
   * What the form would send after this input, with its secrets masked.
   * @param {Record<string, unknown>} input
   */
  function previewOf(input) {
    try {
      // The input can't be checked while another call fills or submits the form.
      const sent = isBusy() ? new Map(Object.entries(input)) : fields.check(input);
      if (tool.submitsItself() && running.size === 0 && !isBusy()) assertNoneForeign(authors.foreignNames(sent));
      return { sent, values: maskFormSecrets(tool.form(), fields.preview(sent)) };
    } catch (error) {
      throw new Refusal(redact(messageOf(error), secretsWith(input)));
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
    if (loads !== loadsBefore) throw new Refusal(OTHER_RECORD);
    const form = tool.form();
    if (form && builtIn(form).closest('[inert]')) throw new Refusal('The form is behind a dialog or a popup now.');
  }

  /**
   * @param {Call} call
   * @param {Promise<unknown>[]} earlier
   * @returns {Promise<FilledCall>}
   */
  async function fill(call, earlier) {
    const { input, context } = call;
    const [component, mayAutoSubmit, shown] = [tool.component(), tool.submitsItself(), authors.scan()];
    function assertWanted() {
      context.signal.throwIfAborted();
      if (!component.isMounted || tool.form()?.isConnected === false) throw new Refusal(tool.whyGone());
    }
    await waitUntilFree(earlier, context, assertWanted);
    const values = fields.check(input);
    const form = tool.form();
    if (mayAutoSubmit) assertNoneForeign(authors.foreignNames(values));
    else if (!form || !defaultButtonOf(form)) throw new Refusal(NO_BUTTON);

    const changes = authors.begin(values);
    const fillContext = toFillContext(context, assertWanted);
    call.changes = changes;
    await changes.during(() => fields.fill(values, fillContext));
    assertWanted();

    return {
      ...{ values, changes, context, mayAutoSubmit, assertWanted },
      approved: prompted.has(context.signal) ? shown : undefined,
      commit: fillContext.commit,
      redact: (text) => redact(text, secretsOf(call)),
      start({ run, wasPrevented }) {
        const before = { values: authors.scan(), messages: messagesOf(tool.form()) };
        call.secrets = secretsWith(input);
        const changed = fields.compare(values).filter(({ name }) => !authors.isByPerson(name));
        call.note = redact(describeDifferences(changed), call.secrets);
        const number = submits.count() + 1;
        const wasFollowed = () => submits.count() > number;
        const answer = new Promise((resolve) => resolve(run(context.signal)));
        return { ...before, wasPrevented, wasFollowed, answer };
      },
    };
  }

  /**
   * Puts back what the fields held, in those that still hold the call's values.
   * @param {Call} call
   * @returns {Promise<string>} Names the fields that kept the call's values, if any did.
   */
  async function undo({ changes, context }) {
    const names = changes && tool.canUndo() ? changes.ownNames() : [];
    if (!changes || names.length === 0) return '';
    const fillContext = toFillContext(context);
    await changes.during(async () => {
      // A field that can't be restored is named in the answer, which says more than this error would.
      await fields.restore(names, changes.before, fillContext).catch(() => {});
      await fillContext.commit();
    });
    const changed = new Set(differences(changes.before, fields.read()));
    const kept = changes.ownNames().filter((name) => changed.has(name));
    return kept.length > 0 ? `The call's change of ${quoteAll(kept)} could not be undone.` : '';
  }

  /**
   * Undoes a call that has failed, and gives its answer. An error of the app's is thrown on, for `describeError`.
   * @param {Call} call
   * @param {any} failure What was thrown, or a result that says `isError`.
   * @param {boolean} wasThrown
   */
  async function fail(call, failure, wasThrown) {
    const secrets = secretsOf(call);
    const notes = [call.note, failure instanceof RefusalWithoutUndo ? '' : await undo(call)].filter(Boolean);
    /** @param {string} text */
    const reword = (text) => redact([text, ...notes].join(' '), secrets);
    if (!wasThrown) return withText(failure, reword);
    if (failure instanceof Refusal) return refusal(reword(failure.message));
    throw secrets.length + notes.length > 0 ? new Refusal(reword, { cause: failure }) : failure;
  }

  /**
   * @param {Call} call
   * @param {Promise<unknown>[]} earlier
   */
  async function run(call, earlier) {
    const { context } = call;
    /** @type {any} */
    let answer;
    try {
      const filled = await fill(call, earlier);
      const submit = await (tool.form() ? sender.sendForm(filled) : sender.sendWithoutForm(filled));
      answer = await submit.answer.finally(context.commit);
      if (answer instanceof Error) throw answer;
      if (answer === undefined) answer = await findOutcome(submit, tool, fields, context, filled.redact);
    } catch (thrown) {
      // A redirect ends a Server Action that has run, so there is nothing to undo.
      if (redirectOf(thrown) !== undefined) throw thrown;
      return fail(call, thrown, true);
    }
    return answer?.isError ? fail(call, answer, false) : withNote(answer, call.note);
  }

  return {
    isBusy,
    submit: submits.submit,
    refuseWaiting: submits.refuseWaiting,

    /** @param {Record<string, unknown>} input */
    valuesToSend: (input) => previewOf(input).values,

    /** The app has put values of its own in the form. After a submit, that is only its answer to the submit. */
    onLoad() {
      if (!submits.isRunning()) loads++;
      sender.onLoad();
    },

    /**
     * Says what is wrong with the input. While the form is busy its fields may be disabled, so that has to wait.
     * @param {Record<string, unknown>} input
     */
    findMistake(input) {
      try {
        if (!isBusy()) fields.check(input);
      } catch (error) {
        return redact(messageOf(error), secretsWith(input));
      }
    },

    /**
     * The values for a prompt. It is called again before the handler, when the form must hold the same record.
     * @param {Record<string, unknown>} input
     * @param {{ signal: AbortSignal }} call
     */
    preview(input, { signal }) {
      authors.scan();
      if ((prompted.get(signal) ?? loads) !== loads) throw new Refusal(OTHER_RECORD);
      prompted.set(signal, loads);
      const { values, sent } = previewOf(input);
      return omitHidden(tool.form(), values, sent);
    },

    /** An approval covers these too, though no prompt shows them. */
    hiddenState: () => hiddenFieldsOf(tool.form()).map(({ name, value }) => [name, value]),

    /**
     * @param {Record<string, unknown>} input
     * @param {CallContext} context
     */
    handler(input, context) {
      /** @type {Call} */
      const call = { input, context, secrets: [], note: '' };
      const outcome = run(call, [...running]).finally(() => call.changes?.end?.());
      const ended = Promise.allSettled([outcome]).then(() => {
        running.delete(ended);
        tool.onIdle();
      });
      running.add(ended);
      return outcome;
    },
  };
}
