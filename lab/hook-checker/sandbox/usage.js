// Finds the hooks in the pasted code, and tries each with several kinds of arguments and providers.
/** @import { ReactNode } from 'react' */
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { Fault, Usage } from '../protocol.js' */
/** @import { Declaration } from './load.js' */
/** @import { Rig, Subject } from './rig.js' */
import { createElement } from 'react';
import { WebMCPContext } from '../../../use-webmcp-tool.js';
import { FaultError } from '../protocol.js';
import { fieldOf } from './field-of.js';
import { toFault } from './load.js';

/**
 * The arguments that a hook may take.
 * @type {Record<string, (tool: WebMCPTool) => unknown[]>}
 */
const SIGNATURES = {
  tool: (tool) => [tool],
  list: (tool) => [[tool]],
  handler: ({ execute, ...contract }) => [{ ...contract, handler: execute }],
  pair: ({ execute, ...contract }) => [contract, execute],
  positional: ({ name, description, inputSchema, execute }) => [name, description, inputSchema, execute],
};

/**
 * Returns the providers that might give the hook its `modelContext`, the likeliest first.
 * @param {Declaration[]} pasted
 * @returns {Record<string, Subject['wrap'] | undefined>}
 */
function wrappersFor(pasted) {
  const modelContext = Reflect.get(document, 'modelContext');
  const inObject = { modelContext, catchRegistration: true };
  const provider = pasted.find(({ name }) => /^[A-Z].*Provider$/.test(name))?.value;
  const context = pasted.find(({ name, value }) => /mcp|model/i.test(name) && fieldOf(value, 'Provider'))?.value;
  /**
   * @param {any} type
   * @param {object} props
   */
  const around = (type, props) => type && ((/** @type {ReactNode} */ app) => createElement(type, props, app));

  return {
    ownProvider: around(provider, { modelContext }),
    ownContext: around(context, { value: inObject }),
    ownBareContext: around(context, { value: modelContext ?? null }),
    labContext: around(WebMCPContext, { value: inObject }),
  };
}

/**
 * @param {Declaration[]} pasted
 * @param {Usage} usage
 * @returns {Subject}
 */
export function prepare(pasted, { hook, signature, wrapper }) {
  const { value } = pasted.find(({ name }) => name === hook) ?? {};
  const wrap = wrappersFor(pasted)[wrapper];
  return { useOfferTool: (tool) => value(...(SIGNATURES[signature]?.(tool) ?? [])), wrap: (app) => wrap?.(app) };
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
  try {
    await cart.mount();
    if (await rig.find(name)) {
      await rig.call({ name });
      return wasCalled ? undefined : { kind: 'uncalled', detail: rig.messages[firstMessage] };
    }
    const rejection = rig.log.events.slice(firstEvent).find((event) => event.type === 'rejection');
    return { kind: 'noTool', detail: rejection?.reason ?? rig.messages[firstMessage] };
  } catch (error) {
    return toFault(error);
  } finally {
    // An error in the clean-up is ignored here, because the checks report it later.
    await cart.unmount().catch(() => {});
  }
}

/**
 * @param {Rig} rig
 * @param {Declaration[]} pasted
 * @param {string} hook
 * @returns {Promise<Usage | Fault>}
 */
async function findUsage(rig, pasted, hook) {
  const wrappers = Object.entries(wrappersFor(pasted)).flatMap(([name, wrap]) => (wrap ? [name] : []));
  /** @type {Fault | undefined} */
  let firstFault;
  for (const signature of Object.keys(SIGNATURES)) {
    for (const wrapper of wrappers) {
      const usage = { hook, signature, wrapper };
      const fault = await attempt(rig, prepare(pasted, usage));
      if (!fault) return usage;
      if (fault.kind === 'loop') return fault;
      firstFault ??= fault;
    }
  }
  return firstFault ?? { kind: 'noTool' };
}

/**
 * Orders the candidates: exported hooks come first, then the other hooks, then functions with any name.
 * @param {Declaration} declaration
 */
const rank = ({ name, isExported }) => (/^(use|default$)/.test(name) ? 0 : 2) + (isExported ? 0 : 1);

/** @param {Fault} fault */
const explainsFailure = ({ kind, detail }) => kind !== 'noTool' || detail !== undefined;

/**
 * Returns a usage for each hook that registers a tool.
 * @param {Rig} rig
 * @param {Declaration[]} pasted
 * @throws {FaultError}
 */
export async function findUsages(rig, pasted) {
  // Sucrase adds functions of its own, such as `_interopRequireDefault`.
  const functions = pasted.filter(
    ({ name, value }) => typeof value === 'function' && !/^_(interop|create)|Provider$/.test(name),
  );
  /** @type {Fault | undefined} */
  let fault;
  for (const wanted of [0, 1, 2, 3]) {
    const outcomes = [];
    for (const { name } of functions.filter((declaration) => rank(declaration) === wanted)) {
      outcomes.push(await findUsage(rig, pasted, name));
    }
    const usages = outcomes.filter((outcome) => 'hook' in outcome);
    if (usages.length > 0) return usages;
    // The likeliest function's failure is the one to report: a helper may well throw when it is handed a tool.
    const faults = outcomes.filter((outcome) => 'kind' in outcome);
    fault ??= faults.findLast(explainsFailure) ?? faults[0];
    // The search stops here, because otherwise a broken hook's helper would be checked in its place.
    if (fault && explainsFailure(fault)) break;
  }
  throw new FaultError(fault ?? { kind: 'noHook' });
}
