// For each rule, code that no rule may object to, and code that gets that rule's finding and no other.
// A snippet that starts with `// ts` needs TypeScript. `expected` lists the findings' message ids.

const TOOL = "{ name: 'a', description: 'b', execute() {} }";
const CONTROLLER = 'const controller = new AbortController(); const { signal } = controller;';
const ABORT = 'return () => controller.abort();';
const REPORT = '.catch(reportRefusal)';

const register = (tool = TOOL, options = '{ signal }') => `document.modelContext.registerTool(${tool}, ${options})`;
const R = register();
const effect = (body, list = '[]') => `useEffect(() => { ${body} }${list && `, ${list}`});`;
const component = (body, parameters = 'props') => `export function Cart(${parameters}) { ${body} return <p />; }`;
const hook = (body, parameters = 'tool') => `export function useTool(${parameters}) { ${body} }`;
/** An effect that makes a controller and aborts it, around some statements. */
const within = (statements, list = '[]') => effect(`${CONTROLLER} ${statements}; ${ABORT}`, list);
const registers = (tool, list = '[]') => within(register(tool) + REPORT, list);
const answering = (answer, rest = '') => `{ name: 'a', description: 'b', ${rest} execute: (input) => ${answer} }`;
const STATE = 'const [cart, setCart] = useState([]);';
const LATEST = 'const latest = useRef(tool); useLayoutEffect(() => { latest.current = tool; });';
const FORWARD = 'execute: (input, options) => latest.current.execute(input, options)';
const NAMES = 'const key = tools.map((tool) => tool.name).join();';
const LATEST_LIST = 'const latest = useRef(tools); useLayoutEffect(() => { latest.current = tools; });';
const BY_NAME = `{ ...tool, execute: (input, options) =>
  (latest.current.find(({ name }) => name === tool.name) ?? tool).execute(input, options) }`;
const registersEach = (tool, list) => within(`for (const tool of latest.current) ${register(tool)}${REPORT}`, list);
const registersAll = (list) => within(`for (const tool of tools) ${register('tool')}${REPORT}`, list);
const catching = (handler) => component(STATE + within(`${R}.catch(${handler})`));
const offering = (body, before = STATE) =>
  component(`${before} useRegisterTool({ name: 'a', description: 'b', async handler(input) { ${body} } });`);
const ts = (code) => `// ts\n${code}`;

