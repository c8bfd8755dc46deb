import { expect } from '../../../support/fixtures.ts';
import { REACT_18 } from '../../../support/react-18.ts';
import { appOf, MOUNT } from '../../../support/stale/components.ts';
import { open } from '../../../support/stale/visit.ts';
import { countTo, test } from '../../../support/watch/app.ts';

const LEAKS = [
  'signal_inside',
  'after_awaits',
  'after_a_request',
  'in_a_timer',
  'in_a_posted_task',
  'after_an_event',
  'after_its_end',
];
const KEPT = ['from_a_module', 'from_a_lazy_module', 'two_owners', 'counted', 'batched', 'suspended', 'hidden'];

const LAZY_MODULE = `document.modelContext.registerTool({ name: 'from_a_lazy_module', description: 'A tool.', execute() {} }); export {};`;

/** At the first click, some components unmount and others are hidden. At the second, the last owners unmount. */
const SOURCE = `
  const keep = (name) => void document.modelContext.registerTool(tool(name, () => 1)).catch(() => {});
  keep('from_a_module');
  const effect = (create) => () => useEffect(create, []);
  const leaking = [
    effect(() => {
      const controller = new AbortController();
      document.modelContext.registerTool({ ...tool('signal_inside', () => 1), signal: controller.signal }).catch(() => {});
      return () => controller.abort();
    }),
    effect(() => void (async () => { await 1; await Promise.resolve(); keep('after_awaits'); })()),
    effect(() => void fetch('/').then((response) => response.text()).then(() => keep('after_a_request'))),
    effect(() => void setTimeout(() => keep('in_a_timer'), 10)),
    effect(() => void scheduler.postTask(() => keep('in_a_posted_task'))),
    effect(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => register('after_an_event', () => 'written in the effect');
      port2.postMessage(0);
    }),
    effect(() => {
      const timer = setInterval(() => document.body.textContent.includes('Count 1') && (clearInterval(timer), keep('after_its_end')), 10);
    }),
    effect(() => void import("data:text/javascript,${LAZY_MODULE}")),
    effect(() => register('withdrawn', () => 1)),
    () => useRegisterTool(spec('in_the_toolkit', () => 1)),
  ];
  const owner = effect(() => keep('two_owners'));
  let users = 0;
  const counting = effect(() => { if (users++ === 0) keep('counted'); });
  const queued = new Set();
  const batching = ({ name }) => useEffect(() => {
    if (queued.add(name).size === 1) queueMicrotask(() => queued.has('batched') && keep('batched'));
  }, [name]);
  const hidden = effect(() => keep('hidden'));
  const suspended = () => useLayoutEffect(() => keep('suspended'), []);
  const never = new Promise(() => {});
  const suspending = ({ count }) => { if (count) throw never; };
  const { Activity = ({ children }) => children, Suspense } = React;
  const h = createElement;
  function Owners({ count }) {
    return <>
      {count < 1 && h('div', null, ...leaking.map((each) => h(each)), h(owner), h(counting), h(batching, { name: 'first' }))}
      {count < 2 && h('div', null, h(owner), h(counting), h(batching, { name: 'batched' }))}
      <Activity mode={count ? 'hidden' : 'visible'}>{h(hidden)}</Activity>
      <Suspense>{h(suspended)}{h(suspending, { count })}</Suspense>
    </>;
  }`;

const BUILDS = {
  'React 19 in development': {},
  'React 18 in production': { alias: REACT_18, define: { 'process.env.NODE_ENV': '"production"' }, minify: true },
};

for (const [name, build] of Object.entries(BUILDS)) {
  test(`${name}: a tool leaks when the last component whose effect registered it has unmounted`, async ({
    page,
    serveApp,
    serveReactApp,
  }) => {
    const url = await (build.alias ? serveApp : serveReactApp)(appOf(SOURCE) + MOUNT, build);
    const tools = await open(page, url, [...LEAKS.slice(0, -1), ...KEPT, 'in_the_toolkit']);
    const leaks = async () =>
      (await tools.problems()).flatMap(({ kind, tool }) => (kind === 'leak' ? tool : [])).sort();
    await countTo(page, 1);
    // The last of these is noticed after every other tool has had its second.
    await expect.poll(leaks).toEqual([...LEAKS].sort());
    await countTo(page, 2, 1);
    await expect.poll(leaks).toEqual([...LEAKS, 'two_owners', 'counted', 'batched'].sort());
  });
}
