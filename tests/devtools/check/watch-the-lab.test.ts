import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { SCENARIOS } from '../../../lab/scenarios.js';
import { openLab, readCounters } from '../../../scripts/lab-page.ts';
import { EXPECTED_NUMBERS } from '../../support/expected-numbers.ts';
import { compatUnless, expect, removeNative, test } from '../../support/fixtures.ts';
import { openLabOn, press } from '../../support/lab.ts';
import { brief } from '../../support/watch/app.ts';

const CART_TOOLS = ['get_cart_items', 'get_trip_state', 'add_flight_to_cart', 'remove_from_cart'];

/**
 * Each hook's runtime with StrictMode off and on. The lab's own tests show that a row is the same on both runtimes, so
 * each is watched once, and every hook and setting meets both.
 */
const RUNTIMES = {
  contract: ['shim', 'native'],
  stale: ['shim', 'native'],
  naive: ['native', 'shim'],
  toolkit: ['native', 'shim'],
};

/** Without the browser's, the lab takes the shim that `watchTools` installed for native. */
async function watchLab(page, runtime, params) {
  if (runtime === 'shim') await removeNative(page);
  const tools = await watchTools(page);
  if (runtime === 'native') await openLabOn(page, runtime, params);
  else await openLab(page, params);
  return tools;
}

for (const { hook, strict, atMount, afterChanges } of EXPECTED_NUMBERS) {
  const runtime = RUNTIMES[hook][strict];
  test(`${runtime}: it gives the lab's counts and problems for the ${hook} hook, strict=${strict}`, {
    tag: compatUnless(strict && hook === 'naive'),
  }, async ({ page }) => {
    const tools = await watchLab(page, runtime, { hook, strict });
    for (const [steps, expected] of [
      [[], atMount],
      [SCENARIOS.fiveChanges, afterChanges],
    ]) {
      for (const step of steps) await page.evaluate((step) => window.demo.lab.playStep(step), step);
      const { commits, ...counts } = expected;
      expect(await tools.counts()).toEqual(counts);
      expect(await readCounters(page)).toMatchObject(counts);
    }
    // A view that comes and goes under StrictMode is no problem either.
    if (hook === 'contract' && strict) {
      for (let visit = 0; visit < 3; visit++) await press(page, 'Open seat map', 'Close seat map');
      expect((await tools.history()).select_seat).toMatchObject({ registrations: 6, aborts: 6 });
    }

    const problems = await tools.problems();
    const expected = {
      naive: CART_TOOLS.map((name) => `churn ${name} ×${4 + strict}`),
      stale: CART_TOOLS.map((name) => `stale ${name} ×1`),
    };
    expect(brief(problems).sort()).toEqual(expected[hook]?.sort() ?? []);
    for (const { place } of problems)
      expect(place).toMatch(hook === 'naive' ? /^use-webmcp-tool\.js:\d+:\d+$/ : /^(cart|lab\/).*\.js:\d+:\d+$/);
  });
}

test("it reports the lab's five unhandled rejections", { tag: '@compat' }, async ({ page }) => {
  const tools = await watchLab(page, 'shim', { strict: 1, catch: 0 });
  expect(await readCounters(page)).toMatchObject({ ...(await tools.counts()), rejections: 5 });
  expect(brief(await tools.problems()).sort()).toEqual(
    [...CART_TOOLS, 'quote_fare'].map((name) => `unhandled-rejection ${name} ×1`).sort(),
  );
});
