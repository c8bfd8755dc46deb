import { readFileSync } from 'node:fs';
import { redactProse } from '../../../devtools/check/page/redact.js';
import { describe } from '../../../devtools/meter/describe.js';
import { isBug } from '../../../devtools/meter/problem-text.js';
import { expect } from '../../support/fixtures.ts';
import { REACT_18 } from '../../support/react-18.ts';
import { appWith, brief, countTo, lineOf, PLAIN, test, watchOn } from '../../support/watch/app.ts';
import { checkIn, clicks, scriptWith } from '../../support/watch/command.ts';

const PRODUCTION = { define: { 'process.env.NODE_ENV': '"production"' } };
const TOOLKIT = "import { useRegisterTool, WebMCPProvider } from './toolkit/index.js';";

/**
 * The first click breaks what a boundary holds, and throws in a listener and in a custom element that it removes. The
 * second breaks the whole app. Under Next.js, a boundary that reports its errors holds the page's body.
 */
const CRASHING = appWith(`
  import { Component } from 'react';
  class Boundary extends Component {
    state = {};
    static getDerivedStateFromError = (error) => ({ error });
    componentDidCatch(error) { reportError(error); }
    render() { return this.state.error ? null : this.props.children; }
  }
  addEventListener('click', () => { throw new Error('In a listener'); });
  customElements.define('a-widget', class extends HTMLElement {
    disconnectedCallback() { throw new Error('In a widget'); }
  });
  const Holder = location.hash === '#like-next' ? 'body' : 'div';
  function Part({ count }) {
    useEffect(() => offer('of_a_part'), []);
    if (count > 0) throw new Error('In a part');
    return <a-widget />;
  }
  function Tools({ count }) {
    useEffect(() => offer('of_the_app'), []);
    if (count > 1) throw new Error('No postgres://admin:hunter@db');
    return <Boundary><Holder><Part count={count} /></Holder></Boundary>;
  }`);

test('an error that removes the app is a crash, and one that the app survives is none', async ({
  page,
  serveApp,
  serveReactApp,
}) => {
  const tools = await watchOn('shim', page, 'about:blank');
  for (const build of [PRODUCTION, { alias: REACT_18 }, { alias: REACT_18, ...PRODUCTION }]) {
    await page.goto(await serveApp(CRASHING, build));
    await tools.reset();
    await countTo(page, 1);
    expect(await tools.problems()).toEqual([]);
    await page.evaluate(() => document.querySelector('button').click());
    const place = expect.stringContaining(lineOf(CRASHING, 'No postgres'));
    expect(await tools.problems()).toMatchObject([
      { kind: 'crashed', place, message: expect.stringContaining('No postgres://db') },
    ]);
  }
  await page.goto(`${await serveReactApp(CRASHING)}#like-next`);
  await tools.reset();
  await countTo(page, 1);
  expect(await tools.problems()).toMatchObject([{ kind: 'crashed', message: expect.stringContaining('In a part') }]);
});

test('the command fails for a crash, and keeps no password even with --record-values', async ({
  browser,
  serveReactApp,
}) => {
  const script = scriptWith(clicks(2));
  const args = [await serveReactApp(CRASHING), '--headless', '--script', script, '--record-values', '--json'];
  const { code, stdout, stderr } = await checkIn(browser, args);
  const { problems, run } = JSON.parse(stdout);
  expect([code, brief(problems)]).toEqual([1, ['crashed (page) ×1']]);
  expect(problems[0].message).toContain('postgres://admin:••••••@db');
  expect(stdout + stderr + readFileSync(run, 'utf8')).not.toContain('hunter');
});

test('an app that crashes by itself, once it has offered its tools, fails too', async ({ browser, serveReactApp }) => {
  const source = appWith(`function Tools() {
    const [isLoaded, setLoaded] = useState(false);
    useEffect(() => offer('of_the_app'), []);
    useEffect(() => setLoaded(true), []);
    if (isLoaded) throw new Error('No such cart');
  }`);
  const { code, stdout } = await checkIn(browser, [await serveReactApp(source), '--headless', '--json']);
  expect([code, brief(JSON.parse(stdout).problems)]).toEqual([1, ['crashed (page) ×1']]);
});

test("the engine's rarer words for a mistake in the code show a bug too", async () => {
  const mistakes = ['Math.max(...1)', "'text'.id = 1", '({}) instanceof 1', "Object.create(null) + ''", 'Map()'];
  mistakes.push('[].at(0 + 0)?.a ?? ({}).b()', "({})['a b']()", '(() => 1)()()', 'new (() => {})()', '[...{}]');
  mistakes.push('const [a] = {}', 'new Set(1)', 'Object.fromEntries(1)', "[].map('a b')", '[].map({})', '[].map(1)');
  for (const mistake of mistakes) {
    const run = async () => new Function(`'use strict'; ${mistake}`)();
    expect(await run().catch(isBug), mistake).toBe(true);
  }
});

test("a page whose only tool is for debugging isn't checked", async ({ browser, serveApp }) => {
  const url = await serveApp(`${PLAIN} offer('inspect_routes', { annotations: { debugging: true } });`);
  const { code, stdout } = await checkIn(browser, [url, '--headless'], { timeouts: 'tool=0.2' });
  expect([code, stdout]).toEqual([2, expect.stringContaining('no tools but those marked `debugging`')]);
});

