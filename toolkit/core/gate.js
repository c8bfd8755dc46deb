// The confirmation gate: a queue in which calls of mutations wait until a person approves or denies them.
/** @import { ConfirmationGate, PendingCallPrompt, ToolCallOptions, ToolContract, ToolSource } from './types.ts' */
import { createEmitter } from './emitter.js';
import { cancelled, changedWhileWaiting, ToolError, toCallError, unknownTool } from './errors.js';
import { copyJson, sameJson } from './json.js';
import { copyInput, parseInput } from './validate.js';
import { MAX_DELAY_MS } from './waiting.js';

const MAX_WAITING_CALLS = 50;
const DEFAULT_WINDOW_SECONDS = 25;

/** @typedef {'approved' | 'denied' | 'expired' | 'cancelled'} Verdict */

/**
 * @param {ToolSource} source
 * @param {string} name
 */
async function contractOf(source, name) {
  const contract = (await source.list()).find((tool) => tool?.name === name);
  if (!contract) throw unknownTool(name);
  return contract;
}

/**
 * The sentence that the person reads in the prompt. Rejects if the input is invalid.
 * @param {ToolSource} source
 * @param {ToolContract} contract
 * @param {unknown} args
 */
async function summarize(source, contract, args) {
  if (!source.summarize) await parseInput(args, contract);
  return (await source.summarize?.(contract.name, args)) || contract.title || contract.description;
}

/** @returns {ConfirmationGate} */
export function createConfirmationGate() {
  /**
   * Each prompt, with the function that ends its wait.
   * @type {Map<PendingCallPrompt, (verdict: Verdict) => void>}
   */
  const waiting = new Map();
  /** @type {PendingCallPrompt[]} */
  let queue = [];
  let promptCount = 0;
  const { subscribe, emit } = createEmitter();

  function publish() {
    queue = [...waiting.keys()];
    emit();
  }

  /**
   * @param {Omit<PendingCallPrompt, 'createdAt' | 'expiresAt'>} call
   * @param {number} windowMs
   * @param {ToolCallOptions} options
   * @returns {Promise<Verdict>}
   */
  function waitForVerdict(call, windowMs, { signal, onStatus }) {
    const now = Date.now();
    const prompt = {
      ...call,
      createdAt: new Date(now).toISOString(),
      expiresAt: new Date(now + windowMs).toISOString(),
    };
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve('cancelled');
      /** @param {Verdict} verdict */
      function end(verdict) {
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        waiting.delete(prompt);
        // Timers fire late in a sleeping tab, so an approval is also checked against the clock.
        resolve(verdict === 'approved' && Date.now() > now + windowMs ? 'expired' : verdict);
        publish();
      }
      const cancel = () => end('cancelled');
      const timer = setTimeout(() => end('expired'), windowMs);
      signal?.addEventListener('abort', cancel);
      waiting.set(prompt, end);
      onStatus?.('awaiting_approval');
      publish();
    });
  }

  /**
   * @param {ToolSource} source
   * @param {number} seconds
   * @param {Parameters<ToolSource['call']>} call
   */
  async function confirmAndCall(source, seconds, ...[name, input, options = {}]) {
    const contract = await contractOf(source, name);
    if (!contract.mutation) return source.call(name, input, { ...options, isGated: true });

    // The input is copied, so that the caller can't change it after the person has seen it.
    const args = copyInput(input);
    const shown = copyJson(contract);
    const summary = await summarize(source, contract, args);
    if (!(seconds > 0)) throw new Error(`confirmationWindowSeconds must be above 0, not ${seconds}.`);
    if (waiting.size >= MAX_WAITING_CALLS) throw new Error(`${MAX_WAITING_CALLS} calls already wait for approval.`);

    const { callId = `call-${++promptCount}`, signal, onStatus } = options;
    const call = { callId, toolName: name, summary, argsPreview: copyInput(args) };
    const verdict = await waitForVerdict(call, Math.min(seconds * 1000, MAX_DELAY_MS), options);
    if (signal?.aborted) throw cancelled(name, signal);
    if (verdict === 'denied') throw new ToolError(verdict, name, `The user denied the call, so "${name}" did not run.`);
    if (verdict !== 'approved') {
      throw new ToolError(
        verdict,
        name,
        `The request for approval expired after ${seconds} s, so "${name}" did not run.`,
      );
    }
    const current = await contractOf(source, name);
    if (signal?.aborted) throw cancelled(name, signal);
    if (!sameJson(current, shown)) throw changedWhileWaiting(name);
    onStatus?.('running');
    return source.call(name, args, { ...options, isGated: true, isApproved: true });
  }

  /**
   * @param {Verdict} verdict
   * @returns {(callId: string) => void}
   */
  const answerWith = (verdict) => (callId) => {
    const prompt = queue.find((candidate) => candidate.callId === callId);
    if (prompt) waiting.get(prompt)?.(verdict);
  };

  return {
    guard: (source, { confirmationWindowSeconds = DEFAULT_WINDOW_SECONDS } = {}) => ({
      list: () => source.list(),
      subscribe: (listener) => source.subscribe(listener),
      call: (name, input, options) =>
        confirmAndCall(source, confirmationWindowSeconds, name, input, options).catch((thrown) => {
          throw toCallError(name, thrown);
        }),
    }),
    getQueue: () => queue,
    subscribe,
    approve: answerWith('approved'),
    deny: answerWith('denied'),
  };
}
