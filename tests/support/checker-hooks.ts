// Hooks for the checker to judge.

/** Correct, each in a style of its own. */
export const CORRECT = {
  'TypeScript, with helper hooks, a default export and the status as state': `
import React, { type RefObject } from 'react';
import type { Tool } from './types';

export const useLatest = <T>(value: T): RefObject<T> => {
  const ref = React.useRef(value);
  React.useInsertionEffect(() => { ref.current = value; });
  return ref;
};

export default function useAgentAction({ execute, ...contract }: Tool): { error: Error | null } {
  const handler = useLatest(execute);
  const [error, setError] = React.useState<Error | null>(null);
  const key = JSON.stringify(contract);
  React.useEffect(() => {
    if (!('modelContext' in document)) return;
    const controller = new AbortController();
    (async () => {
      try {
        await (document as any).modelContext.registerTool(
          { ...contract, execute: async (input, options) => ({ content: [{ type: 'text', text: JSON.stringify(await handler.current(input, options)) }] }) },
          { signal: controller.signal },
        );
      } catch (reason) {
        if ((reason as Error).name !== 'AbortError') setError(reason as Error);
      }
    })();
    return () => controller.abort();
  }, [key]);
  return { error };
}`,

  'JSX, with its own context and provider, an effect event and no export': `
import { createContext, use, useEffect, useEffectEvent } from 'react';

const Agent = createContext(null);
function AgentProvider({ children }) {
  return <Agent value={{ host: document.modelContext }}>{children}</Agent>;
}

function useCapability(tool) {
  const { host } = use(Agent);
  const execute = useEffectEvent((...args) => tool.execute(...args));
  const contract = JSON.stringify(tool);
  useEffect(() => {
    const controller = new AbortController();
    host?.registerTool({ ...JSON.parse(contract), execute }, { signal: controller.signal })
      .catch((error) => { if (!controller.signal.aborted) throw error; });
    return () => controller.abort();
  }, [host, contract]);
}`,

  'positional arguments, the lab’s context and a registration put off by a timer': `
import * as React from 'react';
import { WebMCPContext } from 'webmcp-lab';

export const offerToAgent = (name, description, inputSchema, run) => {
  const { modelContext } = React.useContext(WebMCPContext);
  const ref = React.useRef(run);
  ref.current = run;
  React.useLayoutEffect(() => {
    if (!modelContext) return;
    const controller = new AbortController();
    const timer = setTimeout(() => {
      const execute = (input, { signal }) => ref.current(input, { signal });
      modelContext.registerTool({ name, description, inputSchema, execute }, { signal: controller.signal })
        .catch((error) => process.env.NODE_ENV !== 'production' && console.warn(error.message));
    }, 20);
    return () => { clearTimeout(timer); controller.abort(); };
  }, [modelContext, name, description, JSON.stringify(inputSchema)]);
};`,

  'the name apart, a registration in an animation frame, an id, a debug log and a setting in localStorage': `
export function useNamedTool(name, options) {
  const id = useId();
  const latest = useRef(options);
  useEffect(() => { latest.current = options; });
  useEffect(() => {
    if (localStorage.getItem('tools') === 'off') return;
    sessionStorage.setItem(id, name);
    const controller = new AbortController();
    const execute = (...args) => latest.current.execute(...args);
    const frame = requestAnimationFrame(() => requestIdleCallback(() => {
      console.debug('registering', id, Date.now());
      document.modelContext?.registerTool({ ...latest.current, name, execute }, { signal: controller.signal })
        .catch(() => controller.signal.aborted || console.warn('refused'));
    }));
    return () => { console.log('leaving', id); cancelAnimationFrame(frame); controller.abort(); };
  }, [id, name, JSON.stringify(options)]);
  return id;
}`,

  'a dependency for each part, a throw turned into isError, and a calm word about its own abort': `
export function useAction({ name, title, description, inputSchema, outputSchema, annotations, execute }) {
  const run = useRef(execute);
  useEffect(() => { run.current = execute; }, [execute]);
  const [input, output] = [JSON.stringify(inputSchema), JSON.stringify(outputSchema)];
  const { readOnlyHint, untrustedContentHint, consequentialHint } = annotations ?? {};
  useEffect(() => {
    const controller = new AbortController();
    async function call(args, { signal }) {
      try {
        return await run.current(args, { signal });
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: error.message }] };
      }
    }
    document.modelContext
      ?.registerTool({ name, title, description, inputSchema, outputSchema, annotations, execute: call }, { signal: controller.signal })
      .catch(() => console.log(controller.signal.aborted ? 'registration withdrawn' : 'registration failed'));
    return () => controller.abort();
  }, [name, title, description, input, output, readOnlyHint, untrustedContentHint, consequentialHint]);
}`,

  'a controller in a ref, a prefix, a debounce, a time limit, and calls that end with their tool': `
export function useShopTool(tool) {
  const latest = useRef(tool);
  latest.current = tool;
  const controller = useRef(null);
  useEffect(() => {
    const { signal } = (controller.current = new AbortController());
    const began = Date.now();
    const poll = setInterval(() => {
      if (Date.now() - began < 250 || !document.modelContext) return;
      clearInterval(poll);
      const execute = (input, options) =>
        latest.current.execute({ ...input }, { signal: AbortSignal.any([options.signal, signal, AbortSignal.timeout(60_000)]) });
      const { name, description } = latest.current;
      document.modelContext.registerTool({ ...latest.current, name: 'shop.' + name, description: 'Shop: ' + description, execute }, { signal })
        .catch((error) => { if (error !== 'gone') throw error; });
    }, 100);
    return () => { clearInterval(poll); controller.current.abort('gone'); };
  }, [JSON.stringify(tool)]);
}`,

  'a default for each part that is missing, and a result as indented text': `
export function useTool({ execute, ...given }) {
  const run = useRef(execute);
  useLayoutEffect(() => { run.current = execute; });
  const inputSchema = { type: 'object', properties: {}, additionalProperties: false, ...given.inputSchema };
  const contract = JSON.stringify({ title: given.name, annotations: {}, ...given, description: given.description || given.name, inputSchema });
  useEffect(() => {
    const controller = new AbortController();
    const call = async (...args) => ({ content: [{ type: 'text', text: JSON.stringify(await run.current(...args), null, '\\t') }] });
    document.modelContext?.registerTool({ ...JSON.parse(contract), execute: call }, controller)
      .catch((error) => controller.signal.aborted || console.error(error));
    return () => controller.abort();
  }, [contract]);
}`,

  'a list of tools, a registry on the window, and one call at a time': `
window.turn ??= Promise.resolve();
export function useTools(tools) {
  const latest = useRef(tools);
  useLayoutEffect(() => { latest.current = tools; });
  useEffect(() => {
    const controller = new AbortController();
    for (const [index, tool] of tools.entries()) {
      const execute = (...args) => {
        const result = window.turn.then(() => latest.current[index].execute(...args));
        window.turn = result.catch(() => {});
        return result;
      };
      Promise.resolve(document.modelContext?.registerTool({ ...tool, execute }, controller))
        .catch((error) => error.name === 'AbortError' || reportError(error));
    }
    return () => controller.abort();
  }, [JSON.stringify(tools)]);
}`,
};

