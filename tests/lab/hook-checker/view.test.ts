import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { ROOT } from '../../../common/node/paths.ts';
import { LESSON_OF } from '../../../lab/hook-checker/protocol.js';
import { ALL_PASS, checkHook, editor, openChecker, paste, pressCheck, readReport } from '../../support/checker.ts';
import { hookWith } from '../../support/checker-hooks.ts';
import { expect, test } from '../../support/fixtures.ts';
import { button, watchConsole } from '../../support/lab.ts';

test.slow();

const sheet = (page, name) => page.locator('.sheets button', { hasText: name });

/** The report must fail just this check, and show the steps, a timeline and a lesson. */
async function expectFailure(page, check) {
  const passed = ALL_PASS.passed.filter((other) => other !== check);
  expect(await readReport(page)).toEqual({ passed, failed: [check], obstacle: null });
  const row = page.locator(`[data-check=${check}]`);
  await expect(row.locator('[data-sequence]')).toContainText('Mount the cart');
  await expect(row.locator('.timeline path[data-column]').first()).toBeAttached();
  await expect(row.getByRole('link')).toHaveAttribute('href', new RegExp(`view=lessons&lesson=${LESSON_OF[check]}$`));
}

test('a syntax error shows its line, and the button selects it', async ({ page }) => {
  expect((await checkHook(page, hookWith({ body: 'const x = ;' }))).obstacle).toMatch(/syntax error.*Go to line 5$/s);
  await page.getByRole('button', { name: 'Go to line 5' }).click();
  await expect(editor(page)).toBeFocused();
  expect(await page.evaluate(() => `${getSelection()}`.trim())).toBe('const x = ;');

  // Sucrase doesn't look for this one. The fence counts as a line.
  const fenced = `\`\`\`js\n${hookWith({ body: 'const ref = 1;' })}\n\`\`\``;
  expect((await checkHook(page, fenced)).obstacle).toMatch(
    /syntax error:\s*Identifier 'ref' has already been declared.*line 6$/s,
  );
});

test('of the whole of use-webmcp-tool.js, the Contract hook passes, and the other two can be picked', {
  tag: '@compat',
}, async ({ page }) => {
  expect(await checkHook(page, readFileSync(join(ROOT, 'use-webmcp-tool.js'), 'utf8'))).toEqual(ALL_PASS);
  const choice = page.getByRole('combobox', { name: 'Hook to check' });
  await expect(choice.getByRole('option')).toHaveText(['useWebMCPTool', 'useNaiveWebMCPTool', 'useStaleWebMCPTool']);
  await choice.selectOption('useNaiveWebMCPTool');
  expect((await readReport(page)).failed).toEqual(['renders', 'inline']);
  await choice.selectOption('useStaleWebMCPTool');
  expect((await readReport(page)).failed).toEqual(['latest', 'contract']);
  await expect(page.locator('[data-check=latest] [data-sequence] li')).toHaveText([
    'Mount the cart',
    'Render the cart with new state',
    'The agent calls the cart’s tool',
  ]);
});

test('a file that can’t be run gets its lint findings on their lines, and no check counts as run', async ({ page }) => {
  const complaints = watchConsole(page);
  const source = `Like this:\r\n\`\`\`tsx
import { useShop } from '@/shop';
export default function Search() {
  const shop = useShop();
  useEffect(() => {
    document.modelContext.registerTool({ name: 'search', description: 'Searches.', execute: shop.search });
  }, [shop]);
}\n\`\`\``;
  expect(await checkHook(page, source)).toEqual({
    passed: [],
    failed: [],
    obstacle: expect.stringContaining('built in'),
  });
  await expect(page.getByRole('heading', { name: 'None of the 9 checks was run' })).toBeVisible();
  await expect(page.locator('[data-check]', { hasText: 'not run' })).toHaveCount(9);
  for (const rule of ['handle-registration', 'withdraw-tool']) {
    await expect(page.locator(`[data-lint=${rule}]`)).toContainText('Line 7');
    await expect(page.locator(`[data-lit=lint][data-label*=${rule}]`)).toContainText('.registerTool(');
  }
  await paste(page, hookWith());
  await expect(page.getByText('The lint rules found nothing.')).toBeVisible();
  await paste(page, 'const = 1;');
  await expect(page.getByText('isn’t known what they would find')).toBeVisible();
  expect(complaints).toEqual([]);
});

