// An agent's calls of one form: fill it in, have it submitted, and answer with the outcome.
// A call that is refused or cancelled undoes its fill.
/** @import { CallContext } from '../core/types.ts' */
/** @import { FilledCall } from './sending.js' */
/** @import { Fields, FormTool } from './types.ts' */
import { builtIn } from '../../shim/dom.js';
import { messageOf } from '../core/errors.js';
import { redirectOf, rewordRedirect } from '../core/redirect.js';
import { Refusal } from '../core/refusal.js';
import { trackAuthors } from './authors.js';
import { createFillContext } from './fill-context.js';
import { followSubmit } from './outcome.js';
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
import { NO_BUTTON, OTHER_RECORD, send } from './sending.js';
import { createSubmits, defaultButtonOf } from './submits.js';
import { differences } from './values.js';

const BEHIND_DIALOG = 'The form is behind a dialog or a popup now.';

/**
 * @param {FormTool} tool
 * @param {Fields} fields
 */
export function createCalls(tool, fields) {
  const authors = trackAuthors(tool, fields, onLoad);
  const submits = createSubmits(tool, authors.scan);
  /**
   * For each call that a person was asked about, how many records the app had loaded by then.
   * @type {WeakMap<AbortSignal, number>}
   */
  const prompted = new WeakMap();
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let loads = 0;

  /** The app has put values of its own in the form. After a submit, that is only its answer to the submit. */
  function onLoad() {
    if (!submits.isRunning()) loads++;
    submits.onLoad();
  }

  const isBusy = () => authors.isFilling() || submits.isRunning();

  /** @param {Record<string, unknown>} input */
  const secretsWith = (input) => secretsIn(tool.form, [input, fields.preview(new Map())]);

  /**
   * The input by field. Throws at its first mistake, unless the form is busy, when its fields may be disabled.
   * @param {Record<string, unknown>} input
   */
  function check(input) {
    try {
      return isBusy() ? new Map(Object.entries(input)) : fields.check(input);
    } catch (error) {
      throw new Refusal(redact(messageOf(error), secretsWith(input)));
    }
  }

  /**
   * What the form would send after this input, with its secrets masked.
   * @param {Record<string, unknown>} input
   */
  function valuesToSend(input, sent = check(input)) {
    if (tool.submitsItself() && running.size === 0 && !isBusy()) assertNoneForeign(authors.foreignNames(sent));
    return maskFormSecrets(tool.form, fields.preview(sent));
  }

  /**
   * Waits until the form's earlier calls and submits have ended, and checks that it is still the same form.
   * @param {CallContext} context
   * @param {() => void} assertWanted
   */
  async function waitUntilFree({ signal, waitForPerson }, assertWanted) {
    const loadsBefore = loads;
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    /** @param {Promise<unknown>} end */
    const waitFor = (end) => Promise.race([end, cancelled, submits.whenStalled()]);
    // The toolkit starts this call beside an earlier one only if that has left the queue to wait for a person.
    if (running.size > 0) await waitForPerson(waitFor(Promise.all(running)));
    await waitFor(submits.whenEnded());
    assertWanted();
    authors.scan();
    if (loads !== loadsBefore) throw new Refusal(OTHER_RECORD);
    if (tool.form && builtIn(tool.form).closest('[inert]')) throw new Refusal(BEHIND_DIALOG);
  }

  /**
   * Puts back what the fields held, in those that still hold the call's values. Names any that kept them.
   * @param {FilledCall['changes']} changes
   * @param {CallContext} context
   */
  async function undo(changes, context) {
    const names = tool.canUndo() ? changes.ownNames() : [];
    if (names.length === 0) return '';
    const fillContext = createFillContext(tool, context);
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
   * @param {Record<string, unknown>} input
   * @param {CallContext} context
   */
  async function run(input, context) {
    const [component, mayAutoSubmit, shown] = [tool.component, tool.submitsItself(), authors.scan()];
    /** @type {FilledCall['changes'] | undefined} */
    let changes;
    /** @type {string[]} Those that the form held when it was submitted, which a reset may have cleared since. */
    let submittedSecrets = [];
    const secretsNow = () => [...submittedSecrets, ...secretsWith(input)];
    const redactNow = (/** @type {string} */ text) => redact(text, secretsNow());
    /** Names what the form sent in place of the call's values. */
    let note = '';

    function assertWanted() {
      context.signal.throwIfAborted();
      if (!component.isMounted || tool.form?.isConnected === false) throw new Refusal(tool.whyGone());
    }

    /** @returns {Promise<any>} */
    async function fillAndSend() {
      await waitUntilFree(context, assertWanted);
      const values = fields.check(input);
      if (mayAutoSubmit) assertNoneForeign(authors.foreignNames(values));
      else if (!defaultButtonOf(tool.form)) throw new Refusal(NO_BUTTON);

      const fillContext = createFillContext(tool, context, assertWanted);
      changes = authors.begin(values);
      await changes.during(() => fields.fill(values, fillContext));
      assertWanted();

      /** @type {FilledCall} */
      const call = {
        ...{ tool, fields, authors, submits, context, values, changes, mayAutoSubmit, assertWanted },
        approved: prompted.has(context.signal) ? shown : undefined,
        commit: fillContext.commit,
        redact: redactNow,
      };
      const findAnswer = await send(call, () => {
        const finish = followSubmit(call);
        submittedSecrets = secretsWith(input);
        note = redactNow(describeDifferences(fields.compare(values).filter(({ name }) => !authors.isByPerson(name))));
        return finish;
      });
      return findAnswer();
    }

    /**
     * Undoes the call, and gives its answer. An error of the app's is thrown on, for `describeError`.
     * @param {any} failure What was thrown, or a result that says `isError`.
     */
    async function fail(failure, wasThrown = true) {
      // A redirect ends a Server Action that has run, so there is nothing to undo.
      if (redirectOf(failure) !== undefined) throw rewordRedirect(failure, redactNow, note);
      const secrets = secretsNow();
      const undone = changes && !(failure instanceof RefusalWithoutUndo) && (await undo(changes, context));
      const notes = [note, undone].filter(Boolean);
      const reword = (/** @type {string} */ text) => redact([text, ...notes].join(' '), secrets);
      if (!wasThrown) return withText(failure, reword);
      if (failure instanceof Refusal) return refusal(reword(failure.message));
      throw secrets.length + notes.length > 0 ? new Refusal(reword, { cause: failure }) : failure;
    }

    return fillAndSend()
      .then((answer) => (answer?.isError ? fail(answer, false) : withNote(answer, note)), fail)
      .finally(() => changes?.end());
  }

  return {
    authors,
    submits,
    isBusy,
    check,
    valuesToSend,

    /**
     * The values for a prompt. It is called again before the handler, when the form must hold the same record.
     * @param {Record<string, unknown>} input
     * @param {{ signal: AbortSignal }} call
     */
    preview(input, { signal }) {
      authors.scan();
      if ((prompted.get(signal) ?? loads) !== loads) throw new Refusal(OTHER_RECORD);
      prompted.set(signal, loads);
      const sent = check(input);
      return omitHidden(tool.form, valuesToSend(input, sent), sent);
    },

    /** An approval covers these too, though no prompt shows them. */
    hiddenState: () => hiddenFieldsOf(tool.form).map(({ name, value }) => [name, value]),

    /** @type {typeof run} */
    handler(input, context) {
      const outcome = run(input, context);
      const ended = Promise.allSettled([outcome]).then(() => {
        running.delete(ended);
        tool.onIdle();
      });
      running.add(ended);
      return outcome;
    },
  };
}
