// One app with many small components, each named for the way in which it offers a tool.

/** Each of these offers a tool of its own name, in snake case, that falls behind the count. */
const STALE = `
  function MissingDependency({ count }) {
    useEffect(() => register(reader('missing_dependency', () => ({ count }))), []);
  }
  function InALayoutEffect({ count }) {
    useLayoutEffect(() => register(reader('in_a_layout_effect', () => ({ count }))), []);
  }
  function StaleHook({ count }) {
    useStaleWebMCPTool(reader('stale_hook', () => ({ count })));
  }
  function Callback({ count }) {
    useWebMCPTool(reader('callback', useCallback(() => ({ count }), [])));
  }
  function CallbackAsDependency({ count }) {
    const read = useCallback(() => ({ count }), []);
    useEffect(() => register(reader('callback_as_dependency', read)), [read]);
  }
  function MemoizedTool({ count }) {
    useWebMCPTool(useMemo(() => reader('memoized_tool', () => ({ count })), []));
  }
  function MemoizedData({ count }) {
    const summary = useMemo(() => ({ count }), []);
    useWebMCPTool(reader('memoized_data', () => summary));
  }
  function ForgottenRef({ count }) {
    const read = useRef(() => ({ count }));
    useEffect(() => register(reader('forgotten_ref', () => read.current())), []);
  }
  function RefSetOnce({ count }) {
    const latest = useRef();
    useEffect(() => { latest.current = count; }, []);
    useWebMCPTool(reader('ref_set_once', () => ({ count: latest.current })));
  }
  const ReadContext = createContext();
  function FromContext() {
    useWebMCPTool(reader('from_context', useContext(ReadContext).read));
  }
  function ReadProvider({ count }) {
    const read = useCallback(() => ({ count }), []);
    const value = useMemo(() => ({ read }), [read]);
    return <ReadContext.Provider value={value}><FromContext /></ReadContext.Provider>;
  }
  function InMemo({ count }) {
    useStaleWebMCPTool(reader('in_memo', () => ({ count })));
  }
  InMemo = memo(InMemo);
  function InForwardRef({ count }, _ref) {
    useStaleWebMCPTool(reader('in_forward_ref', () => ({ count })));
  }
  InForwardRef = forwardRef(InForwardRef);
  function WithAClock({ count }) {
    const execute = () => ({ content: [{ type: 'text', text: count + ' at ' + performance.now() }] });
    useStaleWebMCPTool(reader('with_a_clock', execute));
  }
  function InItsDescription({ count }) {
    useStaleWebMCPTool(reader('in_its_description', () => ({ count }), { description: 'Reads ' + count }));
  }
  function FailsAfterCleanUp({ count }) {
    useEffect(() => {
      let isActive = true;
      const withdraw = register(reader('fails_after_clean_up', () => (isActive ? { count } : { isError: true })));
      return () => { isActive = false; withdraw(); };
    }, []);
  }
  function ByExample({ count }) {
    useStaleWebMCPTool(reader('by_example', ({ id }) => ({ id, count }), needsId({ examples: ['a'] })));
  }
  function OwnState({ count: given }) {
    const [count, setCount] = useState(0);
    useEffect(() => setCount(given), [given]);
    useEffect(() => register(reader('own_state', async () => ({ count }))), []);
  }
  function SecondInLine({ count }) {
    useEffect(() => {
      const controller = new AbortController();
      const offer = (tool) => document.modelContext.registerTool(tool, controller);
      offer(reader('first_in_line', () => {}, { annotations: {} }))
        .then(() => offer(reader('second_in_line', () => ({ count }))))
        .catch(() => {});
      return () => controller.abort();
    }, []);
  }
  function UnderTheNaiveHook({ count }) {
    useNaiveWebMCPTool(reader('under_the_naive_hook', useCallback(() => ({ count }), [])));
  }
  function UnderThePeer({ count }) {
    usePeer(reader('under_the_peer', useCallback(() => ({ count }), [])));
  }
  function UnderTheOtherPeer({ count }) {
    useOtherPeer(reader('under_the_other_peer', useCallback(() => ({ count }), [])));
  }
  function UnderTheToolkit({ count }) {
    const { execute, ...contract } = reader('under_the_toolkit');
    useRegisterTool({ ...contract, handler: useCallback(() => ({ count }), []) });
  }`;