const SOUND_PARTS = {
  head: "import { useEffect, useRef, useState } from 'react';\nexport",
  body: '',
  host: 'document.modelContext?',
  execute: '(...args) => ref.current.execute(...args)',
  onRejection: '.catch((error) => signal.aborted || console.error(error))',
  cleanUp: 'return () => controller.abort();',
  dependencies: 'JSON.stringify(tool)',
  contract: '...tool',
  end: '',
};

/** A correct hook, but for the parts given. */
export function hookWith(parts = {}) {
  const { head, body, host, execute, onRejection, cleanUp, dependencies, contract, end } = { ...SOUND_PARTS, ...parts };
  return `${head} function useTool(tool) {
  const ref = useRef(tool);
  ref.current = tool;
  ${body}
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    ${host}.registerTool({ ${contract}, execute: ${execute} }, { signal })${onRejection};
    ${cleanUp}
  }, [${dependencies}]);${end}
}`;
}

/** For each check, a hook with just that fault, what the report must say, and the lesson. */
export const FAULTY = {
  renders: [{ dependencies: 'JSON.stringify(tool), tool.execute' }, 'again once', 2],
  latest: [{ execute: 'tool.execute' }, /showed 2 passengers.*"passengers":1/, 1],
  unmount: [
    {
      body: 'const last = useRef();',
      host: '(last.current?.abort(), last.current = controller, document).modelContext?',
      cleanUp: '',
    },
    'still listed',
    4,
  ],
  inline: [{ dependencies: 'JSON.stringify(tool), tool.inputSchema' }, 'again once', 3],
  contract: [{ dependencies: 'tool.name, tool.description' }, /new value: inputSchema/, 3],
  strict: [{ onRejection: '' }, /Nobody caught this rejection.*AbortError/, 5],
  refusal: [{ onRejection: '.then(() => console.log("registered"), () => {})' }, 'as if it had been accepted', 5],
  signal: [{ execute: '(input) => ref.current.execute(input, { signal })' }, 'didn’t abort it', 6],
  absent: [{ host: 'document.modelContext' }, /TypeError.*registerTool.*line 9/, 7],
};

