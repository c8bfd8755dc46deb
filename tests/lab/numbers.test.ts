import { SCENARIOS } from '../../lab/scenarios.js';
import { measureOpenLab, rowCells } from '../../scripts/lab-numbers.ts';
import { playSteps, readCounters, restartLab } from '../../scripts/lab-page.ts';
import { tableRows } from '../support/docs.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { expect, onEachRuntime, onEachRuntimeAnd160, SHIM_160, test } from '../support/fixtures.ts';
import { openLabOn, press, toolRow } from '../support/lab.ts';

// The whole table is played on the shim and on native. The shim's 160 mode plays the row in which most happens.
const rowsFor = (runtime) =>
  EXPECTED_NUMBERS.filter(({ hook, strict }) => runtime !== SHIM_160 || (hook === 'naive' && strict));

onEachRuntimeAnd160((runtime) => {
  test(`${runtime}: each hook gives its row, with StrictMode off and on`, async ({ page }) => {
    test.slow();
    await openLabOn(page, runtime);
    for (const { hook, strict, atMount, afterChanges } of rowsFor(runtime)) {
      await restartLab(page, { hook, strict: Boolean(strict) });
      const measured = await measureOpenLab(page);

      const rejections = strict && hook !== 'toolkit' ? 5 : 0;
      expect(measured, `${hook}, StrictMode ${strict}`).toEqual({
        caught: { atMount, afterChanges },
        uncaught: { atMount: { ...atMount, rejections }, afterChanges: { ...afterChanges, rejections } },
      });

      const cells = rowCells(measured);
      const documented = tableRows().filter(
        (row) => row.hook?.toLowerCase() === hook && row.StrictMode === (strict ? 'on' : 'off'),
      );
      expect(documented).toContainEqual(expect.objectContaining(cells));
      for (const row of documented) expect({ ...cells, ...row }).toMatchObject(cells);
    }
  });
});

onEachRuntime((runtime) => {
  test(`${runtime}: the Naive hook's cart tools end at ×6, and quote_fare at ×1`, async ({ page }) => {
    await openLabOn(page, runtime, { hook: 'naive' });
    await playSteps(page, SCENARIOS.fiveChanges);
    for (const name of ['get_cart_items', 'get_trip_state', 'add_flight_to_cart', 'remove_from_cart']) {
      await expect(toolRow(page, name)).toContainText('registered ×6');
    }
    await expect(toolRow(page, 'quote_fare')).toContainText('registered ×1');
  });

  test(`${runtime}: closing the seat map rejects nothing, even with the catch off`, async ({ page }) => {
    await openLabOn(page, runtime, { catch: 0 });
    await press(page, 'Open seat map');
    await press(page, 'Close seat map');
    expect(await readCounters(page)).toEqual({ commits: 1, registrations: 6, aborts: 1, toolchange: 7, rejections: 0 });
  });

  test(`${runtime}: unhandled rejections are real, and listed with their tools`, async ({ page }) => {
    const uncaught = [];
    page.on('pageerror', (error) => uncaught.push(error.name));
    await openLabOn(page, runtime, { strict: 1, catch: 0 });
    const listed = page.getByRole('region', { name: 'Unhandled rejections' }).getByRole('listitem');
    await expect(listed).toHaveCount(5);
    await expect(listed.first()).toHaveText('get_cart_items AbortError: signal is aborted without reason');
    await expect.poll(() => uncaught).toEqual(Array(5).fill('AbortError'));
  });
});
