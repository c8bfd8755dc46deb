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
  renders: [{ dependencies: 'JSON.stringify(tool), tool.execute' }, 'again 3 times', 2],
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
  inline: [{ dependencies: 'JSON.stringify(tool), tool.inputSchema' }, 'again 3 times', 3],
  contract: [{ dependencies: 'tool.name, tool.description' }, /new value:inputSchema/, 3],
  strict: [{ onRejection: '' }, /Nobody caught this rejection.*AbortError/, 5],
  refusal: [{ onRejection: '.then(() => console.log("registered"), () => {})' }, 'as if it had been accepted', 5],
  signal: [{ execute: '(input) => ref.current.execute(input, { signal })' }, 'didn’t abort it', 6],
  absent: [{ host: 'document.modelContext' }, /TypeError.*registerTool.*Go to line 9/, 7],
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
    'ran the other’s execute',
  ],
  'shares one controller': [
    { head: 'let shared;\nexport', cleanUp: 'shared = controller; return () => shared.abort();' },
    'unmount',
    'removed another component’s tool',
  ],
  'passes the bare signal': [
    { execute: '(input, options) => ref.current.execute(input, options.signal)' },
    'signal',
    'expects { signal }',
  ],
  'drops the title and annotations': [
    { contract: 'name: tool.name, description: tool.description, inputSchema: tool.inputSchema' },
    'contract',
    /didn’t pass it on.*title, annotations$/,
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
};
