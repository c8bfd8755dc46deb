// Finds the hooks in the pasted code, and tries each with several kinds of arguments and providers.
/** @import { LogEvent } from '../../../meter/types.ts' */
/** @import { Subject } from '../adapt.js' */
/** @import { Declaration } from '../load.js' */
/** @import { Fault, Usage } from '../protocol.js' */
/** @import { Rig } from './rig.js' */
import { adapt, SIGNATURES, wrappersFor } from '../adapt.js';
import { toFault } from '../faults.js';
import { isEndless } from '../protocol.js';

/** @typedef {{ usage: Usage, fault?: Fault }} Outcome */

/**
 * The faults that show that the hook understood its arguments, since it registered a tool under the right name.
 * @type {Fault['kind'][]}
 */
const AFTER_REGISTERING = ['refused', 'withdrawn', 'uncalled'];

/**
 * Says why a mounted hook's tool isn't listed.
 * @param {string} name
 * @param {LogEvent[]} events
 * @param {string} [printed] The first message that the hook printed.
 * @returns {Fault}
 */
function whyUnlisted(name, events, printed) {
  const names = events.flatMap((event) => (event.type === 'register' ? [event.tool] : []));
  if (names.length === 0) return { kind: 'neverRegistered', detail: printed };
  // A hook that took the whole tool for its name has registered that tool's JSON.
  if (!names.some((given) => given.includes(name) && !given.includes('{'))) return { kind: 'otherArguments' };
  const refusal = events.filter((event) => event.type === 'rejection').find((event) => event.refused);
  return refusal ? { kind: 'refused', detail: refusal.reason } : { kind: 'withdrawn' };
}

let attempts = 0;

/**
 * Tries one usage. It works if a tool is registered and a call reaches it; otherwise this returns the fault.
 * @param {Rig} rig
 * @param {Subject} subject
 * @returns {Promise<Fault | undefined>}
 */
async function attempt(rig, subject) {
  // Each attempt uses a new name, because an earlier attempt may have left its tool behind.
  const name = `attempt_${++attempts}_tool`;
  let wasCalled = false;
  function execute() {
    wasCalled = true;
  }
  const cart = rig.createCart(subject, { fields: () => ({ name, execute }) });
  const [firstEvent, firstMessage] = [rig.log.total, rig.messages.length];
  const printed = () => rig.messages[firstMessage]?.text;
  try {
    await cart.mount();
    if (await rig.find(name)) {
      await rig.call({ name });
      return wasCalled ? undefined : { kind: 'uncalled', detail: printed() };
    }
    return whyUnlisted(name, rig.log.events.slice(firstEvent), printed());
  } catch (error) {
    return toFault(error);
  } finally {
    // An error in the clean-up is ignored here, because the checks report it later.
    await cart.unmount().catch(() => {});
  }
}

/**
 * Returns the usage that works. If none does, it returns the one that came closest, with its fault.
 * @param {Rig} rig
 * @param {Declaration[]} pasted
 * @param {string} hook
 */
async function findUsage(rig, pasted, hook) {
  const wrappers = Object.entries(wrappersFor(pasted, rig.contextValue)).flatMap(([name, wrap]) =>
    wrap ? [name] : [],
  );
  /** @type {Outcome[]} */
  const failures = [];
  for (const signature of Object.keys(SIGNATURES)) {
    for (const wrapper of wrappers) {
      const usage = { hook, signature, wrapper };
      const fault = await attempt(rig, adapt(pasted, usage, rig.contextValue));
      if (!fault || isEndless(fault)) return { usage, fault };
      failures.push({ usage, fault });
    }
  }
  return failures.find(({ fault }) => fault && AFTER_REGISTERING.includes(fault.kind)) ?? failures[0];
}

/**
 * Groups the functions to try, the likeliest first: exported hooks, the other hooks, then functions with any name.
 * @param {Declaration[]} pasted
 */
function groupCandidates(pasted) {
  // Sucrase adds functions of its own, such as `_interopRequireDefault`.
  const functions = pasted.filter(
    ({ name, value }) => typeof value === 'function' && !/^_(interop|create)|Provider$/.test(name),
  );
  const groups = Object.groupBy(functions, ({ name, isExported }) => {
    if (/^(use|default$)/.test(name)) return isExported ? 'exportedHooks' : 'hooks';
    return isExported ? 'exported' : 'helpers';
  });
  // Beside an exported hook, a private function is that hook's helper, even if it can register a tool alone.
  const helpers = groups.exportedHooks ? [] : groups.helpers;
  return [groups.exportedHooks, groups.hooks, groups.exported, helpers].map((group) => group ?? []);
}

/** @param {Outcome | undefined} outcome */
const explainsFailure = (outcome) => outcome?.fault?.kind !== 'neverRegistered' || outcome.fault.detail !== undefined;

/**
 * Returns a usage for each hook that registers a tool. If none does, it returns the likeliest usage and its fault.
 * @param {Rig} rig
 * @param {Declaration[]} pasted
 * @returns {Promise<{ usages: Usage[], fault?: Fault }>}
 */
export async function findUsages(rig, pasted) {
  /** @type {Outcome | undefined} */
  let failure;
  for (const group of groupCandidates(pasted)) {
    const outcomes = [];
    for (const { name } of group) outcomes.push(await findUsage(rig, pasted, name));
    const usages = outcomes.flatMap((outcome) => (outcome && !outcome.fault ? [outcome.usage] : []));
    if (usages.length > 0) return { usages };
    // The likeliest function's failure is the one to report: a helper may well throw when it is handed a tool.
    failure ??= outcomes.findLast(explainsFailure) ?? outcomes[0];
    // The search stops here, because otherwise a broken hook's helper would be checked in its place.
    if (failure && explainsFailure(failure)) break;
  }
  return failure ? { usages: [failure.usage], fault: failure.fault } : { usages: [], fault: { kind: 'noHook' } };
}
