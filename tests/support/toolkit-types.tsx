// Never run: it must type-check in an app that has installed the package.
import { createElement } from 'react';
import {
  type BrowserToServerMessage,
  defineTool,
  getViewState,
  listTools,
  type PendingCallPrompt,
  type ToolHandler,
  type ToolRegistry,
  type ToolRegistryContextValue,
  type ToolRegistryRef,
  type ToolSource,
  type ToolSpec,
  useConfirmationQueue,
  useContributeViewState,
  useRegisterTool,
  useRegisterTools,
  useTool,
  useToolActivity,
  useToolRegistry,
  useToolRegistryRef,
  useWebMCPTool,
  type ViewState,
  WebMCPProvider,
  type WebMCPProviderProps,
} from 'webmcp-lab';
import { createToolRegistry } from 'webmcp-lab/core';
import type {} from 'webmcp-lab/global';
import { createModelContext } from 'webmcp-lab/shim';
import { z } from 'zod';

/** Tells `any` from everything else, which assignment doesn't. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): { is<Expected>(proof: Same<Actual, Expected>): void };

const about = { name: 'cart.add', description: 'Adds a flight.' };

const inferred = defineTool({
  ...about,
  schema: z.object({ id: z.string(), seats: z.number().default(1) }),
  confirmationSummary: ({ id }) => id.toUpperCase(),
  async handler({ seats }, { signal }) {
    typeOf(signal).is<AbortSignal>(true);
    return seats;
  },
});
typeOf(inferred).is<ToolSpec<{ id: string; seats: number }, number>>(true);

interface OwnSchemaType {
  type: 'object';
}
declare const schema: OwnSchemaType;
const explicit = defineTool<{ id: string }, string>({ ...about, schema, handler: ({ id }) => id });
typeOf(explicit.handler).is<ToolHandler<{ id: string }, string>>(true);

defineTool({ ...about, schema: { type: 'object' }, handler: (args) => typeOf(args).is<Record<string, unknown>>(true) });
typeOf<ToolSpec>({ ...about, handler() {} }).is<ToolSpec<Record<string, unknown>, unknown>>(true);

// @ts-expect-error: the schema has no such field
defineTool({ ...about, schema: z.object({ id: z.string() }), handler: ({ seat }) => seat });
// @ts-expect-error: the schema and the type disagree
defineTool<{ id: number }>({ ...about, schema: z.object({ id: z.string() }), handler() {} });
// @ts-expect-error: the result is no string
defineTool<{ id: string }, string>({ ...about, handler: () => 1 });
// @ts-expect-error: a tool needs a description
defineTool({ name: 'a', handler() {} });

const literal = {
  type: 'object',
  properties: {
    id: { type: 'string' },
    cabin: { enum: ['economy', 'business'] },
    bags: { type: 'array', items: { type: ['integer', 'null'] } },
  },
  required: ['id'],
} as const;
type Booking = { id: string; cabin?: 'economy' | 'business'; bags?: (number | null)[] };
defineTool({ ...about, schema: literal, handler: (args) => typeOf(args).is<Booking>(true) });
defineTool({ ...about, schema: literal, handler: (args: { id: string; seat: string }) => args.seat });
// @ts-expect-error: the schema has no such field
defineTool({ ...about, schema: literal, handler: ({ seat }) => seat });
const optional = z.object({ seat: z.string().optional() });
defineTool({ ...about, schema: optional, handler: (args) => typeOf(args).is<z.infer<typeof optional>>(true) });
defineTool({ ...about, schema: z.toJSONSchema(optional), handler: ({ seat }) => seat });

const outputSchema = z.object({ ok: z.boolean(), state: z.enum(['held', 'paid']) });
const checked = defineTool({ ...about, outputSchema, handler: async () => ({ ok: true, state: 'held', etag: 'x' }) });
typeOf(checked.handler).is<ToolHandler<Record<string, unknown>, { ok: boolean; state: 'held' | 'paid' }>>(true);
defineTool({ ...about, outputSchema, handler: () => ({ isError: true, content: [{ type: 'text', text: 'No.' }] }) });
defineTool({ ...about, outputSchema: literal, handler: () => ({ id: 'IB-6584', cabin: 'economy' }) });
defineTool({ ...about, outputSchema: { type: 'object' }, handler: () => ({ anything: 1 }) });
// @ts-expect-error: `ok` is no boolean
defineTool({ ...about, outputSchema, handler: () => ({ ok: 'yes', state: 'held' }) });
// @ts-expect-error: `id` is missing
defineTool({ ...about, outputSchema: literal, handler: () => ({}) });

document.modelContext?.getTools() satisfies Promise<unknown> | undefined;

/** Code that passes on a spec of any type must keep compiling. */
export function useAnyTool<Args, Result>(spec: ToolSpec<Args, Result>) {
  useRegisterTool(spec);
  useRegisterTool<Args, Result>(spec);
  registry.registerTool(spec).update(spec);
  return defineTool(spec) satisfies ToolSpec<Args, Result>;
}

const registry: ToolRegistry = createToolRegistry();
registry.registerTool(inferred) satisfies () => void;
registry.gate.guard(registry) satisfies ToolSource;
({ type: 'pong' }) satisfies BrowserToServerMessage;

export function App(props: WebMCPProviderProps) {
  useRegisterTool(inferred, []);
  useRegisterTool({ ...about, schema: z.object({ id: z.string() }), handler: ({ id }) => typeOf(id).is<string>(true) });
  useRegisterTool({ ...about, schema: literal, handler: ({ id }) => typeOf(id).is<string>(true) });
  useRegisterTools([inferred, checked]);
  useWebMCPTool({ ...about, inputSchema: literal, execute() {} });
  useWebMCPTool({ ...about, inputSchema: schema, execute() {} });
  useWebMCPTool({ ...about, inputSchema: z.toJSONSchema(optional), execute() {} });
  useWebMCPTool({ ...about, inputSchema: {} as object, execute() {} });
  useWebMCPTool({ ...about, inputSchema: { type: 'object', properties: {} }, execute() {} });
  // @ts-expect-error: the plain hook takes only JSON Schema
  useWebMCPTool({ ...about, inputSchema: optional, execute() {} });
  useContributeViewState({ seat: '12A' }, []);
  useTool('cart.add')?.handler({ id: 'IB-6584' });
  useTool('cart.add') satisfies ToolSpec | null;
  listTools(useToolRegistry()) satisfies ToolSpec[];
  typeOf(useToolRegistry()).is<ToolRegistryContextValue>(true);
  typeOf(useToolRegistryRef()).is<ToolRegistryRef>(true);
  typeOf(getViewState(registry)).is<ViewState>(true);
  typeOf(useToolActivity('cart.add').running).is<boolean>(true);
  typeOf(useConfirmationQueue().pendingConfirmation).is<PendingCallPrompt | null>(true);
  // @ts-expect-error: a boolean
  createElement(WebMCPProvider, { initPolyfill: 'no' });
  return (
    <WebMCPProvider registry={registry} modelContext={createModelContext()} onError={({ code }) => code} {...props} />
  );
}
