import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { endChecks, holdWatchdog, paste, runOwnHook, SKIP_SECONDS } from '../support/checker.ts';
import { hookWith as soundHookWith } from '../support/checker-hooks.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, flightsOnScreen, hurry, openLabOn, press, watchConsole } from '../support/lab.ts';

const KEY = 'webmcp-lab:checker';
const code = (page) => page.locator('[data-code]');
const editor = (page) => code(page).locator('.cm-content');
const verdict = (page) => page.locator('[data-run-verdict]');
const ownRadio = (page) => page.getByRole('radio', { name: 'Your hook' });
const draft = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)).value.sources.own, KEY);
const storeDraft = (page, own) =>
  page.addInitScript(
    ([key, value]) => window === top && !localStorage[key] && localStorage.setItem(key, value),
    [KEY, JSON.stringify({ version: 1, value: { sheet: 'own', sources: { own }, solved: [] } })],
  );

async function edit(page) {
  await button(page, 'Edit this hook').click();
  await expect(editor(page)).toContainText(/\w/);
}

const runUnchecked = (page, source) => runOwnHook(page, source, { isChecked: false });

const hookWith = ({ body = '', host = 'document.modelContext', cleanUp = 'controller.abort()' }) => `
  import { useContext, useEffect, useState } from 'react';
  import { WebMCPContext } from 'webmcp-lab';
  export function useMyTool(tool) {
    const context = useContext(WebMCPContext);
    ${body}
    useEffect(() => {
      const controller = new AbortController();
      ${host}.registerTool(tool, { signal: controller.signal }).catch(() => {});
      return () => { ${cleanUp} };
    });
  }`;

test.use({ viewport: { width: 1440, height: 900 } });
test.slow();
test.beforeEach(({ page }) => holdWatchdog(page));

async function expectNaiveRun(page) {
  await press(page, 'Add IB-6584', 'Add AV-010');
  await expect(verdict(page)).toContainText('8 of 13 registrations told the agent nothing new.');
  await expect(code(page).locator('[data-lit=register]')).toContainText('.registerTool(');
  await expect(code(page).locator('[data-lit=abort]')).toHaveAttribute('data-label', 'aborted ×4');
  await expect(code(page).locator('[data-lit=abort]')).toHaveCSS('outline-style', 'solid');
}

onEachRuntime((runtime) => {
  test(`${runtime}: Your hook is clean as the Contract hook, stale without its ref, and counted on either context`, async ({
    page,
  }) => {
    const complaints = watchConsole(page);
    await openLabOn(page, runtime);
    await expect(ownRadio(page)).toHaveCount(0);
    await edit(page);
    await expect(editor(page)).toBeFocused();
    await expect(code(page)).toContainText('with the page’s rights');
    await runOwnHook(page);
    await expect(ownRadio(page)).toBeChecked();
    await press(page, 'Add IB-6584', 'Re-read cart');
    await endChecks(page);
    await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
    expect(await readCounters(page)).toMatchObject({ registrations: 5, aborts: 0 });

    await runUnchecked(page, (await draft(page)).replace('latest.current.execute(', 'tool.execute('));
    await press(page, 'Add IB-6584', 'Re-read cart');
    await expect(verdict(page)).toContainText('The last answer came from render 1; the screen shows render 2.');
    await expect(code(page).locator('[data-lit=stale]')).toContainText('tool.execute(');
    expect(complaints).toEqual([]);

    // On the shim, the test of side by side has a hook that reads `document.modelContext`.
    for (const host of runtime === 'shim' ? ['context'] : ['context', 'document']) {
      await runUnchecked(page, hookWith({ host: `${host}.modelContext` }));
      await expectNaiveRun(page);
    }
  });
});

test('the editor is loaded only when asked for, and can be closed again', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => /codemirror|sucrase|acorn/.test(request.url()) && requests.push(request.url()));
  await openLab(page, { hook: 'naive' });
  await expect(button(page, 'Edit this hook')).toBeVisible();
  expect(requests).toEqual([]);
  await edit(page);
  await expect(editor(page)).toContainText('function useNaiveWebMCPTool(');
  await button(page, 'Close the editor').click();
  await expect(code(page).locator('pre')).toContainText('function useNaiveWebMCPTool(');
  await expect(button(page, 'Edit this hook')).toBeFocused();
  await page.getByRole('radio', { name: 'Toolkit' }).check();
  await expect(button(page, 'Edit this hook')).toHaveCount(0);
});

