'use client';
// The Contract hook in TypeScript, to copy into an app. Types aside, it is the same as ../use-webmcp-tool.js.
import { createContext, useContext, useEffect, useLayoutEffect, useMemo, useRef } from 'react';

/** Plain JSON Schema. Convert a Zod schema first, with `z.toJSONSchema(schema)`, or its internals would be published. */
// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, a schema whose type is an interface wouldn't fit
type JsonSchema = { [keyword: string]: any; safeParse?: never; '~run'?: never };

export interface Tool {
  name: string;
  title?: string;
  description: string;
  inputSchema?: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: {
    readOnlyHint?: boolean;
    untrustedContentHint?: boolean;
    consequentialHint?: boolean;
    debugging?: boolean;
  };
  // biome-ignore lint/suspicious/noExplicitAny: the input is whatever the agent sent, and each handler declares its type
  execute(input: any, options: { signal: AbortSignal }): unknown;
}

type Host = { registerTool(tool: Tool, options: { signal: AbortSignal }): unknown };

/** Registers a tool once per contract, and answers its calls with the `execute` of the last commit. */
export function useWebMCPTool(tool: Tool) {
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
    const execute: Tool['execute'] = (input, options) => latest.current.execute(input, options);
    const promise = modelContext.registerTool({ ...latest.current, execute }, { signal });
    promise.catch((error) => {
      if (!signal.aborted) reportRefusal(latest.current, error);
    });
    return () => controller.abort();
  }, [contract, modelContext]); // It runs again only for a new contract.
}

export const WebMCPContext = createContext<{ modelContext?: Host | null } | null>({});

/** Stands for `document.modelContext`, or for the one in `WebMCPContext`, and behaves the same in every browser. */
function useModelContext() {
  const { modelContext } = useContext(WebMCPContext) ?? { modelContext: null };
  return useMemo(() => inAnyBrowser(modelContext), [modelContext]);
}

function inAnyBrowser(chosen?: Host | null) {
  return {
    // This is async because Chromium 150 returns no promise, and throws at once.
    async registerTool(tool: Tool, options: { signal: AbortSignal }) {
      const modelContext: typeof chosen = chosen === undefined ? Reflect.get(document, 'modelContext') : chosen;
      if (modelContext === undefined && 'modelContext' in navigator) {
        console.warn(`This browser is too old for the tool "${tool.name}": it has only navigator.modelContext.`);
      }
      // Chromium 150 gives a call no signal, and the spec counts a result of `undefined` as a failure.
      const execute: Tool['execute'] = async (input, call) =>
        (await tool.execute(input, call ?? { signal: new AbortController().signal })) ?? null;
      return modelContext?.registerTool({ ...tool, execute }, options);
    },
  };
}

function reportRefusal({ name }: Tool, error: unknown) {
  const rule = /^[\w.-]{1,128}$/.test(name) ? '' : ' (a name is 1 to 128 ASCII letters, digits, _, - or .)';
  console.error(`WebMCP refused the tool "${name}"${rule}:`, error);
}

/** Sorts an object's keys, so that listing them in another order doesn't count as a new contract. */
function sortKeys(_key: string, value: unknown) {
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
