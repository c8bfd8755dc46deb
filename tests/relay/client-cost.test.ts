import { readFileSync } from 'node:fs';
import { clientCostTable, measureSteps } from '../../scripts/client-cost.ts';
import { openLab } from '../../scripts/lab-page.ts';
import { expect, openBlankPage, skipWithoutNative, test } from '../support/fixtures.ts';

test("the docs' table of what toolchange costs a client equals a run", { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await openBlankPage(page);
  await skipWithoutNative(page);
  const table = await clientCostTable(page);
  const docs = readFileSync(new URL('../../docs/numbers.md', import.meta.url), 'utf8');
  expect(docs.match(/^\| forwarded .*(\n\|.*)+/m)?.[0]).toBe(table);
});

test('the filter lets a real change through', async ({ page }) => {
  await openLab(page, { hook: 'contract' });
  const cost = await measureSteps(page, false, [{ action: 'open-seats' }]);
  expect(cost).toMatchObject({ toolchange: 1, notifications: 1, lists: 1 });
});
