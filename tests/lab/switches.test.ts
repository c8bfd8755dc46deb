import { openLab, readCounters, settle } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, removeNative, test } from '../support/fixtures.ts';
import { button, callTool, flightsOnScreen, openLabOn, play, press, toolRow, watchConsole } from '../support/lab.ts';

const FRESH = { commits: 1, registrations: 5, aborts: 0, toolchange: 5, rejections: 0 };
const STRICT = { ...FRESH, registrations: 10, aborts: 5, toolchange: 15 };

onEachRuntime((runtime) => {
  test(`${runtime}: each switch, and Reset, starts a clean run and updates the URL`, async ({ page }) => {
    await openLabOn(page, runtime);
    const changes = [
      [page.getByRole('radio', { name: 'Naive hook' }), 'hook=naive&strict=0&catch=1', FRESH],
      [page.getByRole('checkbox', { name: 'StrictMode' }), 'hook=naive&strict=1&catch=1', STRICT],
      [page.getByRole('checkbox', { name: 'Catch registration promise' }), 'catch=0', { ...STRICT, rejections: 5 }],
      [page.getByRole('radio', { name: 'Toolkit' }), 'hook=toolkit', FRESH],
      [button(page, 'Reset'), 'hook=toolkit', FRESH],
      [page.getByRole('radio', { name: 'Stale closure' }), 'hook=stale', { ...STRICT, rejections: 5 }],
    ];
    for (const [control, search, counts] of changes) {
      await play(page, ['add:AV-010', 'add-passenger', 'open-seats', { call: 'get_cart_items' }]);
      await control.click();
      expect(await readCounters(page)).toEqual(counts);
      expect(page.url()).toContain(search);
      expect(page.url()).toContain(`runtime=${runtime}`);
      expect(await callTool(page, 'get_cart_items')).toEqual({ items: [], passengers: 1, subtotal: 0 });
      await expect(page.locator('.turn')).toHaveCount(0);
      // The toolkit always catches, whatever the switch was set to.
      if (search !== 'hook=toolkit') continue;
      await expect(page.locator('[name=catch]')).toBeDisabled();
      await expect(page.locator('[name=catch]')).toBeChecked();
    }
  });

  test(`${runtime}: after switches in quick succession only the last one counts, and a tool from the console is metered and holds none up`, async ({
    page,
  }) => {
    await openLabOn(page, runtime, { strict: 1, catch: 0 });
    await page.evaluate(async () => {
      for (const hook of ['naive', 'toolkit', 'stale', 'contract', 'naive', 'stale', 'naive']) {
        document.querySelector(`input[value=${hook}]`).click();
        // Some switches land before the last one's mount, and some while its promises are pending.
        if (hook !== 'stale') await new Promise(requestAnimationFrame);
      }
      document.querySelector('input[name=strict]').click();
    });
    expect(await readCounters(page)).toEqual(FRESH);

    const refusal = await page.evaluate(async () => {
      const tool = { name: 'mine', description: 'From the console.', execute() {} };
      await window.demo.modelContext.registerTool(tool);
      return window.demo.modelContext.registerTool(tool).catch((error) => error.name);
    });
    expect(refusal).toBe('InvalidStateError');
    await expect(toolRow(page, 'mine')).toBeVisible();
    expect(await readCounters(page)).toEqual({ ...FRESH, registrations: 7, toolchange: 6 });
    await press(page, 'Reset');
    expect(await readCounters(page)).toEqual(FRESH);
  });
});

test('the bare URL opens the working lab with its defaults, and a quiet console', async ({ page }) => {
  const complaints = watchConsole(page);
  await openLab(page);
  await expect(page.getByRole('radio', { name: 'Contract hook' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'StrictMode' })).not.toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Catch registration promise' })).toBeChecked();
  await press(page, 'Add IB-6584', 'Open seat map', 'Get a quote');
  expect(await flightsOnScreen(page)).toEqual(['IB-6584']);
  await expect(page.locator('[data-counter=rejections]')).toBeInViewport();
  await expect(button(page, 'Add KL-741')).toBeInViewport();
  expect(complaints).toEqual([]);
});

test('URL values work in any case, with stray spaces, and with punctuation that a chat program left', async ({
  page,
}) => {
  // An older WebMCP would bring a notice of its own.
  await removeNative(page);
  await openLab(page, { strict: '1 ', HOOK: ' Naive).' });
  await expect(page.getByRole('radio', { name: 'Naive hook' })).toBeChecked();
  expect(await readCounters(page)).toEqual(STRICT);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.getByRole('radio', { name: 'Stale closure' }).check();
  await settle(page);
  expect(new URL(page.url()).search).toBe('?hook=stale&strict=1&catch=1');
});

test('an unknown URL value falls back to the default, with a notice that stays text', async ({ page }) => {
  await openLab(page, { hook: '<b>x</b>', strict: 'maybe', lang: 'fr', view: 'constructor', runtime: 'shim' });
  expect(await readCounters(page)).toEqual(FRESH);
  await expect(page.getByRole('radio', { name: 'Contract hook' })).toBeChecked();
  const notice = page.getByRole('alert');
  await expect(notice).toContainText('“<b>x</b>” for hook');
  await expect(notice).toContainText('It takes: contract, naive, stale, toolkit, custom.');
  await expect(notice.locator('p')).toHaveCount(4);
  await press(page, 'Dismiss');
  await expect(notice).toHaveCount(0);
});