const CORRECT = `
  function ContractHook({ count }) {
    useWebMCPTool(reader('contract_hook', () => ({ count })));
  }
  function NaiveHook({ count }) {
    useNaiveWebMCPTool(reader('naive_hook', () => ({ count })));
  }
  function Peer({ count }) {
    usePeer(reader('peer', () => ({ count })));
  }
  function OtherPeer({ count }) {
    useOtherPeer(reader('other_peer', () => ({ count })));
  }
  function Toolkit({ count }) {
    const { execute, ...contract } = reader('toolkit');
    useRegisterTool({ ...contract, handler: () => ({ count }) });
  }
  function ReadsARef({ count }) {
    const latest = useRef(count);
    useEffect(() => { latest.current = count; }, [count]);
    useEffect(() => register(reader('reads_a_ref', () => ({ count: latest.current }))), []);
  }
  function ReadsAStore({ count }) {
    const store = useMemo(() => createStore(() => ({ count: 0 })), []);
    useEffect(() => store.setState({ count }), [count]);
    useEffect(() => register(reader('reads_a_store', () => store.getState())), []);
  }
  function ReadsAStoreHook({ count }) {
    const useCount = useMemo(() => create(() => ({ count: 0 })), []);
    useEffect(() => useCount.setState({ count }), [count]);
    useEffect(() => register(reader('reads_a_store_hook', () => useCount.getState())), []);
  }
  function ReadsABox({ count }) {
    const box = useMemo(() => ({ count: 0 }), []);
    useEffect(() => { box.count = count; }, [count]);
    useEffect(() => register(reader('reads_a_box', () => box)), []);
  }
  function HasAnId({ count }) {
    const id = useMemo(() => Math.random(), []);
    const mountedAt = useMemo(() => Date.now(), []);
    useWebMCPTool(reader('has_an_id', () => ({ count, id, mountedAt })));
  }
  function LoadsOnMount({ count }) {
    const [loads, setLoads] = useState(0);
    const load = useCallback(() => setLoads((loads) => loads + 1), []);
    useEffect(() => load(), [load]);
    useEffect(() => register(reader('loads_on_mount', () => ({ count, loads }))), [count, loads]);
    const Note = useCallback(() => <input aria-label="Note" />, []);
    return <p>Loads {loads} <Note /></p>;
  }`;

const UNJUDGED = `
  function Writes() {
    useWebMCPTool({ name: 'writes', description: 'Writes.', execute: () => { window.wasWritten = true; } });
  }
  function NeedsInput({ count }) {
    useStaleWebMCPTool(reader('needs_input', ({ id }) => ({ id, count }), needsId()));
  }
  let calls = 0;
  function Counts() {
    useWebMCPTool(reader('counts', () => ({ calls: calls++ })));
  }
  function SlowClock() {
    const ticks = useRef(0);
    useWebMCPTool(reader('slow_clock', () => Math.min(Math.floor(ticks.current++ / 2), 1)));
  }
  function ChangesMeanwhile() {
    const [isLoaded, setIsLoaded] = useState(false);
    const calls = useRef(0);
    useEffect(() => register(reader('changes_meanwhile', () => {
      if (++calls.current === 2) setIsLoaded(true);
      return { isLoaded };
    })), [isLoaded]);
  }
  function Fails() {
    useWebMCPTool(reader('fails', () => { throw new Error('Down.'); }));
  }
  function Guarded({ count }) {
    const isDone = useRef(false);
    useEffect(() => {
      if (!isDone.current) register(reader('guarded', () => ({ count })));
      isDone.current = true;
    }, []);
  }
  function AfterAnAwait({ count }) {
    useEffect(() => {
      const controller = new AbortController();
      const tool = reader('after_an_await', () => ({ count }));
      Promise.resolve().then(() => document.modelContext.registerTool(tool, controller)).catch(() => {});
      return () => controller.abort();
    }, []);
  }
  function Hangs() {
    useWebMCPTool(reader('hangs', () => new Promise(() => {})));
  }`;

const componentsIn = (source) => [...source.matchAll(/function ([A-Z]\w+)/g)].map(([, name]) => name);

/** `ReadProvider` renders `FromContext`, which has the tool. */
export const STALE_COMPONENTS = componentsIn(STALE).filter((name) => name !== 'ReadProvider');
export const CORRECT_COMPONENTS = componentsIn(CORRECT);

export const toolOf = (component) => component.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/**
 * The source of a module whose `App` renders `components`, and a button that raises the count.
 * `root` is the path by which it imports from this package.
 */
export const staleComponents = (components, root = '.') => `
  import { createContext, forwardRef, memo } from 'react';
  import { useCallback, useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
  import { useWebMCP as usePeer } from 'use-webmcp-tool';
  import { useWebMCP as useOtherPeer } from 'usewebmcp';
  import { create, createStore } from 'zustand';
  import { useRegisterTool, WebMCPProvider } from '${root}/toolkit/index.js';
  import { useNaiveWebMCPTool, useStaleWebMCPTool, useWebMCPTool } from '${root}/use-webmcp-tool.js';

  const reader = (name, execute, more) =>
    ({ name, description: 'Reads.', annotations: { readOnlyHint: true }, execute, ...more });
  const needsId = (more) =>
    ({ inputSchema: { type: 'object', properties: { id: { type: 'string', ...more } }, required: ['id'] } });
  function register(tool) {
    const controller = new AbortController();
    document.modelContext.registerTool(tool, { signal: controller.signal }).catch(() => {});
    return () => controller.abort();
  }
  ${STALE}${CORRECT}${UNJUDGED}
  export default function App() {
    const [count, setCount] = useState(0);
    return <WebMCPProvider>
      <button onClick={() => setCount(count + 1)}>Count {count}</button>
      ${components.map((name) => `<${name === 'FromContext' ? 'ReadProvider' : name} count={count} />`).join('')}
    </WebMCPProvider>;
  }`;

/** The source of a whole app. */
export const staleApp = (components, { strict = true } = {}) => `${staleComponents(components)}
  import { Fragment, StrictMode } from 'react';
  import { createRoot } from 'react-dom/client';
  const Mode = ${strict ? 'StrictMode' : 'Fragment'};
  createRoot(document.getElementById('root')).render(<Mode><App /></Mode>);`;

export async function countUp(page) {
  const button = page.getByRole('button', { name: /^Count/ });
  const count = Number((await button.textContent()).split(' ')[1]);
  await button.click();
  await page.getByRole('button', { name: `Count ${count + 1}` }).waitFor();
}
