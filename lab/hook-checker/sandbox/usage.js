// Finds the hooks in the pasted code, and tries each with several kinds of arguments and providers.
/** @import { Declaration } from '../load.js' */
/** @import { Fault, Usage } from '../protocol.js' */
/** @import { Moment } from './player.js' */
/** @import { Bench } from './rig.js' */
import { SIGNATURES, wrappersFor } from '../adapt.js';
import { isEndless, lacksImport } from '../protocol.js';
import { CONTRACTS } from './contracts.js';
import { play } from './player.js';
import { openRig } from './rig.js';
import { stepsOf } from './sequences.js';

/** @typedef {{ usage: Usage, fault?: Fault }} Outcome */

/**
 * The faults that show that the hook understood its arguments, since it registered a tool under the right name.
 * @type {Fault['kind'][]}
 */
const AFTER_REGISTERING = ['refused', 'withdrawn', 'uncalled'];

/**
 * Says why a mounted hook's tool isn't listed.
 * @param {Moment} moment
 * @returns {Fault}
 */
function whyUnlisted({ events, messages }) {
  const { name } = CONTRACTS.cart;
  const names = events.flatMap((event) => (event.type === 'register' ? [event.tool] : []));
  if (names.length === 0) return { kind: 'neverRegistered', detail: messages[0]?.text };
  // A hook that took the whole tool for its name has registered that tool's JSON.
  if (!names.some((given) => given.includes(name) && !given.includes('{'))) return { kind: 'otherArguments' };
  const refusal = events.filter((event) => event.type === 'rejection').find((event) => event.refused);
  return refusal ? { kind: 'refused', detail: refusal.reason } : { kind: 'withdrawn' };
}

/**
 * Tries one usage. It works if a tool is registered and a call reaches it; otherwise this returns the fault.
 * @param {Bench} bench
 * @param {Usage} usage
 * @returns {Promise<Fault | undefined>}
 */
async function attempt(bench, usage) {
  for await (const moment of play({ ...bench, usage }, { steps: stepsOf('mount call') })) {
    const { crash, listed, call } = moment;
    if (crash) return crash;
    if (!call && !listed.some(({ name }) => name.includes(CONTRACTS.cart.name))) return whyUnlisted(moment);
    if (call?.runs.length === 0) return { kind: 'uncalled', detail: call.answer?.text };
  }
}

/**
 * Returns the usage that works. If none does, it returns the one that came closest, with its fault.
 * @param {Bench} bench
 * @param {Declaration[]} pasted
 * @param {string} hook
 */
async function findUsage(bench, pasted, hook) {
  const wrappers = Object.entries(wrappersFor(pasted, {})).flatMap(([name, wrap]) => (wrap ? [name] : []));
  /** @type {Outcome[]} */
  const failures = [];
  for (const signature of Object.keys(SIGNATURES)) {
    for (const wrapper of wrappers) {
      const usage = { hook, signature, wrapper };
      const fault = await attempt(bench, usage);
      if (!fault || isEndless(fault)) return { usage, fault };
      failures.push({ usage, fault });
    }
  }
  const closest = failures.find(({ fault }) => fault && (lacksImport(fault) || AFTER_REGISTERING.includes(fault.kind)));
  return closest ?? failures[0];
}

/**
 * Groups the functions to try, the likeliest first: exported hooks, the other hooks, then functions with any name.
 * @param {Declaration[]} pasted
 */
function groupCandidates(pasted) {
  // A function that neither has a hook's name nor calls a hook is plain JavaScript, and no render should call it.
  const functions = pasted.filter(
    ({ name, value }) =>
      typeof value === 'function' &&
      !name.endsWith('Provider') &&
      /^(use|default )|\buse[A-Z]/.test(`${name} ${value}`),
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
 * @param {Bench} bench
 * @returns {Promise<{ usages: Usage[], fault?: Fault }>}
 */
export async function findUsages(bench) {
  const { pasted, settle, close } = await openRig(bench);
  await settle().finally(close);
  /** @type {Outcome | undefined} */
  let failure;
  for (const group of groupCandidates(pasted)) {
    const outcomes = [];
    for (const { name } of group) outcomes.push(await findUsage(bench, pasted, name));
    const usages = outcomes.flatMap((outcome) => (outcome && !outcome.fault ? [outcome.usage] : []));
    if (usages.length > 0) return { usages };
    // The likeliest function's failure is the one to report: a helper may well throw when it is handed a tool.
    failure ??= outcomes.findLast(explainsFailure) ?? outcomes[0];
    // The search stops here, because otherwise a broken hook's helper would be checked in its place.
    if (failure && explainsFailure(failure)) break;
  }
  return failure ? { usages: [failure.usage], fault: failure.fault } : { usages: [], fault: { kind: 'noHook' } };
}
