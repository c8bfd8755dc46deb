// Everything that comes before a handler: the person's approval, the call's turn and the check of its input.
/** @import { Owner } from '../owners.js' */
/** @import { SchemaValidator } from '../types.ts' */
/** @import { createScreen } from './screen.js' */
/** @import { createTurns, Turn } from './turn.js' */
/** @import { Call, CallHost } from './types.ts' */
/** @import { createValidatorStore } from './validators.js' */
import { unknownTool } from '../errors.js';
import { copyJson, sameJson } from '../json.js';
import { changedWhileWaiting, createConsent, describeCall } from './consent.js';
import { followRecipient, movedAway } from './recipient.js';
import { mayWrite } from './turn.js';
import { copyInput, toArguments } from './validate.js';

/** A read has waited long enough by the time that it asks for a commit, which normally takes no time at all. */
const READ_COMMIT_MS = 50;

/**
 * What the calls of one registry share.
 * @typedef {{ screen: ReturnType<typeof createScreen>, newTurn: ReturnType<typeof createTurns>, validators: ReturnType<typeof createValidatorStore> }} Shared
 */

/**
 * A call whose input is valid for the tool as it is at this moment.
 * @typedef {object} ValidCall
 * @property {Owner} owner
 * @property {unknown} args What the handler gets.
 * @property {Record<string, unknown>} json The repaired input, before the schema's defaults and transforms.
 * @property {SchemaValidator | undefined} outputValidator
 */

/**
 * What the admission needs of the call that it admits.
 * @typedef {object} RunningCall
 * @property {AbortSignal} signal Aborts on a cancellation or a timeout.
 * @property {Turn} turn
 * @property {() => void} showAsRunning A call in line counts too, so that a spinner doesn't flicker between calls.
 * @property {(owner: Owner) => void} startTimeout
 * @property {() => void} stopTimeout
 * @property {(cause: unknown) => void} reportThrow
 */

/**
 * @param {Call} call
 * @param {RunningCall} running
 * @param {CallHost} host
 * @param {Shared} shared
 */
export function createAdmission({ name, input, options, sentTo }, running, host, { screen, validators: store }) {
  const { signal, turn } = running;
  const { consent: rule, approval } = options;
  const recipient = followRecipient(name, sentTo, host.owners);
  /**
   * Created only when the call first needs a prompt.
   * @type {ReturnType<typeof createConsent> | undefined}
   */
  let consent;

  /** @param {Owner} owner */
  const needsConsent = (owner) => Boolean(rule && (rule.isNeeded ? rule.isNeeded(owner) : owner.contract.mutation));
  const catchUp = () => screen.catchUp(sentTo.some(mayWrite) ? undefined : READ_COMMIT_MS);

  /**
   * It takes a callback, because between a promise and its `await` another call could change the page.
   * @param {Record<string, unknown>} given
   * @param {(call: ValidCall) => unknown} proceed
   * @returns {Promise<unknown>}
   */
  async function validateThen(given, proceed) {
    if (screen.hasWriters()) await catchUp();
    const validated = { ...(recipient.find() ?? (await recipient.wait(signal))) };
    const validators = store.get(validated) ?? (await store.load(validated));
    signal.throwIfAborted();
    running.startTimeout(validated);
    // The app's summary gets these arguments too, and must not be able to change those of the next prompt.
    const sent = needsConsent(validated) ? copyJson(given) : given;
    let validation;
    try {
      validation = validators.input.validate(sent);
      if ('then' in validation) validation = await validation;
    } catch (cause) {
      running.reportThrow(cause);
      throw cause;
    }
    const args = toArguments(name, validation);
    if (screen.hasWriters()) await catchUp();
    if (approval) await approval.confirm();

    signal.throwIfAborted();
    const owner = recipient.find();
    // Other calls may have written meanwhile, and a handler must never get input that fits only an older schema.
    if (!owner || !sameJson(owner.contract.inputSchema, validated.contract.inputSchema)) {
      running.stopTimeout();
      return validateThen(given, proceed);
    }
    // Whoever sent the call, or let it through, took the tool for one that needs no approval.
    if (owner.contract.mutation && !recipient.getFirst()?.contract.mutation) throw changedWhileWaiting(name);
    if (approval && Number(owner.component.since) > approval.sentAt) throw movedAway(name);
    const json = (!validation.issues && validation.repaired) || sent;
    return proceed({ owner, args, json, outputValidator: validators.output });
  }

  /**
   * Asks the person unless they have approved exactly this, or needn't. Returns a promise only if it asks.
   * @param {ValidCall} call
   */
  function askIfNeeded({ owner, args, json }) {
    if (!rule || !(needsConsent(owner) || consent?.isGiven())) return;
    consent ??= createConsent(name, rule, options);
    const shown = describeCall(owner, args, json, signal);
    if (consent.covers(shown)) return;
    // A call that waits for a person holds nobody up. Once approved, it goes to the end of its line.
    running.stopTimeout();
    turn.leave();
    return consent.ask(shown);
  }

  return {
    isApproved: () => Boolean(approval || consent?.isGiven()),

    /**
     * Calls `run` when the handler may start. Rejects with the reason if it never may.
     * @param {(call: ValidCall, wasBusy: boolean) => void} run
     */
    async admit(run) {
      const given = copyInput(input);
      const owner = sentTo.at(-1);
      if (!owner) throw unknownTool(name);
      const loaded = store.loadInOrder(owner);
      if (needsConsent(owner)) {
        await turn.waitForEarlierWrites(loaded);
        await validateThen(given, askIfNeeded);
        running.stopTimeout();
      }

      /** @returns {Promise<unknown>} */
      const takeTurn = async () => {
        signal.throwIfAborted();
        const wait = turn.take(owner, loaded);
        if (turn.hasCompany()) running.showAsRunning();
        await wait;
        // Every kind of call takes this `await`, or one that skipped it would overtake a write that was sent before it.
        const wasBusy = await (turn.isWriteInLine() && screen.isBusy());
        // The summary is made again now, because the calls in front may have changed what this one would do.
        return validateThen(given, (call) => askIfNeeded(call)?.then(takeTurn) ?? run(call, wasBusy));
      };
      await takeTurn();
    },
  };
}
