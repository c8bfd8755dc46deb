// The only code that knows how browsers differ in listing and calling tools.
/** @import { JsonSchema, ListedEntry, ListingContext, PageTools, ToolContract } from './types.ts' */

import { asksForItself, registriesOfTools } from './behind-tools.js';
import { cancelled, ToolError, toCallError, unknownTool } from './errors.js';
import { anyContext, tryHost, waitForLateHost } from './host.js';
import { copyJson, isObject, parseJson } from './json.js';

/**
 * One source for each context, so that a component can call `pageTools()` in every render.
 * @type {WeakMap<object, PageTools>}
 */
const sources = new WeakMap();

/**
 * Every tool that the page offers, whoever registered it, in one shape on every browser.
 * @param {ListingContext} [modelContext] The page's own by default, even if it arrives late.
 * @returns {PageTools}
 */
export function pageTools(modelContext) {
  const key = modelContext ?? globalThis;
  const source = sources.get(key) ?? createPageTools(() => modelContext ?? anyContext());
  sources.set(key, source);
  return source;
}

/**
 * @param {() => ListingContext | undefined} findContext
 * @returns {PageTools}
 */
function createPageTools(findContext) {
  /** @param {string} name */
  const registryOf = (name) => registriesOfTools.get(findContext() ?? {})?.get(name);

  async function list() {
    const contracts = [...(await entriesByName(findContext())).values()].map(toContract);
    return contracts.map((contract) => {
      const spec = registryOf(contract.name)?.getTool(contract.name);
      const mutation = isNeeded({ contract: { ...contract, mutation: spec?.mutation } });
      // Chromium 156 doesn't list an outputSchema.
      return { ...(spec?.outputSchema && { outputSchema: spec.outputSchema }), ...contract, mutation };
    });
  }

  /** @type {PageTools} */
  const source = {
    list,

    async summarize(name, input) {
      const registry = registryOf(name);
      if (registry) return registry.summarize?.(name, input);
      const contract = (await list()).find((tool) => tool.name === name);
      if (!contract) throw unknownTool(name);
      const { readInput } = await import('./calls/index.js');
      await readInput(input, contract);
    },

    async call(name, input, options = {}) {
      const { signal, consent, approval } = options;
      // A call from a gate goes straight to the tool's registry. Through the browser, the person would be asked twice.
      const registry = (consent || approval !== undefined) && registryOf(name);
      if (registry) return registry.call(name, input, { ...options, consent: consent && { ...consent, isNeeded } });
      try {
        const context = findContext();
        // Chrome 160 refuses an entry once its tool has been registered again, so each call looks it up anew.
        const entry = (await entriesByName(context)).get(name);
        if (!context || !entry) throw unknownTool(name);
        if (!context.executeTool) throw tooOld('executeTool');
        signal?.throwIfAborted();
        if (waitsForSubmit(name)) options.onStatus?.('awaiting_submit');
        return parseOutput(await context.executeTool(entry, asObjectAndText(input), { signal }));
      } catch (thrown) {
        throw signal?.aborted ? cancelled(name, signal) : toCallError(name, thrown);
      }
    },

    subscribe(listener) {
      let context = findContext();
      const notify = () => listener();
      const listen = () => tryHost(() => context?.addEventListener?.('toolchange', notify));
      /** @param {ListingContext} lateContext */
      function adopt(lateContext) {
        context = lateContext;
        listen();
        notify();
      }
      const stopWaiting = context ? undefined : waitForLateHost(adopt);
      listen();
      return () => {
        stopWaiting?.();
        tryHost(() => context?.removeEventListener?.('toolchange', notify));
      };
    },
  };
  asksForItself.set(source, (name) => Boolean(registryOf(name)));
  return source;
}

/**
 * The browser can't say which tools need a person's approval, so all but the read-only ones do.
 * @param {{ contract: Pick<ToolContract, 'annotations' | 'mutation'> }} tool
 */
const isNeeded = ({ contract }) => Boolean(contract.mutation || !contract.annotations?.readOnlyHint);

/**
 * Whether the tool is a form that the browser fills in, and that a person then has to submit.
 * @param {string} name
 */
function waitsForSubmit(name) {
  const forms = globalThis.document?.querySelectorAll('form[toolname]:not([toolautosubmit])') ?? [];
  // A field named "getAttribute" would hide the form's own method.
  return [...forms].some((form) => Element.prototype.getAttribute.call(form, 'toolname') === name);
}

/** @param {string} method */
const tooOld = (method) =>
  new ToolError('unsupported', undefined, `The page's modelContext has no ${method}(): it is too old.`);

/**
 * Same-origin frames share one list, so a name can be in it twice. This window's own tool wins.
 * @param {ListingContext | undefined} context
 */
async function entriesByName(context) {
  if (context && !context.getTools) throw tooOld('getTools');
  /** @type {Map<string, ListedEntry>} */
  const entries = new Map();
  for (const entry of (await context?.getTools()) ?? []) {
    // Chrome 160 renames `window` to `source`.
    const isOwn = (entry.source ?? entry.window) === globalThis.window;
    if (isOwn || !entries.has(entry.name)) entries.set(entry.name, entry);
  }
  return entries;
}

/**
 * Each field is read by name, because Chrome 160's `Tool` has only getters. An absent field can be `null` or `''`.
 * @param {ListedEntry} entry
 * @returns {ToolContract}
 */
function toContract({ name, title, description, inputSchema, outputSchema, annotations }) {
  return copyJson({
    name,
    title: title || undefined,
    description,
    inputSchema: toSchema(inputSchema),
    outputSchema: toSchema(outputSchema),
    annotations: annotations ?? undefined,
  });
}

/**
 * Before Chrome 155, a listed schema is JSON text.
 * @param {ListedEntry['inputSchema']} schema
 * @returns {JsonSchema | undefined}
 */
function toSchema(schema) {
  if (!schema) return undefined;
  return typeof schema === 'string' ? JSON.parse(schema) : schema;
}

/**
 * Chromium 150 wants JSON text and 156 an object, so this is an object that converts to its own JSON.
 * Trying one form and then the other could run the tool twice.
 * @param {unknown} input
 * @returns {object}
 */
function asObjectAndText(input) {
  if (typeof (input ?? {}) !== 'object') throw new TypeError('The input must be an object.');
  const json = JSON.stringify(input ?? {});
  return Object.defineProperty(JSON.parse(json), Symbol.toPrimitive, { value: () => json });
}

/**
 * A browser turns every result into text. This gives back an object or a list, and any other value only if it prints as
 * the same text, so that the version "1.10" and a long order number stay text.
 * @param {unknown} output
 * @returns {unknown}
 */
function parseOutput(output) {
  if (typeof output !== 'string') return output;
  const value = parseJson(output);
  return isObject(value) || JSON.stringify(value) === output ? value : output;
}