test("the toolkit's conflicts and a handler's bugs are problems, and its other errors advice", async ({
  page,
  serveApp,
}) => {
  const bugs = {
    undeclared: 'missing',
    property: 'input.row.id',
    call: 'input.save()',
    iterate: '[...input.rows]',
    destructure: '{ const { id } = input.row; }',
    recursion: '{ const again = () => again(); again(); }',
  };
  const failures = {
    request: "fetch('/broken')",
    on_purpose: "{ throw new TypeError('The id must be a number'); }",
    quoting: "{ throw new Error('Sorting is not a function of this page'); }",
  };
  const handlers = Object.entries({ ...bugs, ...failures, explains: '({ isError: true, content: [] })' });
  const source = appWith(`${TOOLKIT}
    function Row({ id }) {
      useRegisterTool({ name: 'remove_row', description: 'Removes.', handler: () => id });
    }
    function Handlers() {
      ${handlers.map(([name, body]) => `useRegisterTool({ name: '${name}', description: 'A tool.', handler: async (input) => ${body} });`).join('\n')}
    }
    const Tools = () => <WebMCPProvider><Row id={1} /><Row id={2} /><Handlers /></WebMCPProvider>;`);
  const tools = await watchOn('shim', page, await serveApp(source, PRODUCTION));
  await countTo(page, 0);
  const place = expect.stringContaining(lineOf(source, "name: 'remove_row'"));
  expect(await tools.problems()).toMatchObject([{ kind: 'conflict', tool: 'remove_row', place }]);

  for (const name of Object.keys({ ...bugs, ...failures })) {
    await expect(tools.call(name)).rejects.toThrow(`The call to "${name}" failed. The agent gets: `);
  }
  expect(await tools.call('explains')).toMatchObject({ isError: true });
  const [, ...problems] = await tools.problems();
  expect(brief(problems)).toEqual(Object.keys(bugs).map((name) => `handler-bug ${name} ×1`));
  expect(problems[1].place).toContain(lineOf(source, 'input.row.id'));
  const advice = (await tools.advice()).filter(({ kind }) => kind === 'handler-threw');
  expect(advice.map(({ tool }) => tool)).toEqual(Object.keys(failures));
});

test("a bug in a prompt's summary, or in the function that decides on a prompt, is the tool's bug", async ({
  page,
  serveApp,
}) => {
  const source = appWith(`${TOOLKIT}
    const spec = { description: 'A tool.', mutation: true, handler() {} };
    function Specs() {
      useRegisterTool({ ...spec, name: 'decides', mutation: ({ sum }) => sum.dollars > 50 });
      useRegisterTool({ ...spec, name: 'looks_up', confirmationSummary: async ({ row }) => row.title });
    }
    const Tools = () => <WebMCPProvider><Specs /></WebMCPProvider>;`);
  const tools = await watchOn('shim', page, await serveApp(source, PRODUCTION));
  for (const name of ['decides', 'looks_up']) await expect(tools.call(name)).rejects.toThrow('Cannot read properties');
  expect(brief(await tools.problems())).toEqual(['handler-bug decides ×1', 'handler-bug looks_up ×1']);
});

test("a URL's password is masked, whatever the scheme and the password", () => {
  const urls = [
    'postgres://admin:hunter@db',
    'mongodb+srv://admin:hun/ter@hunter#1@db/shop',
    'redis://:hunter@db:6379',
    'postgres://admin:correct hunter@db',
    'postgres://admin:Sword"hunter@db',
    'postgres://admin:2024#hunter@db/app',
    'postgres://first.last:12/hunter/@db',
    'https://first.last:2024?hunter@db',
    'http://u:12/hunter@db',
    'http://localhost:3000/db?next=postgres://admin:12/hunter@db',
    'jdbc:mysql://db/shop?user=admin&password=hunter',
    'sqlserver://db;user=admin;password=hunter;encrypt=true',
  ];
  for (const url of urls) {
    for (const show of [describe, redactProse]) expect(show(`Can't reach ${url}.`)).toMatch(/^(?!.*hun).*db/);
  }
  for (const url of [...urls, 'postgres://admin:hun%20ter&hunter@db']) {
    const once = `http://a.test/in?next=${encodeURIComponent(url)}&page=2`;
    expect(describe({ once })).toBe('{"once":"http://a.test/in?next=••••••&page=2"}');
    expect(describe(`/out?back=${encodeURIComponent(once)}`)).toBe('/out?back=••••••');
  }
  const withoutPassword = [
    'http://localhost:5173/@vite/client',
    'http://[::1]:5173/@vite/client',
    'http://host:3000/node_modules/@scope/x',
    'http://host:3000/people?email=ana@example.com',
    'http://127.0.0.1:5173/node_modules/.pnpm/react@19.2.0/index.js',
    'ssh://git@host:22/repo',
  ];
  for (const url of withoutPassword) {
    for (const text of [url, `/in?next=${encodeURIComponent(url)}`]) expect(describe(text)).toBe(text);
  }
  const besideAnAddress = [
    'redis://cache:6379 is down, so tell ops@example.com',
    '{"url":"redis://cache:port","by":"ana@example.com"}',
  ];
  expect(besideAnAddress.map(describe)).toEqual(besideAnAddress);
});
