// Asks a person about a call, and makes sure that what they approved is what runs.
/** @import { Owner } from '../owners.js' */
/** @import { ConsentRule, ToolCallOptions, ToolContract, ToolSource, Verdict } from '../types.ts' */
import { cancelled, ToolError, toCallError, unknownTool } from '../errors.js';
import { copyJson, sameJson } from '../json.js';
import { MAX_DELAY_MS, nextMoment } from '../waiting.js';
import { copyInput, readInput } from './validate.js';

const MAX_WAITING_CALLS = 50;
const DEFAULT_WINDOW_SECONDS = 25;
/** A summary that is different every time, as one with the time in it is, must not be asked about for ever. */
const MAX_PROMPTS = 3;

/**
 * All that an approval covers.
 * @typedef {{ contract: ToolContract, summary: string, argsPreview: Record<string, unknown> }} Shown
 */

/** @param {string} name */
export const changedWhileWaiting = (name) =>
  new ToolError('failed', name, `"${name}" changed while it waited, so it did not run. List the tools again.`);

/** @param {string} name */
const summaryChanged = (name) =>
  new ToolError('failed', name, `"${name}" did not run, because what it would do changed after it was approved.`);

/** @param {string} name */
const nobodyToAsk = (name) =>
  new ToolError(
    'failed',
    name,
    `"${name}" did not run: it needs a person's approval, and this page has no dialog to ask in. For the page's ` +
      'developer: render <WebMCPProvider> or <ConfirmationDialog>, or show the prompts with gate.subscribe().',
  );

/**
 * @param {ToolContract} contract
 * @param {unknown} summary
 * @param {Record<string, unknown>} values
 * @returns {Shown}
 */
function toShown(contract, summary, values) {
  // A promise or an element would read "[object Object]" whatever it held, and so could never be seen to change.
  if (summary && typeof summary === 'object')
    throw new Error(`The confirmationSummary of "${contract.name}" must return text.`);
  return {
    contract,
    summary: String(summary || contract.title || contract.description),
    argsPreview: copyJson(values),
  };
}

/**
 * What a person would be shown of this call now.
 * @param {Owner} owner
 * @param {unknown} args What the handler would get.
 * @param {Record<string, unknown>} json The same before the schema's defaults and transforms.
 * @param {AbortSignal} signal The handler's, by which a form knows the call again.
 */
export const describeCall = ({ spec, contract }, args, json, signal) =>
  toShown(contract, spec.confirmationSummary?.(args), spec.preview?.(args, { signal }) ?? json);

/**
 * Keeps one call's prompts.
 * @param {string} name
 * @param {ConsentRule} rule
 * @param {ToolCallOptions} options
 */
export function createConsent(name, { prompts, seconds = DEFAULT_WINDOW_SECONDS }, options) {
  const { signal, callId = `call-${nextMoment()}`, onStatus, onApproved } = options;
  /** @type {Shown | undefined} */
  let approved;
  let promptCount = 0;

  /**
   * @param {Shown} shown
   * @param {string | undefined} previousSummary
   * @returns {Promise<Verdict>}
   */
  async function waitForVerdict({ summary, argsPreview }, previousSummary) {
    const now = Date.now();
    const windowMs = Math.min(seconds * 1000, MAX_DELAY_MS);
    const prompt = {
      // Each prompt has an id of its own, so that a second click on the first can't answer the next.
      callId: promptCount > 1 ? `${callId}/${promptCount}` : callId,
      toolName: name,
      summary,
      argsPreview: copyJson(argsPreview),
      ...(previousSummary && { previousSummary }),
      createdAt: new Date(now).toISOString(),
      expiresAt: new Date(now + windowMs).toISOString(),
    };
    /** @type {(verdict: Verdict) => void} */
    let answer = () => {};
    /** @type {Promise<Verdict>} */
    const verdict = new Promise((resolve) => {
      // Timers fire late in a sleeping tab, so an approval is also checked against the clock.
      answer = (given) => resolve(given === 'approved' && Date.now() > now + windowMs ? 'expired' : given);
    });
    const cancel = () => answer('cancelled');
    const timer = setTimeout(answer, windowMs, 'expired');
    signal?.addEventListener('abort', cancel);
    onStatus?.('awaiting_approval');
    const close = prompts.open(prompt, answer);
    await verdict;
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    close();
    return verdict;
  }

  return {
    isGiven: () => Boolean(approved),

    /**
     * Whether the person has approved exactly this. Throws if the tool itself is no longer the one that they saw.
     * @param {Shown} shown
     */
    covers(shown) {
      if (approved && !sameJson(shown.contract, approved.contract)) throw changedWhileWaiting(name);
      return sameJson(shown, approved);
    },

    /**
     * Resolves once the person approves, and rejects with the reason if they don't.
     * @param {Shown} shown
     */
    async ask(shown) {
      const previousSummary = approved?.summary;
      approved = undefined;
      if (++promptCount > MAX_PROMPTS) throw summaryChanged(name);
      if (!(seconds > 0)) throw new Error(`confirmationWindowSeconds must be above 0, not ${seconds}.`);
      if (!prompts.canShow()) throw nobodyToAsk(name);
      if (prompts.getQueue().length >= MAX_WAITING_CALLS) {
        throw new Error(`${MAX_WAITING_CALLS} calls already wait for approval.`);
      }
      const verdict = signal?.aborted ? 'cancelled' : await waitForVerdict(shown, previousSummary);
      if (verdict === 'approved') {
        approved = shown;
        await onApproved?.();
      }
      if (signal?.aborted) throw cancelled(name, signal);
      if (verdict === 'approved') return;
      if (verdict instanceof Error) {
        throw new ToolError('failed', name, `${verdict.message}, so "${name}" did not run. Try again.`, verdict.cause);
      }
      const why =
        verdict === 'denied' ? 'The user denied the call' : `The request for approval expired after ${seconds} s`;
      throw new ToolError(verdict, name, `${why}, so "${name}" did not run.`);
    },
  };
}

/**
 * Puts a call to a source that is no registry behind a gate.
 * @param {ToolSource} source
 * @param {string} name
 * @param {unknown} input
 * @param {ToolCallOptions} options
 * @param {ConsentRule} rule
 * @param {number} sentAt
 */
export async function askAndCall(source, name, input, options, rule, sentAt) {
  async function findContract() {
    const contract = (await source.list()).find((tool) => tool?.name === name);
    if (!contract) throw unknownTool(name);
    return contract;
  }

  try {
    if (!(await findContract()).mutation) return await source.call(name, input, { ...options, approval: null });
    // The input is copied, so that the caller can't change it after the person has seen it.
    let args = copyInput(input);
    const describe = async () => {
      const contract = copyJson(await findContract());
      const summary = await source.summarize?.(name, args);
      // A source that can summarize has judged the input itself, perhaps by rules that its contract can't express.
      const read = await readInput(args, contract).catch((error) => (source.summarize ? null : Promise.reject(error)));
      args = read?.json ?? args;
      return toShown(contract, summary, args);
    };
    const consent = createConsent(name, rule, options);
    for (let shown = await describe(); !consent.covers(shown); shown = await describe()) await consent.ask(shown);
    if (options.signal?.aborted) throw cancelled(name, options.signal);
    options.onStatus?.('running');
    const confirm = async () => {
      if (!consent.covers(await describe())) throw summaryChanged(name);
    };
    return await source.call(name, args, { ...options, approval: { sentAt, confirm } });
  } catch (thrown) {
    throw toCallError(name, thrown);
  }
}
