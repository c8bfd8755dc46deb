'use client';
import { createContext, useContext, useEffect, useLayoutEffect, useMemo, useRef } from 'react';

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
 * @property {{ readOnlyHint?: boolean, untrustedContentHint?: boolean, consequentialHint?: boolean, debugging?: boolean }} [annotations]
 * @property {(input: any, options: { signal: AbortSignal }) => unknown} execute
 */

/** @typedef {{ registerTool(tool: WebMCPTool, options: { signal: AbortSignal }): unknown }} ToolHost */

/**
 * @typedef {object} WebMCPContextValue
 * @property {ToolHost | null} [modelContext] Where to register. `document.modelContext` if absent, nowhere if null.
 */

/**
 * The Contract hook: registers once per contract, answers from the last commit.
 * @param {WebMCPTool} tool
 */
export function useWebMCPTool(tool) {
  const modelContext = useModelContext();
  const latest = useRef(tool);
  useLayoutEffect(() => {
    latest.current = tool;
  });

  // An inline schema is a new object in each render, but its JSON stays the same.
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  const advertised = { name, title, description, inputSchema, outputSchema, annotations };
  const contract = JSON.stringify(advertised, sortKeys);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `contract` stands for the tool in `latest`
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    /** @type {WebMCPTool['execute']} */
    const execute = (input, options) => latest.current.execute(input, options);
    const promise = modelContext.registerTool({ ...latest.current, execute }, { signal });
    promise.catch((error) => {
      if (!signal.aborted) reportRefusal(latest.current, error);
    });
    return () => controller.abort();
  }, [contract, modelContext]); // It runs again only for a new contract.
}

export const WebMCPContext = createContext(/** @type {WebMCPContextValue | null} */ ({}));

/** Stands for `document.modelContext`, or for the one in `WebMCPContext`, and behaves the same in every browser. */
function useModelContext() {
  const { modelContext } = useContext(WebMCPContext) ?? { modelContext: null };
  return useMemo(() => inAnyBrowser(modelContext), [modelContext]);
}

/** @param {ToolHost | null} [chosen] */
function inAnyBrowser(chosen) {
  return {
    // This is async because Chromium 150 returns no promise, and throws at once.
    /** @type {(tool: WebMCPTool, options: { signal: AbortSignal }) => Promise<unknown>} */
    async registerTool(tool, options) {
      /** @type {typeof chosen} */
      const modelContext = chosen === undefined ? Reflect.get(document, 'modelContext') : chosen;
      if (modelContext === undefined && 'modelContext' in navigator) {
        console.warn(`This browser is too old for the tool "${tool.name}": it has only navigator.modelContext.`);
      }
      // Chromium 150 gives a call no signal, and the spec counts a result of `undefined` as a failure.
      /** @type {WebMCPTool['execute']} */
      const execute = async (input, call) =>
        (await tool.execute(input, call ?? { signal: new AbortController().signal })) ?? null;
      return modelContext?.registerTool({ ...tool, execute }, options);
    },
  };
}

/**
 * @param {WebMCPTool} tool
 * @param {unknown} error
 */
function reportRefusal({ name }, error) {
  const rule = /^[\w.-]{1,128}$/.test(name) ? '' : ' (a name is 1 to 128 ASCII letters, digits, _, - or .)';
  console.error(`WebMCP refused the tool "${name}"${rule}:`, error);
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
  const modelContext = useModelContext();

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const promise = modelContext.registerTool(tool, { signal });
    promise.catch((error) => {
      if (!signal.aborted) reportRefusal(tool, error);
    });
    return () => controller.abort();
  }); // With no dependencies listed, it runs after every render.
}

/**
 * The Stale hook: registers once, and so keeps the first render's `execute` for ever.
 * @param {WebMCPTool} tool
 */
export function useStaleWebMCPTool(tool) {
  const modelContext = useModelContext();

  // biome-ignore lint/correctness/useExhaustiveDependencies: leaving `tool` out is the bug on show
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const promise = modelContext.registerTool(tool, { signal });
    promise.catch((error) => {
      if (!signal.aborted) reportRefusal(tool, error);
    });
    return () => controller.abort();
  }, [modelContext]); // `tool` isn't listed, so it runs only once.
}
