import { execFileSync } from 'node:child_process';
import AxeBuilder from '@axe-core/playwright';
import { ROOT } from '../../../common/node/paths.ts';
import { expect, onEachRuntime, removeNative, skipWithoutNative } from '../../support/fixtures.ts';
import { collectComplaints, findingsOf, panelOf, pressFindStale } from '../../support/inspector.ts';
import { REACT_18 } from '../../support/react-18.ts';
import {
  appWith,
  counterApp,
  countTo,
  lineOf,
  ONE_OF_EACH_VERDICT,
  ourHook,
  PLAIN,
  test,
  watchOn,
} from '../../support/watch/app.ts';

const IMPORTS = `import { mountInspector } from 'webmcp-lab/inspector';
  import { installFormTools } from 'webmcp-lab/shim/forms';`;
const MOUNT = `${IMPORTS} Object.assign(window, { mountInspector, unmount: mountInspector() }); installFormTools();`;
/** The app's other imports are bundled ahead of `MOUNT`, so its React has loaded by then. */
const NAIVE_APP = counterApp(`${ourHook('useNaiveWebMCPTool')} ${MOUNT}`);
const PROFILED_APP = NAIVE_APP.replace('StrictMode, useState', 'Profiler, $&').replace(
  '<Counter />',
  '<Profiler id="app" onRender={() => { window.commits = (window.commits ?? 0) + 1; }}>$&</Profiler>',
);
const NO_MAP = { sourcemap: false };

const counter = (page, name) => panelOf(page).locator(`[data-counter="${name}"]`);
const toolRow = (page, name) => panelOf(page).locator(`[data-tool="${name}"]`);

async function open(runtime, page, url) {
  if (runtime === 'shim') await removeNative(page);
  if (runtime === 'native') await page.goto(`${url}missing`).then(() => skipWithoutNative(page));
  await page.goto(url);
}

async function callByHand(page, name, fields = {}) {
  const panel = panelOf(page);
  await panel.getByText('Call a tool by hand').click();
  await panel.getByRole('combobox').selectOption(name);
  for (const [field, value] of Object.entries(fields)) await panel.getByRole('textbox', { name: field }).fill(value);
  await panel.getByRole('button', { name: 'Call', exact: true }).click();
}

/** Call it after one click in the app, once the panel has been used. It opens the timeline. */
async function expectKeptApart(page) {
  await page.evaluate(() => {
    addEventListener('keydown', () => Object.assign(window, { hasHeardAKey: true }));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('html { font-size: 40px } * { letter-spacing: 9px !important }');
    document.adoptedStyleSheets = [sheet];
  });
  await panelOf(page).getByText('Timeline', { exact: true }).press('Enter');
  await expect(panelOf(page).locator('.timeline')).toBeVisible();
  await expect(toolRow(page, 'echo')).toHaveCSS('letter-spacing', 'normal');
  await expect(counter(page, 'aborts')).toHaveCSS('font-size', '21px');
  expect(await page.evaluate(() => [window.commits, window.hasHeardAKey])).toEqual([2, undefined]);
}

onEachRuntime((runtime) => {
  test(`${runtime}: it counts, finds churn as it happens, calls a tool and draws the timeline, apart from the app`, async ({
    page,
    serveReactApp,
  }) => {
    await open(runtime, page, await serveReactApp(PROFILED_APP));
    const complaints = collectComplaints(page);
    await expect(counter(page, 'toolchange')).toHaveText('6');
    await expect(findingsOf(page, 'churn')).toHaveCount(0);

    await countTo(page, 1);
    await expect(counter(page, 'registrations')).toHaveText('6');
    await expect(counter(page, 'aborts')).toHaveText('4');
    await expect(toolRow(page, 'get_count')).toContainText('registered ×3');
    await expect(findingsOf(page, 'churn')).toContainText(/get_count.*echo.*at use-webmcp-tool.js:\d+/);
    await expect(panelOf(page)).not.toContainText('mounted late');

    await callByHand(page, 'get_count');
    await expect(panelOf(page)).toContainText('get_count → {"count":1}');
    await expectKeptApart(page);
    const timeline = panelOf(page).locator('.timeline');
    await expect(timeline).toContainText('Result · get_count');
    // The clicks in the panel aren't logged, so the event before the call comes from the app's click.
    for (let step = 0; step < 2; step++) await timeline.getByRole('button', { name: /previous/i }).click();
    await timeline.getByRole('button', { name: 'Register · echo' }).click();
    await expect(timeline).toContainText('Caused by Click Count 0');
    expect(complaints).toEqual([]);
  });

  test(`${runtime}: a form is listed as a tool, and can be called`, async ({ page, serveApp }) => {
    const source = `document.getElementById('root').innerHTML =
        '<form toolname="greet" tooldescription="Greets." toolautosubmit><input name="who"></form>';
      addEventListener('submit', (event) => {
        event.preventDefault();
        event.respondWith(Promise.resolve('Hello, ' + event.target.who.value));
      });
      import { installFormTools } from 'webmcp-lab/shim/forms';
      import { mountInspector } from 'webmcp-lab/inspector';
      installFormTools();
      setTimeout(mountInspector, 100);`;
    await open(runtime, page, await serveApp(source, NO_MAP));
    await expect(toolRow(page, 'greet')).toContainText('registered ×1');
    await callByHand(page, 'greet', { who: 'Ada' });
    await expect(panelOf(page)).toContainText('greet → Hello, Ada');
    await expect(panelOf(page)).not.toContainText('mounted late');
  });
});

