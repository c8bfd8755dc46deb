// The step of a call that decides whether the person must be asked, and what they are shown.
/** @import { Owner } from '../owners.js' */
/** @import { ConsentRule } from '../types.ts' */
/** @import { Call } from './types.ts' */
import { sameJson } from '../json.js';
import { catchUp } from './commits.js';
import { assertRoomForPrompt, createConsent, toShown, waitForSummary } from './consent.js';
import { failedInApp } from './handler.js';
import { changedWhileWaiting } from './owner.js';
import { failCallsBehind, setPhase } from './queues.js';

const MAX_LOOKUPS = 4;

/** @type {(rule: ConsentRule, owner: Owner) => boolean} */
const isNeeded = (rule, owner) => Boolean(rule.isNeeded ? rule.isNeeded(owner) : owner.contract.mutation);

/**
 * Counts a call that may need a prompt from its arrival, so that the person sees how many are waiting.
 * @param {Call} call
 */
export function expectPrompt(call) {
  const rule = call.options.consent;
  if (!rule || !isNeeded(rule, call.owner)) return false;
  // A function may yet say that the call needs no prompt.
  if (typeof call.owner.spec.mutation !== 'function') assertRoomForPrompt(rule.prompts.count());
  call.stopCounting = rule.prompts.expect();
  return true;
}

/**
 * Calls one of the spec's own functions with the arguments that the handler will get.
 * @template Value
 * @param {Call} call
 * @param {((args: unknown, context: { signal: AbortSignal }) => Value) | undefined} read
 */
function readFromApp(call, read) {
  try {
    return read?.call(call.owner.spec, call.parsed?.args, { signal: call.signal });
  } catch (thrown) {
    throw failedInApp(call, thrown);
  }
}

/**
 * @param {Call} call
 * @param {ConsentRule} rule
 */
function needsApproval(call, rule) {
  const { owner } = call;
  const { mutation } = owner.spec;
  // Once a person has been asked, their approval must cover what runs.
  if (call.consent) return true;
  if (!isNeeded(rule, owner)) return false;
  const isExempt = typeof mutation === 'function' && readFromApp(call, mutation) === false;
  return !isExempt || isNeeded(rule, { ...owner, contract: { ...owner.contract, mutation: false } });
}

/**
 * Makes the summary. If that takes a lookup, it returns the promise for which the call has to wait.
 * @param {Call} call
 * @returns {{ summary: unknown } | Promise<void>}
 */
function summarize(call) {
  const { name, owner, lookup } = call;
  call.lookup = undefined;
  // A render during the lookup may have outdated it, so it is made again. Some components never stop rendering, though.
  // The last lookup then counts as the start of its own render's handler, so that what runs is still what was shown.
  if (lookup && (lookup.owner.spec === owner.spec || lookup.count === MAX_LOOKUPS)) {
    if (!sameJson(lookup.owner.contract, owner.contract)) throw changedWhileWaiting(name);
    call.owner = lookup.owner;
    return lookup;
  }
  const summary = readFromApp(call, owner.spec.confirmationSummary);
  if (typeof Object(summary).then !== 'function') return { summary };
  const found = Promise.resolve(summary).catch((thrown) => Promise.reject(failedInApp(call, thrown)));
  return waitForSummary(name, found).then((summary) => {
    call.lookup = { summary, owner, count: (lookup?.count ?? 0) + 1 };
    return catchUp(call);
  });
}

/**
 * Asks the person, unless they have approved exactly this or needn't. Returns a promise only if it has to wait.
 * @param {Call} call
 * @returns {Promise<unknown> | undefined}
 */
export function ask(call) {
  const { name, options } = call;
  const { consent: rule, approval } = options;
  if (approval && !call.isConfirmed) {
    call.isConfirmed = true;
    return approval.confirm();
  }
  if (!rule || !needsApproval(call, rule)) return;

  const made = summarize(call);
  if (made instanceof Promise) return made;
  // The values are read last, so that they are right even if the app's functions have changed the arguments.
  const { contract, spec } = call.owner;
  const values = readFromApp(call, spec.preview) ?? call.parsed?.args;
  const shown = toShown(contract, made.summary, values, {
    input: call.input,
    hidden: readFromApp(call, spec.hiddenState),
  });

  call.consent ??= createConsent(name, rule, {
    ...options,
    signal: call.signal,
    onOpen() {
      call.stopCounting?.();
      setPhase(call, 'asking');
    },
    // The writes behind it were sent in the belief that this one would run.
    onRefused(verdict) {
      const what = verdict === 'denied' ? 'was denied by the user' : 'expired without approval';
      const reason = `the call of "${name}" that was sent before it ${what}.`;
      failCallsBehind(call, reason, (other) => other.mayWrite);
    },
  });
  if (call.consent.covers(shown)) return;
  return call.consent.ask(shown).then(() => {
    setPhase(call, 'waiting');
    return catchUp(call);
  });
}
