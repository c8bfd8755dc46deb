'use client';
import { createContext, useContext, useEffect, useLayoutEffect, useRef } from 'react';

/**
 * Plain JSON Schema. Convert a Zod schema first, with `z.toJSONSchema(schema)`, or its internals would be published.
 * @typedef {{ [keyword: string]: any, safeParse?: never, '~run'?: never }} JsonSchema
 */

/**
 * @typedef {object} WebMCPTool
 * @property {string} name
 * @property {string} [title]
 * @property {string} description
 * @property {JsonSchema} [inputSchema]
 * @property {JsonSchema} [outputSchema]
 * @property {{ readOnlyHint?: boolean, untrustedContentHint?: boolean, consequentialHint?: boolean }} [annotations]
 * @property {(input: any, options: { signal: AbortSignal }) => unknown} execute
 */

/** @typedef {{ registerTool(tool: WebMCPTool, options: { signal: AbortSignal }): unknown }} ToolHost */

/**
 * @typedef {object} WebMCPContextValue
 * @property {ToolHost | null} [modelContext] Where to register. `document.modelContext` if absent, nowhere if null.
 * @property {boolean} [catchRegistration] For the lab alone: false leaves the registration's promise unhandled.
 */

export const WebMCPContext = createContext(/** @type {WebMCPContextValue | null} */ ({}));

const OFF = /** @type {WebMCPContextValue} */ ({ modelContext: null });

/**
 * The Contract hook: registers once per contract, answers from the last commit.
 * @param {WebMCPTool} tool
 */
export function useWebMCPTool(tool) {
  const { modelContext, catchRegistration } = useContext(WebMCPContext) ?? OFF;

  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  // An inline schema is a new object in each render, but its JSON stays the same.
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  const contract = JSON.stringify({ name, title, description, inputSchema, outputSchema, annotations }, sortKeys);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `contract` stands for the tool in `latest`
  useEffect(() => {
    /** @type {WebMCPTool['execute']} */
    const execute = (input, options) => latest.current.execute(input, options ?? neverCancelled());
    return register({ ...latest.current, execute }, modelContext, catchRegistration);
  }, [contract, modelContext, catchRegistration]);
}

/**
 * Registers a tool, and returns the clean-up that withdraws it.
 * @param {WebMCPTool} tool
 * @param {ToolHost | null} [modelContext]
 */
function register(tool, modelContext = Reflect.get(document, 'modelContext'), catchRegistration = true) {
  if (modelContext === undefined) warnIfTooOld(tool);
  if (!modelContext) return;
  const controller = new AbortController();
  const { signal } = controller;
  // Async, because an older runtime returns no promise, or throws at once.
  const registration = (async () => modelContext.registerTool(tool, { signal }))();
  // An early abort rejects the promise. Any other rejection is a refusal.
  if (catchRegistration) registration.catch((error) => signal.aborted || reportRefusal(tool, error));
  return () => controller.abort();
}

/** @param {WebMCPTool} tool */
function warnIfTooOld({ name }) {
  if (!('modelContext' in navigator)) return;
  console.warn(`This browser is too old for the tool "${name}": it has only navigator.modelContext.`);
}

/**
 * @param {WebMCPTool} tool
 * @param {unknown} error
 */
function reportRefusal({ name }, error) {
  const rule = /^[\w.-]{1,128}$/.test(name) ? '' : ' (a name is 1 to 128 ASCII letters, digits, _, - or .)';
  console.error(`WebMCP refused the tool "${name}"${rule}:`, error);
}

/** Chromium 150 gives `execute` no options, and a tool that reads `signal` from them would throw. */
function neverCancelled() {
  return { signal: new AbortController().signal };
}

/**
 * Sorts an object's keys, so that listing them in another order doesn't count as a new contract.
 * @param {string} _key
 * @param {unknown} value
 */
function sortKeys(_key, value) {
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

// The two hooks below are wrong on purpose. Leave them behind when you copy this file.

/**
 * The Naive hook: always fresh, because it withdraws the tool and registers it again after every render.
 * @param {WebMCPTool} tool
 */
export function useNaiveWebMCPTool(tool) {
  const { modelContext, catchRegistration } = useContext(WebMCPContext) ?? OFF;
  useEffect(() => register(tool, modelContext, catchRegistration));
}

/**
 * The Stale hook: registers once, and so keeps the first render's `execute` for ever.
 * @param {WebMCPTool} tool
 */
export function useStaleWebMCPTool(tool) {
  const { modelContext, catchRegistration } = useContext(WebMCPContext) ?? OFF;
  // biome-ignore lint/correctness/useExhaustiveDependencies: leaving `tool` out is the bug on show
  useEffect(() => register(tool, modelContext, catchRegistration), [modelContext, catchRegistration]);
}
