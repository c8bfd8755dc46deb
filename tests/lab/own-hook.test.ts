import { SOLUTION } from '../../lab/hook-checker/challenges.js';
import { openLab, readCounters, settle } from '../../scripts/lab-page.ts';
import { endChecks, paste } from '../support/checker.ts';
import { compatUnless, expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, flightsOnScreen, openLabOn, press, watchConsole } from '../support/lab.ts';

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

async function run(page, source) {
  if (source) await paste(page, source, editor(page));
  await button(page, 'Run my hook').click();
  await expect(code(page).getByText('Trying it in the sandbox')).toBeHidden({ timeout: 45_000 });
  await settle(page);
}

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

onEachRuntime((runtime) => {
  test(`${runtime}: the Contract hook stays clean as Your hook, and goes stale without its ref`, async ({ page }) => {
    const complaints = watchConsole(page);
    await openLabOn(page, runtime);
    await expect(ownRadio(page)).toHaveCount(0);
    await edit(page);
    await expect(editor(page)).toBeFocused();
    await expect(code(page)).toContainText('with the page’s rights');
    await run(page);
    await expect(ownRadio(page)).toBeChecked();
    await press(page, 'Add IB-6584', 'Re-read cart');
    await endChecks(page);
    await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
    expect(await readCounters(page)).toMatchObject({ registrations: 5, aborts: 0 });

    await run(page, (await draft(page)).replace('latest.current.execute(', 'tool.execute('));
    await press(page, 'Add IB-6584', 'Re-read cart');
    await expect(verdict(page)).toContainText('The last answer came from render 1; the screen shows render 2.');
    await expect(code(page).locator('[data-lit=stale]')).toContainText('tool.execute(');
    expect(complaints).toEqual([]);
  });

  for (const host of ['document.modelContext', 'context.modelContext']) {
    test(`${runtime}: a hook that reads ${host} is counted, and its lines light up`, {
      tag: compatUnless(host === 'document.modelContext'),
    }, async ({ page }) => {
      await openLabOn(page, runtime, { hook: 'custom' });
      await run(page, hookWith({ host }));
      await press(page, 'Add IB-6584', 'Add AV-010');
      await expect(verdict(page)).toContainText('8 of 13 registrations told the agent nothing new.');
      await expect(code(page).locator('[data-lit=register]')).toContainText('.registerTool(');
      await expect(code(page).locator('[data-lit=abort]')).toHaveAttribute('data-label', 'aborted ×4');
      await expect(code(page).locator('[data-lit=abort]')).toHaveCSS('outline-style', 'solid');
    });
  }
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
  'a syntax error': ['const a = (;', /Go to line 6/],
  'a name declared twice': [
    'const context = 1;',
    /syntax error:Identifier 'context' has already been declaredGo to line 6/,
  ],
  'an endless loop': ['while (true) {}', /Go to line 6/],
  'a render loop': ['const [n, setN] = useState(0); useEffect(() => setN(n + 1));', /kept rendering/],
  'a throw in render': ['null.name;', /TypeError.*Go to line 6/],
};

for (const [fault, [body, message]] of Object.entries(REFUSED)) {
  test(`a draft with ${fault} never reaches the page`, async ({ page }) => {
    await openLab(page, { hook: 'custom' });
    await run(page, hookWith({ body }));
    await expect(code(page).getByRole('alert')).toContainText('The draft was not run.');
    await expect(code(page).getByRole('alert')).toContainText(message);
    await expect(ownRadio(page)).toHaveCount(0);
  });
}

const IN_PAGE_ONLY = {
  crashes: "if (document.querySelector('[data-cart-item]')) null.name;",
  loops:
    "const [n, setN] = useState(0); useEffect(() => { if (document.querySelector('[data-cart-item]')) setN(n + 1) });",
};

for (const [fault, body] of Object.entries(IN_PAGE_ONLY)) {
  test(`a hook that ${fault} only in the page is stopped, and the lab goes on`, async ({ page }) => {
    await openLab(page, { hook: 'custom' });
    await run(page, hookWith({ body }));
    await press(page, 'Add IB-6584', 'Add AV-010');
    await expect(code(page).getByRole('alert')).toContainText('The hook was stopped');
    expect(await flightsOnScreen(page)).toEqual(['IB-6584', 'AV-010']);
    await page.getByRole('radio', { name: 'Contract hook' }).check();
    await press(page, 'Add IB-6584', 'Re-read cart');
    await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
  });
}

test('with the catch switch off, a hook with its own catch is blamed for no rejection', async ({ page }) => {
  await openLab(page, { hook: 'custom', strict: '1', catch: '0' });
  await run(page, SOLUTION);
  await press(page, 'Add IB-6584', 'Re-read cart');
  await endChecks(page);
  await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'clean');
  expect(await readCounters(page)).toMatchObject({ rejections: 0, aborts: 5 });
});

test('a hook that never cleans up leaves no tool behind for the next hook', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  await run(page, hookWith({ cleanUp: '' }));
  await expect(ownRadio(page)).toBeChecked();
  await page.getByRole('radio', { name: 'Contract hook' }).check();
  await press(page, 'Add IB-6584', 'Re-read cart');
  await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
});

test('Your hook has a column side by side and a timeline, and its link holds a log without code', async ({ page }) => {
  await openLab(page, { hook: 'custom' });
  await run(page, hookWith({}));
  await press(page, 'Add IB-6584');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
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
