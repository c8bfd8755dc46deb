import { SCENARIOS } from '../../lab/scenarios.js';
import { measureOpenLab, rowCells } from '../../scripts/lab-numbers.ts';
import { readCounters, restartLab } from '../../scripts/lab-page.ts';
import { tableRows } from '../support/docs.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { expect, onEachRuntimeAnd160, SHIM_160, test } from '../support/fixtures.ts';
import { newRun, openLabOn, play, toolRow } from '../support/lab.ts';

/** The row in which most happens. */
const isBusiest = ({ hook, strict }) => hook === 'naive' && strict;

/** Measures the busiest row as `npm run numbers` does, with real clicks. The lab's own player does the others for less. */
async function measure(page, { hook, strict }) {
  const settings = { hook, strict: Boolean(strict) };
  if (isBusiest(settings)) return restartLab(page, settings).then(() => measureOpenLab(page));

  async function measureWith(catches) {
    await newRun(page, { ...settings, catch: catches });
    const atMount = await readCounters(page);
    await play(page, SCENARIOS.fiveChanges);
    return { atMount, afterChanges: await readCounters(page) };
  }
  return { caught: await measureWith(true), uncaught: await measureWith(false) };
}

async function checkRow(page, { hook, strict, atMount, afterChanges }) {
  const measured = await measure(page, { hook, strict });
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

  if (hook !== 'naive' || strict) return;
  for (const name of ['get_cart_items', 'get_trip_state', 'add_flight_to_cart', 'remove_from_cart']) {
    await expect(toolRow(page, name)).toContainText('registered ×6');
  }
  await expect(toolRow(page, 'quote_fare')).toContainText('registered ×1');
}

onEachRuntimeAnd160((runtime) => {
  test(`${runtime}: unhandled rejections are real, and each hook gives its row with StrictMode off and on`, async ({
    page,
  }) => {
    test.slow();
    const uncaught = [];
    page.on('pageerror', (error) => uncaught.push(error.name));
    await openLabOn(page, runtime, { strict: 1, catch: 0 });
    const listed = page.getByRole('region', { name: 'Unhandled rejections' }).getByRole('listitem');
    await expect(listed).toHaveCount(5);
    await expect(listed.first()).toHaveText('get_cart_items AbortError: signal is aborted without reason');
    await expect.poll(() => uncaught).toEqual(Array(5).fill('AbortError'));

    // Closing the seat map rejects nothing, even with the catch off.
    await newRun(page, { catch: false }, ['open-seats', 'close-seats']);
    expect(await readCounters(page)).toEqual({ commits: 1, registrations: 6, aborts: 1, toolchange: 7, rejections: 0 });

    for (const row of runtime === SHIM_160 ? EXPECTED_NUMBERS.filter(isBusiest) : EXPECTED_NUMBERS)
      await checkRow(page, row);
  });
});
