// Asks a person about a call, and remembers what they approved. The toolkit's tools and other code's share it.
/** @import { ConsentRule, ToolCallOptions, ToolContract, Verdict } from '../types.ts' */
/** @import { Consent, Shown } from './types.ts' */
import { maskSecrets } from '../../../common/mask-secrets.js';
import { cancelled, ToolError } from '../errors.js';
import { isObject, isRecord, sameJson } from '../json.js';
import { LOADING_MS, PROMPT_SECONDS } from '../limits.js';
import { failAfter, MAX_DELAY_MS, nextMoment } from '../waiting.js';
import { loadDialog } from './downloads.js';
import { changedWhileWaiting } from './owner.js';

const MAX_WAITING_CALLS = 50;
/** A summary that is different every time, as one with the time in it is, must not be asked about for ever. */
const MAX_PROMPTS = 3;

/** @param {string} name */
export const summaryChanged = (name) =>
  new ToolError('failed', name, `"${name}" did not run, because what it would do changed after it was approved.`);

/** @param {string} name */
const nobodyToAsk = (name) =>
  new ToolError(
    'failed',
    name,
    `"${name}" did not run: it needs a person's approval, and this page has no dialog to ask in. For the page's ` +
      'developer: render <WebMCPProvider> or <ConfirmationDialog>, or show the prompts with gate.subscribe().',
  );

/** @param {number} waiting */
export function assertRoomForPrompt(waiting) {
  if (waiting >= MAX_WAITING_CALLS) throw new Error(`${MAX_WAITING_CALLS} calls already wait for approval.`);
}

/** @type {(name: string, summary: unknown) => Promise<unknown>} */
export const waitForSummary = (name, summary) =>
  failAfter(summary, LOADING_MS, `"${name}" did not run, because its confirmationSummary took more than 10 s.`);

/**
 * A schema's transform can give values that JSON would drop, empty or refuse.
 * @param {any} value
 * @param {unknown} sent The part of the input that stood in its place.
 */
function keepVisible(value, sent) {
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  const isText = typeof value === 'bigint' || value instanceof RegExp || value instanceof URLSearchParams;
  if (isText || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  // A file, or a class with private fields, has nothing to list.
  const className = isRecord(value) && Object.keys(value).length === 0 && value.constructor?.name;
  return className && className !== 'Object' ? { [className]: sent ?? null } : value;
}

/**
 * @param {unknown} args
 * @param {unknown} input What they were parsed from.
 */
function toVisibleJson(args, input) {
  const root = { value: args };
  /** @type {Map<unknown, any>} */
  const sentFor = new Map([[root, { value: input }]]);
  const json = JSON.stringify(root, function (key, value) {
    const sent = sentFor.get(this)?.[key];
    if (value !== root && isObject(value)) sentFor.set(value, sent);
    return keepVisible(value, sent);
  });
  return JSON.parse(json).value;
}

/**
 * @param {ToolContract} contract
 * @param {unknown} summary
 * @param {unknown} args
 * @param {{ input?: unknown, hidden?: unknown }} [more]
 * @returns {Shown}
 */
export function toShown(contract, summary, args = {}, { input, hidden } = {}) {
  // An element would read "[object Object]" whatever it held, and so could never be seen to change.
  if (summary && typeof summary === 'object') {
    throw new Error(`The confirmationSummary of "${contract.name}" must return text.`);
  }
  const value = toVisibleJson(args, input);
  return {
    contract,
    summary: String(summary || contract.title || contract.description),
    values: isRecord(value) ? value : { value },
    hidden: JSON.stringify(hidden),
  };
}

/**
 * Keeps one call's prompts.
 * @param {string} name
 * @param {ConsentRule} rule
 * @param {ToolCallOptions & { onOpen?(): void, onRefused?(verdict: 'denied' | 'expired'): void }} options
 * @returns {Consent}
 */
export function createConsent(name, { prompts, seconds = PROMPT_SECONDS }, options) {
  const { signal, callId = `call-${nextMoment()}` } = options;
  const windowMs = Math.min(seconds * 1000, MAX_DELAY_MS);
  /** @type {Shown | undefined} */
  let approved;
  let promptCount = 0;

  /**
   * @param {Shown} shown
   * @param {string | undefined} previousSummary
   * @returns {Promise<Verdict>}
   */
  function waitForVerdict({ summary, values }, previousSummary) {
    const now = Date.now();
    const prompt = {
      // Each prompt has an id of its own, so that a second click on the first can't answer the next.
      callId: promptCount > 1 ? `${callId}/${promptCount}` : callId,
      toolName: name,
      summary,
      argsPreview: maskSecrets(values),
      ...(previousSummary && { previousSummary }),
      createdAt: new Date(now).toISOString(),
      expiresAt: new Date(now + windowMs).toISOString(),
    };
    return new Promise((resolve) => {
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let timer;
      const wasBehindAnother = prompts.getQueue().length > 0;
      const cancel = () => answer('cancelled');

      /** @param {Verdict} given */
      function answer(given) {
        // Timers fire late in a sleeping tab, so an approval is also checked against the clock.
        const isLate = timer !== undefined && Date.now() > Date.parse(prompt.expiresAt);
        const verdict = given === 'approved' && isLate ? 'expired' : given;
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        if (verdict === 'denied' || verdict === 'expired') options.onRefused?.(verdict);
        resolve(verdict);
        prompts.close(prompt);
      }

      // A dialog shows the oldest prompt, so the time of one behind it starts only when that has been answered.
      function startClock() {
        if (timer !== undefined) return;
        if (wasBehindAnother) prompt.expiresAt = new Date(Date.now() + windowMs).toISOString();
        timer = setTimeout(answer, windowMs, 'expired');
      }

      signal?.addEventListener('abort', cancel);
      options.onOpen?.();
      options.onStatus?.('awaiting_approval');
      if (!signal?.aborted) prompts.open(prompt, { answer, startClock });
    });
  }

  return {
    isGiven: () => Boolean(approved),

    covers(shown) {
      if (approved && !sameJson(shown.contract, approved.contract)) throw changedWhileWaiting(name);
      if (approved && shown.hidden !== approved.hidden) throw summaryChanged(name);
      return Boolean(approved && shown.summary === approved.summary && sameJson(shown.values, approved.values));
    },

    async ask(shown) {
      const previousSummary = approved?.summary;
      approved = undefined;
      if (++promptCount > MAX_PROMPTS) throw summaryChanged(name);
      if (!(seconds > 0)) throw new Error(`confirmationWindowSeconds must be above 0, not ${seconds}.`);
      await loadDialog(prompts, name);
      if (!prompts.canShow()) throw nobodyToAsk(name);
      assertRoomForPrompt(prompts.getQueue().length);
      const verdict = signal?.aborted ? 'cancelled' : await waitForVerdict(shown, previousSummary);
      if (verdict === 'approved') {
        approved = shown;
        await options.onApproved?.();
      }
      if (signal?.aborted) throw cancelled(name, signal);
      if (verdict === 'approved') return;
      const why =
        verdict === 'denied' ? 'The user denied the call' : `The request for approval expired after ${seconds} s`;
      throw new ToolError(verdict, name, `${why}, so "${name}" did not run.`);
    },
  };
}
