import { readFileSync } from 'node:fs';
import { formatClientCost, measureClientCost, measureSteps } from '../../scripts/client-cost.ts';
import { expect, openBlankPage, skipWithoutNative, test } from '../support/fixtures.ts';

test("the docs' table of what toolchange costs a client equals a run", { tag: '@compat' }, async ({
  browser,
  page,
  server,
}) => {
  test.slow();
  await openBlankPage(page);
  await skipWithoutNative(page);
  const table = formatClientCost(await measureClientCost(browser, server.url));
  const docs = readFileSync(new URL('../../docs/numbers.md', import.meta.url), 'utf8');
  expect(docs.match(/^\| forwarded .*(\n\|.*)+/m)?.[0]).toBe(table);
});

test('the filter lets a real change through', async ({ browser, server }) => {
  const setup = { hook: 'contract', sendsEveryList: false };
  const cost = await measureSteps(browser, server.url, setup, [{ action: 'open-seats' }]);
  expect(cost).toMatchObject({ toolchange: 1, notifications: 1, listRequests: 1 });
});