export const SNIPPETS = {
  'handle-registration': {
    valid: [
      `await ${R};`,
      `await Promise.all(tools.map((tool) => ${register('tool')}));`,
      `async function main() { await ${R}; } await main();`,
      `export async function start() { await ${R}; }`,
      `export const start = () => ${R};`,
      `export const ready = ${R};`,
      `${R}.then(done, report);`,
      `${R}?.catch?.((error) => { if (!signal.aborted) throw error; });`,
      `${R}.then(done).finally(done).catch(setError);`,
      `const promise = ${R}; if (promise && typeof promise.then === 'function') promise${REPORT};`,
      `let promise; try { promise = ${R}; } catch (error) { report(error); } Promise.resolve(promise)${REPORT};`,
      `const promise = ${R}; promise.catch(() => {}); await promise;`,
      `(async () => { try { await ${R}; } catch (error) { report(error); } })();`,
      `(async () => { for (const tool of tools) await ${register('tool')}; })()${REPORT};`,
      `const all = []; for (const tool of tools) all.push(${register('tool')}); Promise.all(all)${REPORT};`,
      `Promise.allSettled(tools.map((tool) => ${register('tool')})).then(report);`,
      `Promise.resolve().then(() => ${R})${REPORT};`,
      `new Promise((resolve) => resolve(${R}))${REPORT};`,
      `track(${R});`,
      `function watch(promise) { promise${REPORT}; } watch(${R});`,
      `function safely(run) { run()${REPORT}; } safely(() => ${R});`,
      `export async function add() { try { await ${R}; return true; } catch { return false; } }`,
      `function retry() { return ${R}.catch(() => retry()); } retry();`,
      "server.registerTool('a', {}, () => {}); registry.registerTool(tool); registerTool(tool);",
      'const modelContext = new Server(); modelContext.registerTool(tool);',
      'class A { constructor() { this.modelContext = new Server(); } add() { this.modelContext.registerTool(tool); } }',
      `/* WebMCP */ class A extends B { add() { this.registerTool(${TOOL}); this.registry.registerTool(tool); } }`,
      "export function add(modelContext) { modelContext.registerTool('a', {}, run); }",
      'const mc = document.modelContext; export function add(mc) { mc.registerTool(tool); }',
      `import { Agent } from '@modelcontextprotocol/sdk'; new Agent().registerTool(${TOOL});`,
      `const { host } = connect(); host.registerTool(${TOOL});`,
      `// WebMCP
 server.registerTool('a', ${TOOL}); registry.registerTool({ name: 'a', handler() {} }); other.registerTool(tool);`,
      `import * as tools from './webmcp.js'; const { registerTool } = useTools(); tools.registerTool(${TOOL}); registerTool(${TOOL});`,
      `// WebMCP
 const list = { registerTool(tool) { all.push(tool); } }; list.registerTool(${TOOL});`,
      `${CONTROLLER} ${R}.catch(console.error); addEventListener('pagehide', () => controller.abort());`,
      `export async function add() { ${CONTROLLER} await ${R}.catch(console.error); ${ABORT} }`,
      catching('(error) => { if (!signal.aborted) console.error(error); }'),
      catching("(error) => { if (error.name === 'AbortError') return; console.error(error); }"),
      component(`const kept = useRef(); useEffect(() => () => kept.current?.abort(), []);
        useKey('a', () => { ${CONTROLLER} kept.current = controller; ${R}.catch(console.error); });`),
      catching('(error) => signal.aborted || console.error(error)'),
      catching('(error) => reportUnlessAborted(error, signal)'),
      component(within(`ready().then(() => { if (!signal.aborted) ${R}.catch(console.error); })`)),
      component(
        within(`const result = ${R}; if (typeof result === 'function') stops.push(result); else result${REPORT}`),
      ),
      `const handle = await ${R}; export const stop = () => handle?.unregister?.();`,
      `const all = tools.map((tool) => ${register('tool')}); all.forEach((one) => one${REPORT});`,
    ],
    invalid: [
      [`${R};`, 'unhandled'],
      [`void ${R};`, 'unhandled'],
      [`${R}.then(done).finally(done);`, 'unhandled'],
      [`${R}.catch();`, 'unhandled'],
      [`ready && ${R};`, 'unhandled'],
      [`const promise = ${R};`, 'unhandled'],
      [`const promise = ${R}; promise.then(done);`, 'unhandled'],
      [`try { ${R}; } catch (error) { report(error); }`, 'notAwaited'],
      [`function add() { try { return ${R}; } catch (error) { report(error); } } add();`, 'unhandled'],
      [`(async () => { await ${R}; })();`, 'unhandled'],
      [`async function add() { try { await ${R}; } finally { done(); } } add();`, 'unhandled'],
      [`const add = () => ${R}; add()${REPORT}; add();`, 'unhandled'],
      [`tools.forEach((tool) => ${register('tool')});`, 'unhandled'],
      [`tools.forEach(async (tool) => { await ${register('tool')}; });`, 'unhandled'],
      [`Promise.all(tools.map((tool) => ${register('tool')}));`, 'unhandled'],
      [`async function add() { await ${R}; } setTimeout(add, 100);`, 'unhandled'],
      [`import('./polyfill.js').then(() => ${R});`, 'unhandled'],
      [`import('./polyfill.js').then(() => { ${R}; })${REPORT};`, 'unhandled'],
      [`export const Button = () => <button onClick={() => ${R}} />;`, 'unhandled'],
      [`${R}.catch(() => {});`, 'swallowed'],
      [`${R}.catch(() => undefined);`, 'swallowed'],
      [`function quiet(result) { if (result instanceof Promise) result.catch(() => {}); } quiet(${R});`, 'swallowed'],
      [`await Promise.allSettled(tools.map((tool) => ${register('tool')}));`, 'swallowed'],
      [`${R}.catch(() => false);`, 'swallowed'],
      [`${R}.catch((error) => { throw error; });`, 'unhandled'],
      [
        component(
          'const [mc, setMc] = useState(); useMount(() => setMc(document.modelContext), () => { mc.registerTool(tool); });',
        ),
        'unhandled',
      ],
      [`const ignore = () => null; ${R}.then(done, ignore);`, 'swallowed'],
      [`${R}.catch((error) => { if (signal.aborted) return; });`, 'swallowed'],
      [`try { await ${R}; } catch { /* Not supported. */ }`, 'swallowed'],
      ['const { modelContext: mc } = window.document; mc?.registerTool?.(tool);', 'unhandled'],
      ["(document['modelContext'] ?? navigator.modelContext).registerTool(tool);", 'unhandled'],
      ["const find = () => Reflect.get(document, 'modelContext'); find().registerTool(tool);", 'unhandled'],
      ['let mc; if (ready) mc = document.modelContext; const add = mc.registerTool.bind(mc); add(tool);', 'unhandled'],
      ['const mc = document.modelContext; mc.registerTool.call(mc, tool);', 'unhandled'],
      ['function add(host) { host.registerTool(tool); } add(document.modelContext);', 'unhandled'],
      ['class A { #mc = document.modelContext; add() { this.#mc.registerTool(tool); } }', 'unhandled'],
      [
        'class A { constructor() { this.mc = document.modelContext; } add() { this.mc.registerTool(t); } }',
        'unhandled',
      ],
      ['class A extends B { add() { this.modelContext.registerTool(tool); } }', 'unhandled'],
      [
        `import { host } from './webmcp'; for (const tool of [${TOOL}]) host.registerTool({ ...tool, name: 'c' });`,
        'unhandled',
      ],
      [`/* WebMCP */ class A { host; add() { this.host.registerTool(${TOOL}); } }`, 'unhandled'],
      [
        ts('class A { constructor(private modelContext: Host) {} add() { this.modelContext.registerTool(tool); } }'),
        'unhandled',
      ],
      ["import { getModelContext } from './host.js'; getModelContext().registerTool(tool);", 'unhandled'],
      [ts('(document as unknown as Host).modelContext!.registerTool<Input>(tool satisfies Tool);'), 'unhandled'],
      [ts('const mc = (<any>document).modelContext; mc.registerTool(tool);'), 'unhandled'],
      [ts('export function add(mc: ModelContext | undefined) { mc?.registerTool(tool); }'), 'unhandled'],
      [ts(`declare const document: any; const promise = ${R}; type Result = typeof promise;`), 'unhandled'],
      [
        "import { load } from './host.js'; load().then((modelContext) => { modelContext.registerTool(tool); });",
        'unhandled',
      ],
      [`import { load } from './webmcp.js'; load().then((host) => { host.registerTool(${TOOL}); });`, 'unhandled'],
      [
        `import { connect } from './webmcp.js'; const { host } = connect(); host.registerTool(${TOOL}); host.registerTool(other);`,
        'unhandled',
        'unhandled',
      ],
      ["import { host } from './web-mcp.js'; host.registerTool({ ...contract, execute });", 'unhandled'],
      [
        "import { whenModelContextReady } from './host.js'; (await whenModelContextReady()).registerTool(tool);",
        'unhandled',
      ],
      [catching('console.error'), 'reportsAbort'],
      [catching('(error) => { if (error instanceof Error) console.error(error.message); }'), 'reportsAbort'],
      [catching('setCart'), 'reportsAbort'],
      [catching("(error) => console.warn('Failed', error instanceof Error ? error.message : error)"), 'reportsAbort'],
      [catching('(error) => { if (import.meta.env.DEV) console.warn(error); }'), 'reportsAbort'],
      [`const log = (error) => console.error(error); ${catching('(error) => log(error)')}`, 'reportsAbort'],
      [component(within(`const promise = ${R}; Promise.resolve(promise).then(done, console.error)`)), 'reportsAbort'],
      [
        component(within(`(async () => { try { await ${R}; } catch (error) { console.error(error); } })()`)),
        'reportsAbort',
      ],
      [`export function add() { ${CONTROLLER} ${R}.catch(console.error); ${ABORT} }`, 'reportsAbort'],
      [component(effect(`return ${R};`)), 'notACleanUp'],
      [component(effect(`const stop = ${R}; return () => stop?.();`)), 'notACleanUp'],
      [component(effect(`const handle = ${R}; return () => handle.dispose();`)), 'notACleanUp'],
      [
        component(
          effect(
            `const stops = tools.map((tool) => ${register('tool')}); return () => stops.forEach((stop) => stop());`,
          ),
        ),
        'notACleanUp',
      ],
      [
        component(`const kept = useRef(); ${effect(`kept.current = ${R}; return () => kept.current?.();`)}`),
        'notACleanUp',
      ],
      [
        `const handles = new Map(); handles.set('a', ${R}); export const stop = () => handles.get('a').unregister();`,
        'notACleanUp',
      ],
    ],
  },

  'withdraw-tool': {
    valid: [
      `await document.modelContext.registerTool(${TOOL});`,
      component(effect(`${CONTROLLER} ${register(TOOL, 'controller')}${REPORT}; ${ABORT}`)),
      component(effect(`${CONTROLLER} const options = { signal }; ${register(TOOL, 'options')}${REPORT}; ${ABORT}`)),
      component(effect(`${CONTROLLER} ${R}${REPORT}; return controller.abort.bind(controller);`)),
      component(effect(`${CONTROLLER} ${R}${REPORT}; function stop() { controller.abort(); } return stop;`)),
      component(effect(`${CONTROLLER} ${R}${REPORT}; return onLeave({ controller });`)),
      component(
        effect(`${CONTROLLER} ${R}${REPORT}; page.signal.addEventListener('abort', () => controller.abort());`),
      ),
      component(
        `const kept = useRef(); useAbortOnLeave(kept); ${effect(`${CONTROLLER} kept.current = controller; ${R}${REPORT};`)}`,
      ),
      component(
        within(`const options = {}; Object.assign(options, { signal }); ${register(TOOL, 'options')}${REPORT}`),
      ),
      component(effect(`${CONTROLLER} ${R}${REPORT}; return onLeave(controller);`)),
      component(effect(`${CONTROLLER} ${R}${REPORT}; return onLeave(() => controller.abort());`)),
      component(effect(`${register(TOOL, '{ signal: props.signal }')}${REPORT};`, '[props.signal]')),
      component(effect(`${register(TOOL, 'props.options')}${REPORT};`, '[props.options]')),
      component(within(register(TOOL, '{ signal: AbortSignal.any([signal, props.signal]) }') + REPORT)),
      component(
        effect(`const controllers = tools.map((tool) => { ${CONTROLLER} ${register('tool')}${REPORT}; return controller; });
          return () => controllers.forEach((one) => one.abort());`),
      ),
      component(
        effect(`const stops = []; for (const tool of tools) {
          ${CONTROLLER} ${register('tool')}${REPORT}; stops.push(() => controller.abort()); }
          return () => { for (const stop of stops) stop(); };`),
      ),
      component(`const kept = useRef(null); ${effect(`${CONTROLLER} kept.current = controller; ${R}${REPORT};`)}
        useEffect(() => () => kept.current?.abort(), []);`),
      component(
        `const kept = useRef(new Map()); ${effect(`${CONTROLLER} const all = kept.current;
        all.set('a', controller); ${R}${REPORT}; return () => { for (const [, one] of kept.current) one.abort(); };`)}`,
      ),
      `function add() { ${CONTROLLER} ${R}${REPORT}; ${ABORT} } ${component('useEffect(add, []);')}`,
      `function add() { ${CONTROLLER} ${R}${REPORT}; return { stop: () => controller.abort() }; }
        ${component(effect('const { stop } = add(); return stop;'))}`,
      `async function add() { ${CONTROLLER} await ${R}; ${ABORT} }
        ${component(effect(`let stop; add().then((given) => { stop = given; })${REPORT}; return () => stop?.();`))}`,
      `class Cart extends Component { componentDidMount() { this.c = new AbortController();
        ${register(TOOL, '{ signal: this.c.signal }')}${REPORT}; } componentWillUnmount() { this.c.abort(); } }`,
    ],
    invalid: [
      [component(effect(`document.modelContext.registerTool(${TOOL})${REPORT};`)), 'noSignal'],
      [component(within(register(TOOL, '{ abortSignal: signal }') + REPORT)), 'noSignal'],
      [component(within(`document.modelContext.registerTool({ name: 'a', signal })${REPORT}`)), 'misplaced'],
      [component(effect(register(TOOL, 'props.signal') + REPORT)), 'misplaced'],
      [component(within(register(TOOL, '{}, { signal }') + REPORT)), 'noSignal'],
      [component(effect(`${CONTROLLER} ${R}${REPORT}; return () => signal.abort();`)), 'noAbort'],
      [component(within(register(TOOL, 'controller.signal') + REPORT)), 'misplaced'],
      [component(within(register(TOOL, '{ signal: controller }') + REPORT)), 'misplaced'],
      [component(effect(`${CONTROLLER} ${R}${REPORT};`)), 'noAbort'],
      [component(effect(`${CONTROLLER} ${R}${REPORT}; return () => console.log('gone');`)), 'noAbort'],
      [component(effect(`${CONTROLLER} ${R}${REPORT}; return controller.abort;`)), 'noAbort'],
      [component(effect(`${CONTROLLER} ${R}${REPORT}; return () => controller.abort;`)), 'noAbort'],
      [component(within(register(TOOL, '{ signal: new AbortController().signal }') + REPORT)), 'noAbort'],
      [component(effect(`${CONTROLLER} ${R}.catch((error) => { controller.abort(); report(error); });`)), 'noAbort'],
      [component(effect(`(async () => { ${CONTROLLER} await ${R}; ${ABORT} })()${REPORT};`)), 'noAbort'],
      [component(`React.useLayoutEffect(async () => { ${CONTROLLER} ${R}${REPORT}; ${ABORT} }, []);`), 'asyncEffect'],
      [`function add() { ${CONTROLLER} ${R}${REPORT}; ${ABORT} } ${component(effect('add();'))}`, 'noAbort'],
      [`const add = (signal) => ${R}${REPORT}; ${component(within('add()'))}`, 'noSignal'],
      [
        `import { useEffect as useRun } from 'react'; ${component(`useRun(() => { ${CONTROLLER} ${R}${REPORT}; }, []);`)}`,
        'noAbort',
      ],
      [`class Cart extends Component { componentDidMount() { ${CONTROLLER} ${R}${REPORT}; } }`, 'noAbort'],
      [
        component(effect(`${CONTROLLER} ${R}${REPORT};`) + effect(`${CONTROLLER} fetch('/', { signal }); ${ABORT}`)),
        'noAbort',
      ],
      [
        `import { load } from './webmcp.js'; ${component(effect(`load().then((host) => host.registerTool(${TOOL}))${REPORT};`))}`,
        'noSignal',
      ],
    ],
  },

  'stable-registration': {
    valid: [
      `const tool = ${TOOL}; ${component(registers('tool', '[tool]'))}`,
      component(`const tool = useMemo(() => (${TOOL}), []); ${registers('tool', '[tool]')}`),
      component(`const [tool] = useState(() => (${TOOL})); ${registers('tool', '[tool]')}`),
      component(`const tool = findTool(props.id); ${registers('tool', '[tool]')}`),
      component(`const schema = { a: 1 }; ${registers(TOOL, '[JSON.stringify(schema), schema.a]')}`),
      component(`const a = {}; const key = useMemo(() => JSON.stringify(a), [a]); ${registers(TOOL, '[key]')}`),
      component(`const key = props.tools.map((tool) => tool.name).join(); ${registers(TOOL, '[key]')}`),
      `const make = () => (${TOOL}); const made = make(); ${component(registers('made', '[made]'))}`,
      `let kept; const get = () => (kept ??= ${TOOL}); ${component(`const a = get(); ${registers('a', '[a]')}`)}`,
      hook(registers('tool', 'list'), 'tool, list'),
      hook(
        LATEST_LIST + within(`for (const tool of tools) ${register(BY_NAME)}${REPORT}`, '[tools.length, hash(tools)]'),
        'tools',
      ),
      hook(`const last = useRef(); ${effect(
        `if (last.current?.tool === tool) return; last.current?.controller.abort();
        ${CONTROLLER} last.current = { tool, controller }; ${register('tool')}${REPORT};`,
        '',
      )}
        useEffect(() => () => last.current?.controller.abort(), []);`),
      `export function useVueTool(tool) { const error = ref(); ${register('tool')}${REPORT}; }`,
      component(`const add = () => ${R}${REPORT}; const later = debounce(add); useKey('a', add);`),
      `function useTool(tool) { ${registers('tool', '[tool]')} } const tool = ${TOOL}; ${component('useTool(tool);')}`,
      hook(`const steady = useDeepMemo(tool); ${registers('steady', '[steady]')}`),
      hook(registers(answering('store.read(id)'), '[store, id]'), 'store, id'),
      hook(LATEST + registers(`{ name: tool.name, ${FORWARD} }`, '[tool.name, tool.enabled]')),
      component(STATE + registers(answering('cart', 'inputSchema: { enum: cart },'), '[cart]')),
      component(
        STATE +
          effect(
            `if (cart.length === 0) return; ${CONTROLLER} ${register(answering('cart'))}${REPORT}; ${ABORT}`,
            '[cart]',
          ),
      ),
      component(STATE + registers(answering('setCart([])'), '[setCart]')),
      component(`const [version] = useVersion(); ${registers(TOOL, '[version]')}`),
      component(
        `const router = useRouter(); const t = useTranslate(); ${registers(answering('router.push(t(input))'), '[router, t]')}`,
      ),
      `const make = (items) => (items.length ? ${answering('items')} : ${TOOL}); ${component(STATE + registers('make(cart)', '[cart]'))}`,
    ],
    invalid: [
      [hook(registers('tool', '')), 'noDependencies'],
      [hook(registers('tool', 'undefined')), 'noDependencies'],
      [component(`const tool = ${TOOL}; ${registers('tool', '[tool]')}`), 'newDependency'],
      [
        component(`${STATE} function execute() { return cart; } ${registers('{ execute }', '[execute]')}`),
        'newDependency',
      ],
      [component(`const ids = props.items.map((item) => item.id); ${registers(TOOL, '[ids]')}`), 'newDependency'],
      [component(`const schema = props.schema ?? {}; ${registers(TOOL, '[schema]')}`), 'newDependency'],
      [hook(registers(TOOL, '[schema]'), '{ schema = {} }'), 'newDependency'],
      [hook(registers('rest', '[rest]'), '{ enabled, ...rest }'), 'newDependency'],
      [component(`const a = []; const run = useCallback(() => a, [a]); ${registers(TOOL, '[run]')}`), 'newDependency'],
      [component(`const tool = useMemo(() => (${TOOL})); ${registers('tool', '[tool]')}`), 'newDependency'],
      [`const make = () => (${TOOL}); ${component(`const a = make(); ${registers('a', '[a]')}`)}`, 'newDependency'],
      [hook(registers('tool', '[tool]')) + component(`useTool(${TOOL});`), 'newDependency'],
      [ts(component(`const tool = ${TOOL} as const; ${registers('tool', '[tool] as const')}`)), 'newDependency'],
      [component(`${R}${REPORT};`), 'inRender'],
      [component(`${STATE} tools.forEach((tool) => ${register('tool')}${REPORT});`), 'inRender'],
      [hook(registers('tool', '[tool]')), 'callersDependency'],
      [hook(registersAll('[tools]'), 'tools'), 'callersDependency'],
      [
        hook(
          registers('{ name, inputSchema, execute }', '[name, inputSchema, execute]'),
          '{ name, inputSchema, execute }',
        ),
        'callersDependency',
        'callersDependency',
      ],
      [
        hook(registers('{ name, execute: (...all) => onCall(...all) }', '[name, onCall]'), 'name, onCall'),
        'callersDependency',
      ],
      [hook(`const full = useMemo(() => ({ ...tool }), [tool]); ${registers('full', '[full]')}`), 'callersDependency'],
      [component(STATE + registers(answering('cart'), '[cart]')), 'handlersState'],
      [component(`${STATE} const count = cart.length; ${registers(answering('count'), '[count]')}`), 'handlersState'],
      [
        component(`${STATE} const read = useCallback(() => cart, [cart]); ${registers('{ execute: read }', '[read]')}`),
        'handlersState',
      ],
      [
        component(
          `${STATE} const tool = useMemo(() => (${answering('cart')}), [cart]); ${registers('tool', '[tool]')}`,
        ),
        'handlersState',
      ],
      [
        component(`const items = useCart((state) => state.items); ${registers(answering('items.length'), '[items]')}`),
        'handlersState',
      ],
      [
        `const make = ({ cart }) => (${answering('cart')}); ${component(STATE + registers('make({ cart })', '[cart]'))}`,
        'handlersState',
      ],
    ],
  },

  'fresh-tool': {
    valid: [
      component(registers(answering('cart'), '[cart]'), '{ cart }'),
      component(STATE + registers(answering('setCart((cart) => [...cart, input])'))),
      component(`${STATE} const add = (id) => setCart((old) => [...old, id]); ${registers(answering('add(input)'))}`),
      component(`${STATE} const ref = useRef(cart); ref.current = cart; ${registers(answering('ref.current'))}`),
      component(`${STATE} const ref = useRef(cart); ${effect('ref.current = cart;', '[cart]')}
        ${registers(answering('ref.current.length'))}`),
      component(`${STATE} const ref = useLatest(cart); ${registers(answering('ref.current'))}`),
      component(`${STATE} const read = useEffectEvent(() => cart); ${registers(answering('read()'))}`),
      component(
        `const read = useCallback(() => cart, [cart]); ${registers(answering('read()'), '[read]')}`,
        '{ cart }',
      ),
      component(`const count = cart.length; ${registers(answering('count'), '[count]')}`, '{ cart }'),
      component(`${STATE} const ref = useRef(cart.length); ${registers(answering('ref.current++'))}`),
      component(`const [store] = useState(makeStore); const limit = 3; ${registers(answering('store.read(limit)'))}`),
      component(`const [state, dispatch] = useReducer(reduce, {}); ${registers(answering('dispatch(input)'))}`),
      component(`const router = useRouter(); const add = useCart((state) => state.add);
        ${registers(answering('router.push(add(input))'))}`),
      component(
        `${STATE} const box = useMemo(() => ({ cart }), []); box.cart = cart; ${registers(answering('box.cart'))}`,
      ),
      component(registers(answering('useCart.getState().items'))),
      component(registers(answering('props.store.getState()'))),
      component(registers(answering('user.id'), '[user.id]'), '{ user }'),
      component(registers(answering('format(user)'), '[user.id]'), '{ user }'),
      component(STATE + within(`console.log(cart); ${R}.catch(() => report(cart))`)),
      hook(LATEST + registers(`{ ...latest.current, ${FORWARD} }`, '[JSON.stringify(tool)]')),
      hook(
        LATEST +
          registers(`{ name: tool.name, inputSchema: tool.schema, ${FORWARD} }`, '[tool.name, hash(tool.schema)]'),
      ),
      hook(`${LATEST} const { execute, ...rest } = tool; const key = JSON.stringify(rest);
        ${registers(`{ ...JSON.parse(key), ${FORWARD} }`, '[key]')}`),
      hook(`${LATEST} const steady = useDeepMemo(tool); ${registers(`{ ...tool, ${FORWARD} }`, '[steady]')}`),
      hook(registers('tool', '[tool.name, ...more]'), 'tool, more'),
      hook(registers('tool', 'options.deps'), 'tool, options'),
      hook(registers('tool', 'deps.map((one) => JSON.stringify(one))'), 'tool, deps'),
      hook(registers('tool', 'isSteady ? [] : undefined'), 'tool, isSteady'),
      hook(registersAll('[...tools.map((one) => one.name), ...deps]'), 'tools, deps'),
      `function keyOf(tool) { const parts = []; for (const key in tool) parts.push(tool[key]); return parts.join(); }
        ${hook(LATEST + registers(`{ ...tool, ${FORWARD} }`, '[keyOf(tool)]'))}`,
      `function useNewest(value) { const ref = useRef(value); ref.current = value; return ref; }
        ${component(`${STATE} const newest = useNewest(cart); ${registers(answering('newest.current'))}`)}`,
      `const make = (read) => (${answering('read()')});
        ${component(`${STATE} const ref = useRef(); ref.current = cart; ${registers('make(() => ref.current)')}`)}`,
      ts(component(STATE + registers(answering('input as typeof cart')))),
      hook(LATEST_LIST + registersEach(BY_NAME, '[JSON.stringify(tools)]'), 'tools'),
      hook(
        LATEST_LIST + registersEach(BY_NAME, '[JSON.stringify(tools.map(({ execute, ...rest }) => rest))]'),
        'tools',
      ),
      hook(
        LATEST_LIST +
          registersEach(BY_NAME, '[JSON.stringify(tools.map((one) => [one.name, one.description, one.inputSchema]))]'),
        'tools',
      ),
      hook(LATEST_LIST + registersEach(BY_NAME, '[tools.map(hash).join()]'), 'tools'),
      hook(LATEST + registers(`{ ...tool, ${FORWARD} }`, '[JSON.stringify(tool), ...deps]'), 'tool, deps = []'),
      offering('return cart;'),
      component(
        registers(
          answering('items.length', 'inputSchema: { enum: items.map(({ id }) => id) },'),
          '[items.map(({ id }) => id).join()]',
        ),
        '{ items }',
      ),
      component(`${STATE} const handler = useCallback(() => cart, [cart]); useRegisterTool({ name: 'a', handler });`),
      component(
        `${STATE} const handler = useCallback(() => setCart([]), []); useRegisterTool({ name: 'a', handler });`,
      ),
      component(`${STATE} const handler = useCallback(() => cart, []); useDrawingTool({ handler });`),
    ],
    invalid: [
      [component(STATE + registers(answering('cart'))), 'staleHandler'],
      [component(STATE + registers(answering('setCart([...cart, input])'))), 'staleHandler'],
      [component(STATE + registers(answering('JSON.stringify(cart)'), '[cart.length]')), 'staleHandler'],
      [component(`${STATE} const total = sum(cart); ${registers(answering('total'))}`), 'staleHandler'],
      [component(`${STATE} const read = () => cart; ${registers('{ execute: read }')}`), 'staleHandler'],
      [
        component(`${STATE} const read = useCallback(() => cart, []); ${registers('{ execute: read }', '[read]')}`),
        'staleHandler',
      ],
      [
        component(`${STATE} const read = useCallback(() => cart, [cart]); ${registers('{ execute: read }')}`),
        'staleHandler',
      ],
      [
        component(`${STATE} const tool = useMemo(() => (${answering('cart')}), []); ${registers('tool', '[tool]')}`),
        'staleHandler',
      ],
      [component(registers(answering('props.items.map(format)'))), 'staleHandler'],
      [component(registers(answering('onAdd(input)')), '{ onAdd }'), 'staleHandler'],
      [component(registers(answering('props.addItem(input)'))), 'staleHandler'],
      [
        component(`const items = useCart((state) => state.items); ${registers(answering('({ items })'))}`),
        'staleHandler',
      ],
      [component(`const { user } = useContext(Auth); ${registers(answering('user.name'))}`), 'staleHandler'],
      [
        component(`${STATE} ${within(`for (const tool of [${answering('cart')}]) ${register('tool')}${REPORT}`)}`),
        'staleHandler',
      ],
      [
        `const make = (items) => (${answering('items')}); ${component(STATE + registers('make(cart)'))}`,
        'staleHandler',
      ],
      [
        component(
          `${STATE} const add = useCallback(() => { ${CONTROLLER} ${register(answering('cart'))}${REPORT}; ${ABORT} }, []); useEffect(add, [add]);`,
        ),
        'staleHandler',
      ],
      [component(STATE + registers('makeTool(cart)')), 'staleHandler'],
      [hook(registers('tool')), 'keptHandler'],
      [hook(registers('tool', '[tool.name]')), 'keptHandler'],
      [hook(registers('tool', '[JSON.stringify(tool)]')), 'keptHandler'],
      [hook(registers('{ name, execute }', '[name]'), '{ name, execute }'), 'keptHandler'],
      [hook(LATEST + registers('latest.current', '[JSON.stringify(tool)]')), 'keptHandler'],
      [hook(LATEST + registers('{ execute: latest.current.execute }')), 'keptHandler'],
      [
        hook(
          LATEST +
            within(
              `const kept = latest.current; ${register('{ execute: (...all) => kept.execute(...all) }')}${REPORT}`,
            ),
        ),
        'keptHandler',
      ],
      [component(`${STATE} const ref = useRef(cart); ${registers(answering('ref.current'))}`), 'staleRef'],
      [
        hook(`const latest = useRef(tool); ${effect('latest.current = tool;')} ${registers(`{ ${FORWARD} }`)}`),
        'staleRef',
      ],
      [
        hook(`const ref = useRef(run); ${registers('{ execute: (...all) => ref.current(...all) }')}`, 'run'),
        'staleRef',
      ],
      [hook(LATEST + registers(`{ ...latest.current, ${FORWARD} }`)), 'staleContract'],
      [hook(LATEST + registers(`{ ...tool, ${FORWARD} }`, '[tool.name]')), 'staleContract'],
      [
        hook(LATEST + registers(`{ name: tool.name, annotations: tool.annotations, ${FORWARD} }`, '[tool.name]')),
        'staleContract',
      ],
      [
        component(STATE + registers(answering('1', 'inputSchema: { enum: cart.map((item) => item.id) },'))),
        'staleContract',
      ],
      [component(registers("{ description: 'For ' + city, execute() {} }"), '{ city }'), 'staleContract'],
      [hook(registers('tool', 'deps'), 'tool, deps = []'), 'keptHandler'],
      [hook(registers('tool', '[tool.name, ...(deps ?? [])]'), 'tool, deps'), 'keptHandler'],
      [hook(registersAll('[tools.length]'), 'tools'), 'keptHandler'],
      [hook(registersAll('tools.map((one) => one.name)'), 'tools'), 'keptHandler'],
      [hook(registersAll('[...tools.map(({ name }) => name).sort()]'), 'tools'), 'keptHandler'],
      [hook(LATEST_LIST + NAMES + registersEach(BY_NAME, '[key]'), 'tools'), 'staleContract'],
      [
        hook(
          `${LATEST_LIST} const key = useMemo(() => tools.filter(Boolean).map(({ name }) => name).sort().join(), [tools]);
 ${registersEach(BY_NAME, '[key]')}`,
          'tools',
        ),
        'staleContract',
      ],
      [
        `const keyOf = (list) => list.map((one) => one.name).join(); ${hook(LATEST_LIST + registersEach(BY_NAME, '[keyOf(tools)]'), 'tools')}`,
        'staleContract',
      ],
      ...[
        "useRegisterTool({ name: 'a', handler: read })",
        "useRegisterTools([{ name: 'a', handler: () => read() }])",
        "useWebMCPTool({ name: 'a', execute: read })",
        "useFormTool({ name: 'a', onSubmit: read })",
        "useWebMCP({ name: 'a', execute: read }, [cart])",
        "useMcpTool({ name: 'a', handler: read })",
        "useWebMCPContext({ tools: [{ name: 'a', execute: read }] })",
      ].map((call) => [component(`${STATE} const read = useCallback(() => cart, []); ${call};`), 'staleMemo']),
      [
        component(`${STATE} const tools = useMemo(() => [${answering('cart')}], []); useWebMCPTools(tools);`),
        'staleMemo',
      ],
      [offering('return ref.current;', `${STATE} const ref = useRef(cart);`), 'staleRef'],
    ],
  },

  'settled-result': {
    valid: [
      offering('const row = { id: input.id }; setCart((old) => [...old, row]); return row;'),
      offering('setCart((old) => { let next = old; next = [...next, input]; return next; }); return true;'),
      offering('let count; flushSync(() => setCart((old) => { count = old.length; return old; })); return count;'),
      offering(
        'const kept = {}; if (input.add) { setCart((old) => (kept.rows = old)); return true; } return kept.rows;',
      ),
      offering(
        'ref.current = [input]; setCart(() => (ref.current = [input])); return ref.current;',
        `${STATE} const ref = useRef();`,
      ),
      offering('return new Promise((resolve) => setCart((old) => { resolve(old.length); return old; }));'),
      offering(
        'let count; await new Promise((resolve) => setCart((old) => { count = 1; resolve(); return old; })); return count;',
      ),
      offering('let count; setCart((old) => { count = old.length; return old; }); await nextRender(); return count;'),
      offering('let count; store.setState((old) => { count = old.length; return old; }); return count;'),
      offering(
        'let count; setCart((old) => { count = 1; return old; }); return count;',
        'const setCart = useSetAtom(atom);',
      ),
      offering(
        'let count; setCart((old) => { count = 1; return old; }); return count;',
        'const setCart = useCart((state) => state.setCart);',
      ),
      offering('let count; setCart((old) => { count = 1; return old; }); setTimeout(() => log(count)); return true;'),
      offering('let count; setTimeout(() => setCart((old) => { count = 1; return old; })); return count;'),
      offering('const result = { ok: true }; setCart((old) => { result.count = 1; return old; }); return result.ok;'),
      offering(
        'return cart;',
        `${STATE} const click = () => { let ok; setCart((old) => { ok = true; return old; }); return ok; };`,
      ),
    ],
    invalid: [
      ...[
        'let result = { ok: false }; setCart((old) => { result = { ok: true }; return [...old, input]; }); return result;',
        'const result = { ok: false }; setCart((old) => { result.ok = true; return old; }); return result;',
        "let found; setCart((old) => old.map((row) => { found = row; return row; })); if (!found) throw new Error('No row');",
        'const kept = {}; const read = () => kept.rows; setCart((old) => (kept.rows = [...old, input])); return read();',
        'let count; setCart((old) => { count = old.length; return old; }); return await describe(count);',
        'const added = []; setCart((old) => { added.push(input); return old; }); return { added };',
        'const added = []; input.ids.forEach((id) => setCart((old) => { added.push(id); return old; })); return added;',
        'let ok; startTransition(() => { setCart((old) => { ok = true; return old; }); }); return ok;',
        'let gone; setCart((old) => { gone = old; return []; }); return input.ids.filter((id) => gone.includes(id));',
        'let count = 0; const update = (old) => { count++; return old; }; setCart(update); return count;',
        'let next, ok; setCart((old) => { ({ next, ok } = add(old)); return next; }); return ok;',
        'let ok; const change = (edit) => setCart((old) => edit(old)); change((old) => { ok = true; return old; }); return ok;',
      ].map((body) => [offering(body), 'inUpdater']),
      [offering('let ok; props.setRows((old) => { ok = true; return old; }); return ok;'), 'inUpdater'],
      ...[
        `const latest = useRef(); latest.current = { add }; ${registers(answering('latest.current.add(input)'))}`,
        'useWebMCP({ add });',
        "const actions = useContext(Actions); useWebMCPTool({ name: 'a', execute: (input) => actions.add(input) });",
      ].map((use) => [
        component(`${STATE} const add = useCallback((row) => {
          let ok = false; setCart((old) => { ok = true; return [...old, row]; }); return { ok }; }, []); ${use}`),
        'inUpdater',
      ]),
    ],
  },

  'forward-signal': {
    valid: [
      ...[
        '(...all) => tool.execute(...all)',
        '(input, { signal }) => tool.execute(input, { signal })',
        '(input, options = {}) => tool.execute(parse(input), { ...options, user })',
        'function () { return tool.execute.apply(this, arguments); }',
        '(input) => database.execute(input.query)',
        '(input) => tool.schema.parse(input)',
        "() => button.addEventListener('click', () => tool.execute({}))",
      ].map((execute) => `export const add = (tool, database) => ${register(`{ ...tool, execute: ${execute} }`)};`),
      `const search = (input) => find(input); await ${register(answering('search(input)'))};`,
      component(registers(answering('onSearch(input.query)'), '[onSearch]'), '{ onSearch }'),
      ...[
        'execute: () => string',
        '{ execute }: { execute(): string }',
        '{ execute }: Readonly<Options>',
        'execute: Handler | undefined',
        'execute: VoidFunction',
        'execute: { (): string }',
      ].map((parameter) =>
        ts(`type Handler = () => string; interface Base { execute?: Handler } interface Options extends Base { name: string }
    export const add = (${parameter}) => ${register('{ execute: () => execute() }')};`),
      ),
      `/** @param {() => string} execute */ export const add = (execute) => ${register('{ execute: () => execute() }')};`,
      ts(`type Tool = { name: string; execute: () => void };
  export const add = (tools: readonly Tool[]) => tools.map((tool) => ${register('{ ...tool, execute: () => tool.execute() }')});`),
      `function useTool(tool) { ${LATEST + registers('{ ...tool, execute: () => latest.current.execute() }', '[JSON.stringify(tool)]')} }
  ${component(`useTool(${TOOL});`)}`,
    ],
    invalid: [
      ...[
        '(input) => tool.execute(input)',
        'input => tool.execute(input)',
        '(input, options) => tool.execute(input)',
        'async (input) => { try { return await tool.handler(input); } catch { return null; } }',
        '(...all) => tool.execute(all[0])',
        '() => tool.execute()',
        '(input, client) => client.confirm() && tool.execute(input)',
        '(input, options) => logged(input, options)',
        'guarded(tool.execute)',
      ].map((execute) => [
        `const guarded = (inner) => (input) => inner(input);
        export function add(tool) { const logged = (input) => tool.execute(input);
          return ${register(`{ ...tool, execute: ${execute} }`)}; }`,
        'dropped',
      ]),
      [
        hook(
          LATEST +
            registers('{ ...tool, execute: (input) => latest.current.execute(input) }', '[JSON.stringify(tool)]'),
        ),
        'dropped',
      ],
      [hook(registers('{ name, execute: (input) => onCall(input) }', 'list'), 'name, onCall, list'), 'dropped'],
      [hook(LATEST + registers(answering('latest.current.execute(input)'))), 'dropped'],
      [
        `/** @param {() => void} onDone
          * @param {(input, options) => string} execute */
        export const add = (onDone, execute) => ${register('{ execute: () => execute() }')};`,
        'dropped',
      ],
      [
        hook(
          `const ref = useRef(); ref.current = execute; ${registers('{ name, execute: (a) => ref.current(a) }', '[name]')}`,
          '{ name, execute }',
        ),
        'dropped',
      ],
      [
        `for (const tool of tools) await ${register('{ ...tool, execute: (input) => tool.execute(input) }')};`,
        'dropped',
      ],
      [
        `const search = (input, { signal } = {}) => fetch(input, { signal }); await ${register(answering('search(input)'))};`,
        'dropped',
      ],
      [
        ts(
          `export const add = (tool: Tool) => ${register('{ ...tool, execute: (input: In): Out => tool.execute(input as In) }')};`,
        ),
        'dropped',
      ],
      [
        ts(
          `export const add = (tool: { execute(input: In, options: Options): Out }) => ${register('{ ...tool, execute: (input) => tool.execute(input) }')};`,
        ),
        'dropped',
      ],
      [
        `function useTool(tool) { ${LATEST + registers('{ ...tool, execute: (input) => latest.current.execute(input) }', '[JSON.stringify(tool)]')} }
  ${component("useTool({ name: 'a', execute: (input, options) => load(input, options) });")}`,
        'dropped',
      ],
    ],
  },

  'current-api': {
    valid: [
      'if (!document.modelContext) navigator.modelContext?.provideContext({ tools });',
      'export const find = () => document.modelContext ?? navigator.modelContext;',
      'const host = "modelContext" in document ? document : navigator; await host.modelContext.registerTool(tool);',
      'for (const host of [document, navigator]) await host.modelContext?.registerTool(tool);',
      `if (document.modelContext) await ${R}; else navigator.modelContext?.provideContext({ tools });`,
      `const mc = document.modelContext; if (mc.registerTool) await ${R}; else mc.provideContext({ tools });`,
      `if (!document.modelContext && 'modelContext' in navigator) warn(); await ${R};`,
      'navigator.modelContext = polyfill; registry.unregisterTool(name); theme.provideContext(value);',
      component(
        effect(`${CONTROLLER} ${R}${REPORT};
        return () => { controller.abort(); document.modelContext.unregisterTool?.('a'); };`),
      ),
      component(
        effect(`if (document.modelContext) { ${CONTROLLER} ${R}${REPORT}; ${ABORT} }
        navigator.modelContext?.registerTool(${TOOL}); return () => navigator.modelContext?.unregisterTool('a');`),
      ),
      `await ${register('{ execute: (input, client) => (client.requestUserInteraction ? client.requestUserInteraction(ask) : ask()) }')};`,
      `await ${register('{ execute: (input, client) => client.requestUserInteraction?.(ask) ?? ask() }')};`,
      'export const confirm = (bridge) => bridge.requestUserInteraction(ask);',
    ],
    invalid: [
      ['if (navigator.modelContext) await navigator.modelContext.registerTool(tool);', 'navigator'],
      ['const { modelContext } = window.navigator; await modelContext.registerTool(tool);', 'navigator'],
      ["export const isSupported = () => 'modelContext' in navigator;", 'navigator'],
      [ts('const old = navigator as Host; export const find = () => old.modelContext;'), 'navigator'],
      ['if (document.modelContext) await navigator.modelContext.registerTool(tool);', 'navigator'],
      [`if ('modelContext' in navigator) await ${R};`, 'navigatorGuard'],
      [`export function add() { if (!navigator.modelContext) return; return ${R}; }`, 'navigatorGuard'],
      ['document.modelContext.provideContext({ tools });', 'provideContext'],
      ['navigator.modelContext?.provideContext?.({ tools });', 'navigator', 'provideContext'],
      ['export const stop = () => document.modelContext.clearContext();', 'unregister'],
      [
        component(
          effect(`${CONTROLLER} ${R}${REPORT};
          return () => { document.modelContext.unregisterTool('a'); controller.abort(); };`),
        ),
        'unregister',
      ],
      [
        component(
          effect(`const mc = navigator.modelContext; mc.registerTool(${TOOL})${REPORT};
          return () => mc.unregisterTool?.('a');`),
        ),
        'navigator',
        'unregister',
      ],
      [`await ${register('{ execute: (input, client) => client.requestUserInteraction(ask) }')};`, 'userInteraction'],
      [
        `await ${register('{ execute: (input, { requestUserInteraction }) => requestUserInteraction(ask) }')};`,
        'userInteraction',
      ],
      [
        `const confirm = (agent) => agent?.requestUserInteraction?.(ask); await ${register('{ execute: (input, agent) => confirm(agent) }')};`,
        'userInteraction',
      ],
      [
        "export const tool = { name: 'a', description: 'b', execute: (input, agent) => agent.requestUserInteraction(ask) };",
        'userInteraction',
      ],
    ],
  },

  'boolean-hints': {
    valid: [
      `await ${register("{ annotations: { readOnlyHint: false, title: 'true', consequentialHint: mode === 'on' } }")};`,
      "const labels = { readOnlyHint: 'Reads only' };",
      "server.registerTool('a', { annotations: { readOnlyHint: 'true' } }, run);",
      ts("interface Hints { readOnlyHint: 'true' | 'false' }"),
    ],
    invalid: [
      [`await ${register("{ annotations: { readOnlyHint: 'false' } }")};`, 'text'],
      [`const hints = { 'consequentialHint': \`true\` }; await ${register('{ annotations: { ...hints } }')};`, 'text'],
      [`await ${register('{ annotations: { untrustedContentHint: String(isPublic) } }')};`, 'text'],
      [`await ${register("{ annotations: { readOnlyHint: reads ? 'true' : 'false' } }")};`, 'text', 'text'],
      ["export const tool = { name: 'a', annotations: { readOnlyHint: 'true' }, execute() {} };", 'text'],
      [component("useWebMCPTool({ ...base, annotations: { readOnlyHint: 'no' } });"), 'text'],
      ["export const tool = defineTool({ name: 'a', annotations: { readOnlyHint: 'true' }, handler() {} });", 'text'],
      [component("useRegisterTools([{ ...base, annotations: { readOnlyHint: 'no' } }]);"), 'text'],
      [component("useFormTool({ name: 'a', annotations: { consequentialHint: 'true' } });"), 'text'],
    ],
  },
};

export const ALL_SNIPPETS = Object.entries(SNIPPETS).flatMap(([rule, { valid, invalid }]) =>
  [...valid.map((code) => [code]), ...invalid].map(([code, ...ids]) => ({
    rule,
    code,
    extension: !code.startsWith('// ts') ? 'jsx' : code.includes('<p />') ? 'tsx' : 'ts',
    expected: ids,
  })),
);
