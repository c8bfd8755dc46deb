// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
// `@w3c/webmcp-polyfill` is the working group's own implementation of the draft that Chrome 160 follows.
import { watchTools } from '../../check/watch-tools.ts';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, playSteps, readCounters } from '../../scripts/lab-page.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { expect, openBlankPage } from '../support/fixtures.ts';
import { installPolyfill } from '../support/shim/polyfill.ts';
import { brief, counterApp, ourHook, test } from '../support/watch/app.ts';

test.beforeEach(({ page }) => installPolyfill(page));

for (const { hook, strict, atMount, afterChanges } of EXPECTED_NUMBERS) {
  test(`polyfill: the ${hook} hook with StrictMode ${strict ? 'on' : 'off'} gives its row`, async ({ page }) => {
    await openLab(page, { hook, strict, catch: 0 });
    expect(await page.evaluate(() => demo.modelContext === document.modelContext)).toBe(true);
    // StrictMode aborts five registrations at once. The polyfill hasn't added them by then, so each saves two events.
    const rejections = strict && hook !== 'toolkit' ? 5 : 0;
    const onPolyfill = (counts) => ({ ...counts, rejections, toolchange: counts.toolchange - 2 * rejections });
    expect(await readCounters(page)).toEqual(onPolyfill(atMount));
    await playSteps(page, SCENARIOS.fiveChanges);
    expect(await readCounters(page)).toEqual(onPolyfill(afterChanges));
  });
}
