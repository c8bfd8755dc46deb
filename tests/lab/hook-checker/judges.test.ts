import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../node/paths.ts';
import { ALL_PASS, checkHook, readReport } from '../../support/checker.ts';
import { CORRECT, FAULTY, hookWith, SUBTLE } from '../../support/checker-hooks.ts';
import { expect, test } from '../../support/fixtures.ts';

test.slow();

test('of the whole of use-webmcp-tool.js, the Contract hook passes, and the other two can be picked', async ({
  page,
}) => {
  expect(await checkHook(page, readFileSync(join(ROOT, 'use-webmcp-tool.js'), 'utf8'))).toEqual(ALL_PASS);
  const choice = page.getByRole('combobox', { name: 'Hook to check' });
  await expect(choice.getByRole('option')).toHaveText(['useWebMCPTool', 'useNaiveWebMCPTool', 'useStaleWebMCPTool']);
  await choice.selectOption('useNaiveWebMCPTool');
  expect((await readReport(page)).failed).toEqual(['renders', 'inline']);
  await choice.selectOption('useStaleWebMCPTool');
  expect((await readReport(page)).failed).toEqual(['latest', 'contract']);
});

for (const [style, source] of Object.entries(CORRECT)) {
  test(`a correct hook passes: ${style}`, async ({ page }) => {
    expect(await checkHook(page, source)).toEqual(ALL_PASS);
  });
}

for (const check of ALL_PASS.passed) {
  test(`a hook with just the fault "${check}" fails just that check, and is told why`, async ({ page }) => {
    const [parts, happened, lesson] = FAULTY[check];
    expect(await checkHook(page, hookWith(parts))).toMatchObject({ failed: [check], obstacle: null });
    const row = page.locator(`[data-check=${check}]`);
    await expect(row.locator('.happened')).toContainText(happened);
    await expect(row.locator('.timeline path[data-column]').first()).toBeAttached();
    await expect(row.getByRole('link')).toHaveAttribute('href', new RegExp(`view=lessons&lesson=${lesson}$`));
  });
}

for (const [fault, [parts, check, happened]] of Object.entries(SUBTLE)) {
  test(`a hook that ${fault} fails just the check "${check}"`, async ({ page }) => {
    expect(await checkHook(page, hookWith(parts))).toMatchObject({ failed: [check], obstacle: null });
    await expect(page.locator('.happened')).toContainText(happened);
  });
}

test('a hook that doesn’t await the result loses it, and its call ends too early to be cancelled', async ({ page }) => {
  const source = hookWith({ execute: '(...args) => JSON.stringify(ref.current.execute(...args))' });
  expect((await checkHook(page, source)).failed).toEqual(['latest', 'signal']);
  await expect(page.locator('[data-check=latest] .happened')).toContainText('didn’t get what execute returned');
});

test('a hook that dodges StrictMode with a flag fails, since its tool is gone', async ({ page }) => {
  const parts = {
    body: 'const done = useRef();',
    host: '(done.current === (done.current = JSON.stringify(tool)) ? null : document.modelContext)?',
  };
  expect((await checkHook(page, hookWith(parts))).failed).toEqual(['strict']);
  await expect(page.locator('.happened')).toContainText('no longer listed');
});

test('a published hook, use-webmcp-tool 0.2, is judged as it stands', async ({ page }) => {
  const source = readFileSync(new URL(import.meta.resolve('use-webmcp-tool')), 'utf8');
  expect(await checkHook(page, source)).toMatchObject({ failed: ['contract', 'strict', 'signal'], obstacle: null });
  await expect(page.locator('[data-check=contract] .happened code').last()).toHaveText('title');
});

test("a hook that drops the agent's input fails", async ({ page }) => {
  const execute = '(input, options) => ref.current.execute({}, options)';
  expect((await checkHook(page, hookWith({ execute }))).failed).toEqual(['signal']);
  await expect(page.locator('.happened')).toContainText('the agent’s input didn’t');
});