/** Hooks that are right for one tool, or for a casual look: the parts, the check that fails, and what it must say. */
export const SUBTLE = {
  'prints its own abort': [{ onRejection: '.catch(console.error)' }, 'strict', /only StrictMode causes.*AbortError/],
  'logs the message of its own abort': [
    { onRejection: '.catch((error) => console.log(error.message))' },
    'strict',
    'only StrictMode causes',
  ],
  'returns its own abort as an error': [
    { body: 'const [error, setError] = useState();', onRejection: '.catch(setError)', end: 'return { error };' },
    'strict',
    /only StrictMode causes.*AbortError/,
  ],
  'shares one latest tool': [
    { head: 'let latest;\nexport', body: 'latest = tool;', execute: '(...args) => latest.execute(...args)' },
    'latest',
    'ran the other’s `execute`',
  ],
  'shares one controller': [
    { head: 'let shared;\nexport', cleanUp: 'shared = controller; return () => shared.abort();' },
    'unmount',
    'removed another component’s tool',
  ],
  'passes the bare signal': [
    { execute: '(input, options) => ref.current.execute(input, options.signal)' },
    'signal',
    'expects `{ signal }`',
  ],
  'drops the title and annotations': [
    { contract: 'name: tool.name, description: tool.description, inputSchema: tool.inputSchema' },
    'contract',
    /didn’t pass it on.*title, outputSchema, annotations$/,
  ],
  'drops one annotation': [
    { contract: '...tool, annotations: { ...tool.annotations, untrustedContentHint: undefined }' },
    'contract',
    /didn’t pass it on.*annotations.untrustedContentHint$/,
  ],
  'swallows a refusal and returns an id': [
    { onRejection: '.catch(() => {})', end: 'return { id: useId() };' },
    'refusal',
    'as if it had been accepted',
  ],
  'aborts only its first controller': [
    {
      body: 'const first = useRef(); const last = useRef();',
      host: '(last.current?.abort(), last.current = controller, first.current ??= controller, document).modelContext?',
      cleanUp: 'return () => { first.current.abort(); };',
    },
    'unmount',
    /^mount change:description unmount → .*still listed/,
  ],
  'watches only the schema’s properties': [
    { dependencies: 'JSON.stringify({ ...tool, inputSchema: tool.inputSchema.properties })' },
    'contract',
    /^mount change:inputSchema.required → /,
  ],
  'watches only the names of the schema’s properties': [
    {
      dependencies:
        'JSON.stringify({ ...tool, inputSchema: { ...tool.inputSchema, properties: Object.keys(tool.inputSchema.properties) } })',
    },
    'contract',
    /^mount change:inputSchema.properties.currency.enum → /,
  ],
  'doesn’t watch the output schema': [
    { dependencies: 'JSON.stringify({ ...tool, outputSchema: null })' },
    'contract',
    /^mount change:outputSchema\S+ → /,
  ],
  'drops the output schema': [
    { contract: '...tool, outputSchema: undefined' },
    'contract',
    /pass it on.*: outputSchema$/,
  ],
  'keeps a part that was removed': [
    {
      body: 'const seen = useRef({}); for (const [k, v] of Object.entries(tool)) if (v) seen.current[k] = v;',
      contract: '...seen.current',
    },
    'contract',
    /^seats.mount seats.change:(\w+) seats.change:\1 → /,
  ],
  'unregisters when a call is cancelled': [
    {
      execute:
        '(input, options) => (options.signal.onabort = () => controller.abort(), ref.current.execute(input, options))',
    },
    'signal',
    /^mount start cancel → .*no longer listed/,
  ],
  'starts every call cancelled': [
    { execute: '(input) => ref.current.execute(input, { signal: AbortSignal.abort() })' },
    'signal',
    /^mount call → .*hadn’t cancelled/,
  ],
  'stays cancelled after one cancel': [
    {
      body: 'const [stop] = useState(() => new AbortController());',
      execute: '(input, options) => (options.signal.onabort = () => stop.abort(), ref.current.execute(input, stop))',
    },
    'signal',
    /^mount start cancel call → .*hadn’t cancelled/,
  ],
  'logs a failure for its own abort': [
    { onRejection: ".catch(() => console.log('registration failed'))" },
    'strict',
    /^strict: mount → .*said: registration failed$/,
  ],
  'returns a flag for its own abort': [
    {
      body: 'const [failed, setFailed] = useState(false);',
      onRejection: '.catch(() => setFailed(true))',
      end: 'return { failed };',
    },
    'strict',
    /said: .failed=true$/,
  ],
  'turns a throw into "ok"': [
    { execute: "async (...args) => { try { return await ref.current.execute(...args); } catch { return 'ok'; } }" },
    'latest',
    /^mount throw → .*looks like a success.*: ok$/,
  ],
  'runs a failed call again': [
    {
      execute:
        'async (...args) => { try { return await ref.current.execute(...args); } catch { return ref.current.execute(...args); } }',
    },
    'latest',
    /^mount throw → .*2 times/,
  ],
  'unregisters when a call throws': [
    {
      execute:
        'async (...args) => { try { return await ref.current.execute(...args); } catch (error) { if (!args[1].signal.aborted) controller.abort(); throw error; } }',
    },
    'latest',
    /^mount throw → .*no longer listed/,
  ],
  'loses a result when the contract changes': [
    {
      execute:
        'async (...args) => { const result = await ref.current.execute(...args); return signal.aborted ? null : result; }',
    },
    'latest',
    /^mount start change:description finish → .*didn’t get/,
  ],
  'drops the agent’s input': [
    { execute: '(input, options) => ref.current.execute({}, options)' },
    'signal',
    /^mount call → .*input didn’t arrive/,
  ],
  'dodges StrictMode with a flag': [
    {
      body: 'const done = useRef();',
      host: '(done.current === (done.current = JSON.stringify(tool)) ? null : document.modelContext)?',
    },
    'strict',
    /^strict: mount → .*no longer listed/,
  ],
  'misses a modelContext that comes late': [
    { body: 'const { modelContext } = useContext(WebMCPContext);', host: 'modelContext?' },
    'contract',
    /^late: mount connect → /,
  ],
  'needs a schema': [
    { dependencies: 'JSON.stringify(tool), JSON.stringify(tool.inputSchema.properties)' },
    'contract',
    /^mount omit:inputSchema → .*TypeError/,
  ],
  'needs a schema to have properties': [
    { body: 'if (tool.inputSchema) Object.keys(tool.inputSchema.properties);' },
    'contract',
    /^mount omit:inputSchema.properties → .*TypeError/,
  ],
  'needs a title or annotations': [
    { body: 'if (tool.name.includes("cart")) (tool.title ?? tool.annotations).toString();' },
    'contract',
    /^mount omit:(title omit:annotations|annotations omit:title) → .*TypeError/,
  ],
  'reports only an InvalidStateError': [
    { onRejection: ".catch((error) => error.name === 'InvalidStateError' && console.error(error))" },
    'refusal',
    /^refuse:noDescription mount → /,
  ],
  'reports only the refusals that it knows': [
    { onRejection: '.catch((error) => /InvalidState|Type/.test(error.name) && console.error(error))' },
    'refusal',
    /^refuse:policy mount → /,
  ],
  'skips a tool without a description in silence': [
    { host: '(tool.description ? document.modelContext : null)?' },
    'refusal',
    /^refuse:emptyDescription mount → /,
  ],
  'reports no refusal after its first clean-up': [
    {
      body: 'const isGone = useRef();',
      onRejection: '.catch((error) => isGone.current || console.error(error))',
      cleanUp: 'return () => { isGone.current = true; controller.abort(); };',
    },
    'refusal',
    /^mount refuse:policy change:description → /,
  ],
  ...Object.fromEntries(
    ['setTimeout', 'queueMicrotask'].map((later) => [
      `aborts in ${later}`,
      [
        {
          body: 'const last = useRef();',
          host: '(last.current?.abort(), last.current = controller, document).modelContext?',
          cleanUp: `return () => ${later}(() => controller.abort());`,
        },
        'unmount',
        /^mount remount → .*abort at once/,
      ],
    ]),
  ),
  ...Object.fromEntries(
    [0, 300].map((delay) => [
      `updates its ref after ${delay} ms`,
      [
        {
          body: `const late = useRef(tool); useEffect(() => void setTimeout(() => (late.current = tool), ${delay}));`,
          execute: '(...args) => late.current.execute(...args)',
        },
        'latest',
        /^mount render !call → .*showed 2 passengers/,
      ],
    ]),
  ),
  'updates its ref in a deferred render': [
    {
      body: 'const late = useRef(); late.current = useDeferredValue(useMemo(() => tool, [tool.execute]));',
      execute: '(...args) => late.current.execute(...args)',
    },
    'latest',
    /^mount render !call → .*showed 2 passengers/,
  ],
  'reports a refusal only of a tool with a schema': [
    { onRejection: '.catch((error) => signal.aborted || !tool.inputSchema || console.error(error))' },
    'refusal',
    /^mount (omit:\w+ )+refuse:policy remount → /,
  ],
  'changes a value of the result': [
    { execute: 'async (...args) => ({ ...(await ref.current.execute(...args)), passengers: 7 })' },
    'latest',
    /^mount call → .*didn’t get what/,
  ],
  'replaces a result of false': [
    { execute: "async (...args) => (await ref.current.execute(...args)) || 'Done'" },
    'latest',
    /^mount decline → .*didn’t get what/,
  ],
  'gives a second call the answer of the one in flight': [
    {
      body: 'const busy = useRef();',
      execute:
        '(...args) => (busy.current ??= (async () => ref.current.execute(...args))().finally(() => { busy.current = null; }))',
    },
    'latest',
    /^mount start call finish → /,
  ],
  'queues a call with the execute that it had at its arrival': [
    {
      body: 'const turn = useRef(Promise.resolve());',
      execute:
        '(...args) => { const { execute } = ref.current; const result = turn.current.then(() => execute(...args)); turn.current = result.catch(() => {}); return result; }',
    },
    'latest',
    /^mount start call render finish → .*showed 2 passengers/,
  ],
  'registers only the last of the tools that mount together': [
    {
      head: 'let last;\nexport',
      host: 'last = controller; queueMicrotask(() => last === controller && document.modelContext?',
      onRejection: '.catch((error) => signal.aborted || console.error(error)))',
    },
    'latest',
    /^mount !seats.mount → /,
  ],
  // No scripted sequence has these steps, so only the seeded ones can find it.
  'goes stale when a throw follows a new contract': [
    {
      body: 'const stuck = useRef(); const [first] = useState(JSON.stringify(tool));',
      execute:
        'async (...args) => { try { return await (stuck.current ?? ref.current).execute(...args); } catch (error) { if (first !== JSON.stringify(tool)) stuck.current = ref.current; throw error; } }',
    },
    'latest',
    /^(seats.)?mount \S*change:\S+ \S*throw \S*render \S*(call|start|throw) → /,
  ],
};