test('hook=custom opens the stored draft, and runs nothing', async ({ page }) => {
  await storeDraft(page, `top.hasRun = true;${hookWith({})}`);
  await openLab(page, { hook: 'custom' });
  await expect(editor(page)).toContainText('useMyTool');
  await press(page, 'Add IB-6584');
  await expect(ownRadio(page)).toHaveCount(0);
  expect(await page.evaluate(() => window.hasRun)).toBeUndefined();
  expect(await readCounters(page)).toMatchObject({ registrations: 5 });
});

test('"Edit this hook" keeps a stored draft until its owner replaces it, and that can be undone', async ({ page }) => {
  await storeDraft(page, '// my work');
  await openLab(page, { hook: 'stale' });
  await edit(page);
  expect(await draft(page)).toBe('// my work');
  await button(page, 'Replace it with “Stale closure”').click();
  expect(await draft(page)).toContain('function useStaleWebMCPTool(');
  await page.keyboard.press('ControlOrMeta+z');
  expect(await draft(page)).toBe('// my work');
});

const REFUSED = {
  'a syntax error': ['const a = (;', /syntax error:const a.*Go to line 6/],
  'a name declared twice': [
    'const context = 1;',
    /syntax error:Identifier 'context' has already been declaredGo to line 6/,
  ],
  'an endless loop': [`${SKIP_SECONDS} while (true) {}`, /didn’t respond.*Go to line 6/],
  'a render loop after the mount': [
    'const [n, setN] = useState(0); const [first] = useState(tool); useEffect(() => { if (tool.execute !== first.execute) setN(n + 1) });',
    /kept rendering/,
  ],
  'a throw in render': ['null.name;', /TypeError.*Go to line 6/],
};

test('a draft that doesn’t load, or that loops, never reaches the page', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  for (const [fault, [body, message]] of Object.entries(REFUSED)) {
    await paste(page, hookWith({ body }), editor(page));
    await code(page).locator('.primary').click();
    await code(page).locator('[role=alert]', { hasText: message }).waitFor();
    await expect(code(page).getByRole('alert'), fault).toContainText('The draft was not run.');
    await expect(ownRadio(page), fault).toHaveCount(0);
  }
  // A hook that is only wrong does run.
  await runOwnHook(page, hookWith({ body: 'if (tool) return;' }));
  await expect(code(page).getByRole('alert')).toContainText(/the sandbox saw a problem.*never called/);
  await endChecks(page);
  await expect(verdict(page)).not.toHaveAttribute('data-run-verdict', 'clean');
});

async function expectCleanContractRun(page) {
  await page.getByRole('radio', { name: 'Contract hook' }).check();
  await press(page, 'Add IB-6584', 'Re-read cart');
  await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
}

test('the lab goes on after a hook that crashes or loops only in the page, or never cleans up', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  for (const body of [
    "if (document.querySelector('[data-cart-item]')) null.name;",
    "const [n, setN] = useState(0); useEffect(() => { if (document.querySelector('[data-cart-item]')) setN(n + 1) });",
  ]) {
    await runUnchecked(page, hookWith({ body }));
    await press(page, 'Add IB-6584', 'Add AV-010');
    await expect(code(page).getByRole('alert')).toContainText('The hook was stopped');
    expect(await flightsOnScreen(page)).toEqual(['IB-6584', 'AV-010']);
    await expectCleanContractRun(page);
    await edit(page);
  }
  await runUnchecked(page, hookWith({ cleanUp: '' }));
  await expect(ownRadio(page)).toBeChecked();
  await expectCleanContractRun(page);
});

test('Your hook has a column side by side and a timeline, and its link holds a log without code', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  await runOwnHook(page, hookWith({}));
  await expectNaiveRun(page);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await hurry(page);
  await page.getByRole('link', { name: 'Side by side' }).click();
  await expect(page.locator('.run[data-hook=custom]')).toHaveAttribute('data-verdict', 'noisy', { timeout: 45_000 });

  await page.getByRole('link', { name: 'Timeline' }).click();
  await button(page, 'Copy link').click();
  const link = await page.locator('.share input[type=text]').inputValue();
  const reader = await page.context().newPage();
  await reader.goto(link);
  await expect(reader.locator('.timeline path[data-column]').first()).toBeAttached();
  await expect(verdict(reader)).toContainText('Your hook fails the check “Renders register nothing”');
  await expect(ownRadio(reader)).toHaveCount(0);
  await expect(reader.getByRole('alert')).toHaveCount(0);
});

test('a right hook whose tools the lab’s agent can’t read is untested, and told why', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  await runOwnHook(page, soundHookWith({ contract: "...tool, name: 'shop_' + tool.name" }));
  await press(page, 'Add IB-6584', 'Re-read cart');
  await expect(verdict(page)).toContainText('needs the tools’ own names');
  await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'untested');
});