test('a challenge is solved by its solution or by any other correct hook, and stays solved', async ({ page }) => {
  await openChecker(page);
  await expect(page.getByRole('group', { name: 'What to check' }).getByRole('button')).toHaveText([
    /Paste a hook/,
    /The agent reads an old cart/,
    /Every click sets off toolchange/,
    /The view is closed, the tool is not/,
    /Red errors before any click/,
    /Cancel does nothing/,
  ]);
  await sheet(page, 'Red errors').click();
  await pressCheck(page);
  await expectFailure(page, 'strict');
  await expect(sheet(page, 'solved')).toHaveCount(0);
  await page.getByText('Hint', { exact: true }).click();
  await expect(page.getByText('tells them apart')).toBeVisible();
  await page.getByText('Solution', { exact: true }).click();
  await button(page, 'Put it in the editor').click();
  expect(await pressCheck(page)).toEqual(ALL_PASS);
  await button(page, 'Start over').click();
  await expect(page.getByText('The code has changed since')).toBeVisible();

  await sheet(page, 'old cart').click();
  await checkHook(page, hookWith());
  await page.reload();
  await expect(sheet(page, 'solved')).toHaveText([/old cart/, /Red errors/]);
});

test('each draft survives a reload, also one that "Start over" replaced, and nothing runs unasked', async ({
  page,
}) => {
  const frames = [];
  page.on('frameattached', (frame) => frames.push(frame));
  await openChecker(page);
  await paste(page, 'while (true); // mine');
  await sheet(page, 'Red errors').click();
  await paste(page, '// given up');
  await button(page, 'Start over').click();
  await button(page, 'Start over').click();
  await sheet(page, 'old cart').click();
  await paste(page, '// half repaired');
  await page.reload();
  await expect(editor(page)).toHaveText('// half repaired');

  await sheet(page, 'Red errors').click();
  await expect(editor(page)).toContainText('export function useTool');
  await button(page, 'Undo').click();
  await expect(editor(page)).toHaveText('// given up');
  await expect(editor(page)).toBeFocused();
  await sheet(page, 'Paste a hook').click();
  await expect(editor(page)).toHaveText('while (true); // mine');
  expect(frames).toEqual([]);
});

test('an older tab takes up a newer draft, and keeps it when the other clears the storage', async ({
  page,
  context,
}) => {
  await openChecker(page);
  await paste(page, '// first');
  const newer = await context.newPage();
  await openChecker(newer);
  await paste(newer, '// second');
  await expect(editor(page)).toHaveText('// second');
  await editor(page).press('End');
  await editor(page).press('!');
  // The other tab can learn of this edit only from the storage.
  await expect(editor(newer)).toHaveText('// second!');

  await page.evaluate(() => {
    window.cleared = new Promise((resolve) => addEventListener('storage', () => setTimeout(resolve)));
  });
  await newer.evaluate(() => localStorage.clear());
  await page.evaluate('cleared');
  await expect(editor(page)).toHaveText('// second!');
});

test('with damaged storage the checker opens, and with full storage it warns', async ({ page }) => {
  await page.addInitScript(() => {
    localStorage.setItem('webmcp-lab:checker', '{"version":1,"value":{"sheet":"own","sources":{"own":7},"solved":[]}}');
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await openChecker(page);
  await button(page, 'Load an example').click();
  await expect(editor(page)).toContainText('export function useTool');
  await expect(page.getByText('won’t store the draft')).toBeVisible();
});

test('by keyboard: Tab leaves the editor, the shortcut checks, and a failure leads to its lesson', async ({ page }) => {
  await openChecker(page);
  await paste(page, hookWith({ execute: 'tool.execute' }));
  await page.keyboard.press('Tab');
  await expect(button(page, 'Check')).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectFailure(page, 'latest');
  await page.getByRole('link', { name: 'Lesson 1 explains this' }).press('Enter');
  await expect(page.locator('[data-view=lessons]')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('heading', { name: '1 of 9 checks fails' })).toBeVisible();
});

test('in Spanish at 360 px, light and dark, a report fits and axe finds nothing', { tag: '@compat' }, async ({
  page,
}) => {
  const complaints = watchConsole(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await openChecker(page, { lang: 'es' });
  await checkHook(page, hookWith({ execute: 'tool.execute', dependencies: '' }));
  await expect(page.getByRole('heading', { name: 'Fallan 2 de 9 pruebas' })).toBeVisible();
  await page.locator('[data-check=contract] summary').click();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(complaints).toEqual([]);
});
