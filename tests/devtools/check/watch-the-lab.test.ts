import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { SCENARIOS } from '../../../lab/scenarios.js';
import { openLab, playSteps, readCounters } from '../../../scripts/lab-page.ts';
import { EXPECTED_NUMBERS } from '../../support/expected-numbers.ts';
import { compatUnless, expect, onEachRuntime, removeNative, test } from '../../support/fixtures.ts';
import { openLabOn, press } from '../../support/lab.ts';
import { brief } from '../../support/watch/app.ts';

const CART_TOOLS = ['get_cart_items', 'get_trip_state', 'add_flight_to_cart', 'remove_from_cart'];

onEachRuntime((runtime) => {
  /** Without the browser's, the lab takes the shim that `watchTools` installed for native. */
  async function watchLab(page, params) {
    if (runtime === 'shim') await removeNative(page);
    const tools = await watchTools(page);
    if (runtime === 'native') await openLabOn(page, runtime, params);
    else await openLab(page, params);
    return tools;
  }

  for (const { hook, strict, atMount, afterChanges } of EXPECTED_NUMBERS) {
    test(`${runtime}: it gives the lab's counts for the ${hook} hook, strict=${strict}`, {
      tag: compatUnless(strict && hook === 'naive'),
    }, async ({ page }) => {
      const tools = await watchLab(page, { hook, strict });
      for (const [steps, expected] of [
        [[], atMount],
        [SCENARIOS.fiveChanges, afterChanges],
      ]) {
        await playSteps(page, steps);
        const { commits, ...counts } = expected;
        expect(await tools.counts()).toEqual(counts);
        expect(await readCounters(page)).toMatchObject(counts);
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

  test(`${runtime}: it reports the lab's five unhandled rejections`, { tag: '@compat' }, async ({ page }) => {
    const tools = await watchLab(page, { strict: 1, catch: 0 });
    expect(await readCounters(page)).toMatchObject({ ...(await tools.counts()), rejections: 5 });
    expect(brief(await tools.problems()).sort()).toEqual(
      [...CART_TOOLS, 'quote_fare'].map((name) => `unhandled-rejection ${name} ×1`).sort(),
    );
  });

  test(`${runtime}: a view that comes and goes under StrictMode is no problem`, { tag: '@compat' }, async ({
    page,
  }) => {
    const tools = await watchLab(page, { strict: 1 });
    for (let visit = 0; visit < 3; visit++) await press(page, 'Open seat map', 'Close seat map');
    expect((await tools.history()).select_seat).toMatchObject({ registrations: 6, aborts: 6 });
    expect(await tools.problems()).toEqual([]);
  });
});