test('React 18: it adds no commit to the app, and keeps its keys and styles apart', async ({ page, serveApp }) => {
  await open('shim', page, await serveApp(PROFILED_APP, { alias: REACT_18, ...NO_MAP }));
  await countTo(page, 1);
  await callByHand(page, 'get_count');
  await expectKeptApart(page);
});

test('over a Radix dialog, typing, Enter and Escape stay in the panel', async ({ page, serveReactApp }) => {
  const source = appWith(`${MOUNT}
    import * as Dialog from 'radix-ui/dialog';
    offer('echo', { inputSchema: { type: 'object', properties: { text: { type: 'string' } } } });
    const Tools = () => (
      <Dialog.Root>
        <Dialog.Trigger>Rename</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0006' }} />
          <Dialog.Content style={{ position: 'fixed', top: 60, left: 20, padding: 20, background: 'white' }}>
            <Dialog.Title>Rename the trip</Dialog.Title>
            <form onSubmit={() => { window.hasSubmitted = true; }}><input aria-label="Name" /></form>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    );`);
  await open('shim', page, await serveReactApp(source, NO_MAP));
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Lisbon');
  await panelOf(page).getByText('Call a tool by hand').click();
  await panelOf(page).getByRole('textbox', { name: 'text' }).click();
  await page.keyboard.type('hello');
  await page.keyboard.press('Enter');
  await expect(panelOf(page)).toContainText('echo → {"text":"hello"}');
  await page.keyboard.press('Escape');
  await expect(counter(page, 'aborts')).toBeHidden();
  await page.keyboard.press('Alt+Shift+W');
  await expect(counter(page, 'aborts')).toBeVisible();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Lisbon');
  expect(await page.evaluate(() => window.hasSubmitted)).toBeUndefined();

  await page.getByLabel('Name', { exact: true }).press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('the keyboard opens it, reaches its button, which gives the command to run, and closes it', async ({
  page,
  serveApp,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const url = await serveApp(MOUNT, NO_MAP);
  await open('shim', page, `${url}cart;x?token=1`);
  const panel = page.getByRole('complementary', { name: 'WebMCP inspector' });
  const toggle = panel.getByRole('button', { name: 'WebMCP inspector' });
  await expect(toggle).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('Alt+Shift+W');
  await page.keyboard.press('Tab');
  await expect(panel.getByRole('button', { name: 'Find stale tools' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('status').locator('pre')).toHaveText(`npx webmcp-lab check ${url}cart%3bx`);
  const { x, width } = await panel.boundingBox();
  expect([x >= 0, x + width <= 375]).toEqual([true, true]);
  await page.keyboard.press('Escape');
  await expect(toggle).toBeFocused();
  await expect(counter(page, 'aborts')).toBeHidden();
});

test('under watchTools it shows what any scan finds, and its button scans, uncounted and accessible', async ({
  page,
  serveReactApp,
}) => {
  const source = MOUNT + ONE_OF_EACH_VERDICT;
  const tools = await watchOn('shim', page, await serveReactApp(source));
  await countTo(page, 1);
  const counts = await tools.counts();
  expect(await tools.problems()).toMatchObject([{ kind: 'stale', tool: 'behind' }]);
  await expect(findingsOf(page, 'stale')).toContainText('behind');
  await expect(counter(page, 'registrations')).toHaveText(`${counts.registrations}`);

  for (const title of ['Call a tool by hand', 'Timeline']) await panelOf(page).getByText(title).click();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode opens no second page.
    const { violations } = await new AxeBuilder({ page }).include('webmcp-lab-inspector').setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
  }

  await panelOf(page).getByRole('button', { name: 'Clear' }).click();
  await expect(findingsOf(page, 'stale')).toHaveCount(0);
  await pressFindStale(page);
  await expect(panelOf(page)).toContainText('1 stale, 1 up to date, 1 not judged.');
  await expect(findingsOf(page, 'stale')).toContainText(`at ${lineOf(source, "offer('behind'")}`);
  await expect(findingsOf(page, 'unjudged')).toContainText('of_module');
  expect(await tools.counts()).toEqual(counts);
  await expect(counter(page, 'registrations')).toHaveText('0');
});

test('Clear empties the findings and the counters, and leaves the record of watchTools', async ({
  page,
  serveReactApp,
}) => {
  const tools = await watchOn('shim', page, await serveReactApp(NAIVE_APP, NO_MAP));
  await countTo(page, 1);
  await expect(panelOf(page)).toContainText('1 finding');
  await panelOf(page).getByRole('button', { name: 'Clear' }).click();
  await expect(findingsOf(page, 'churn')).toHaveCount(0);
  await expect(counter(page, 'registrations')).toHaveText('0');
  await countTo(page, 2, 1);
  await expect(counter(page, 'registrations')).toHaveText('2');
  await panelOf(page).getByText('Timeline', { exact: true }).click();
  await expect(panelOf(page).locator('.timeline')).toContainText('echo');
  expect(await tools.counts()).toMatchObject({ registrations: 8 });

  // A panel that comes later hears of the findings so far, with their counts.
  await page.evaluate(() => [window.unmount(), window.mountInspector()].length);
  await expect(findingsOf(page, 'churn')).toContainText('get_count ×2');
});

test("it shows what the toolkit keeps from the browser: a conflict and a handler's throw", async ({
  page,
  serveReactApp,
}) => {
  const source = appWith(`${MOUNT}
    import { useRegisterTool, WebMCPProvider } from './toolkit/index.js';
    const Row = ({ id }) => void useRegisterTool({ name: 'archive', description: 'Archives ' + id, handler: () => id });
    const Cart = () => void useRegisterTool({ name: 'pay', description: 'Pays.', handler() { throw new Error('Empty'); } });
    const Tools = () => <WebMCPProvider><Row id={1} /><Row id={2} /><Cart /></WebMCPProvider>;`);
  await open('shim', page, await serveReactApp(source));
  await callByHand(page, 'pay');
  await expect(findingsOf(page, 'handler-threw')).toContainText(`Error: Emptyat ${lineOf(source, 'const Cart')}`);
  await expect(findingsOf(page, 'conflict')).toContainText('archive');
});

test('it waits for WebMCP, and shows what a tool says as text', async ({ page, serveApp }) => {
  await open(
    'shim',
    page,
    await serveApp(`${IMPORTS} ${PLAIN} mountInspector(); window.install = installFormTools;`, NO_MAP),
  );
  await expect(panelOf(page)).toContainText('This page has no WebMCP yet');
  await page.evaluate(() => {
    window.install();
    window.offer('<img src=x>');
    window.offer('throws', { execute: () => Promise.reject(new Error('<b>Down</b>')) });
  });
  await expect(findingsOf(page, 'refused')).toContainText('<img src=x>');
  await callByHand(page, 'throws');
  await expect(findingsOf(page, 'hidden-error')).toContainText('<b>Down</b>');
});

test('mounted late, it says what it missed. Removing it leaves the page as it was, and it can be mounted again', async ({
  page,
  serveApp,
}) => {
  const source = `${IMPORTS} ${PLAIN} installFormTools();
    const withdrawEarly = offer('early');
    const observe = () => [document.modelContext.registerTool, Object.defineProperty, document.body.innerHTML];
    const before = observe();
    Object.assign(window, { mountInspector, withdrawEarly, isAsBefore: () => observe().every((each, index) => each === before[index]) });
    window.unmount = mountInspector();
    window.withdraw = offer('kept');`;
  await open('shim', page, await serveApp(source, NO_MAP));
  await expect(panelOf(page)).toContainText(/mounted late, and missed the registration of early\./);
  await expect(toolRow(page, 'kept')).toContainText('registered ×1');
  await expect(toolRow(page, 'early')).toContainText('registration not seen');

  await page.evaluate(() => [window.withdrawEarly(), window.unmount()].length);
  await expect(panelOf(page)).toHaveCount(0);
  expect(await page.evaluate(() => window.isAsBefore())).toBe(true);

  await page.evaluate(() => [window.mountInspector(), window.mountInspector()].length);
  await expect(toolRow(page, 'kept')).toHaveCount(1);
  await page.evaluate(() => window.withdraw());
  await expect(panelOf(page)).toContainText('No tools are registered.');
});

test('on a server it does nothing', () => {
  const script = "import { mountInspector } from 'webmcp-lab/inspector'; console.log(String(mountInspector()()));";
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT, encoding: 'utf8' });
  expect(output.trim()).toBe('undefined');
});
