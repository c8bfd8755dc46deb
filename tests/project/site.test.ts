import { VIEW_NAMES } from '../../lab/settings.js';
import { copySite } from '../../scripts/copy-site.ts';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { callTool, watchConsole } from '../support/lab.ts';
import { hostFolder } from '../support/static-host.ts';

test('the static copy opens every view from a subfolder, and asks nothing of another host', { tag: '@compat' }, async ({
  page,
  context,
}) => {
  const folder = test.info().outputPath('site');
  await copySite(folder);
  const strays = [];
  await context.route(/^https?:/, (route) => strays.push(route.request().url()) && route.abort());
  const labUrl = await hostFolder(page, folder);
  const complaints = watchConsole(page);

  await openLab(page, { hook: 'toolkit', strict: 1 }, labUrl);
  expect(await readCounters(page)).toMatchObject({ registrations: 5, toolchange: 5 });
  await callTool(page, 'add_flight_to_cart', { flightId: 'IB-6584' });
  expect(await callTool(page, 'quote_fare')).toMatchObject({ total: 901 });
  for (const view of VIEW_NAMES) {
    await page.locator(`.masthead a[href*="view=${view}"]`).click();
    await page.locator(`[data-view=${view}] h2`).first().waitFor();
    if (view === 'compare') await page.locator('.steps [aria-current]').waitFor();
  }
  expect({ strays, complaints }).toEqual({ strays: [], complaints: [] });
});
