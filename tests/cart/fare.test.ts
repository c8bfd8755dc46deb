import { createFareClient } from '../../fare-client.js';
import { openLab } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { callTool, failure, lastTurn, openLabOn, press } from '../support/lab.ts';

const slowWorker = (page) => page.getByRole('checkbox', { name: 'Slow worker (3 s)' });

onEachRuntime((runtime) => {
  test(`${runtime}: quote_fare prices the cart in a worker, times out readably and drops the late reply`, async ({
    page,
  }) => {
    await openLabOn(page, runtime);
    await press(page, 'Add IB-6584', 'Add AV-010', 'Add passenger', 'Open seat map', 'Seat 11A');
    const fare = { base: 2862, taxes: 544, fees: 72, seatPrice: 35, total: 3513 };
    expect(await callTool(page, 'quote_fare')).toEqual(fare);

    await slowWorker(page).check();
    expect(await callTool(page, 'quote_fare')).toEqual(
      failure('TimeoutError: The fare worker did not answer within 1.5 s'),
    );
    await expect(page.getByText('The reply to request 2 came late and was dropped.')).toBeVisible();
    await slowWorker(page).uncheck();
    expect(await callTool(page, 'quote_fare')).toEqual(fare);
  });

  test(`${runtime}: cancelling a call cancels it in the worker`, async ({ page }) => {
    await openLabOn(page, runtime);
    await press(page, 'Add IB-6584');
    await slowWorker(page).check();
    await page.evaluate(() => window.demo.lab.playStep({ call: 'quote_fare', during: 'cancel' }));
    await expect(lastTurn(page)).toContainText('Cancelled.');
    // Had the worker kept the first request, its reply would come before the second one's.
    await page.evaluate(() => {
      window.lateReplies = new Set();
      const quote = document.querySelector('.quote');
      new MutationObserver(() => {
        for (const [, id] of quote.textContent.matchAll(/request (\d)/g)) window.lateReplies.add(id);
      }).observe(quote, { subtree: true, childList: true, characterData: true });
    });
    await callTool(page, 'quote_fare');
    await expect.poll(() => page.evaluate(() => [...window.lateReplies])).toEqual(['2']);
  });
});

test('the worker ends with its owner', async ({ page }) => {
  await openLab(page);
  await press(page, 'Add IB-6584');
  await callTool(page, 'quote_fare');
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent('close'), page.getByRole('checkbox', { name: 'StrictMode' }).check()]);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a worker that can't load fails each call with that cause, and one that can recovers", async ({ page }) => {
  await page.context().route('**/fare-worker.js', (route) => route.abort());
  await openLab(page);
  await press(page, 'Add IB-6584');
  expect(await callTool(page, 'quote_fare')).toEqual(failure('could not load'));
  expect(await callTool(page, 'quote_fare')).toEqual(failure('could not load'));
  await page.context().unrouteAll();
  expect(await callTool(page, 'quote_fare')).toMatchObject({ total: 901 });
});

test.describe('the fare client', () => {
  function setUp() {
    const worker = { posted: [], postMessage: (message) => worker.posted.push(message), terminate() {} };
    const late = [];
    return {
      worker,
      late,
      client: createFareClient({ createWorker: () => worker, onLateReply: (id) => late.push(id) }),
    };
  }

  test('pairs replies by id, whatever their order', async () => {
    const { worker, client } = setUp();
    const quotes = Promise.all([client.quote({}), client.quote({})]);
    worker.onmessage({ data: { id: 2, fare: 'second' } });
    worker.onmessage({ data: { id: 1, fare: 'first' } });
    expect(await quotes).toEqual(['first', 'second']);
  });

  test('posts a cancellation when the signal aborts, and nothing if it already has', async () => {
    const { worker, client, late } = setUp();
    const controller = new AbortController();
    const quote = client.quote({}, controller);
    controller.abort(new Error('Never mind'));
    await expect(quote).rejects.toThrow('Never mind');
    await expect(client.quote({}, controller)).rejects.toThrow('Never mind');
    expect(worker.posted).toMatchObject([
      { type: 'quote', id: 1 },
      { type: 'cancel', id: 1 },
    ]);
    worker.onmessage({ data: { id: 1, fare: 'late' } });
    expect(late).toEqual([1]);
  });

  test('fails every pending call when the worker fails, or is closed', async () => {
    const { worker, client } = setUp();
    const quotes = Promise.allSettled([client.quote({}), client.quote({})]);
    worker.onerror({ message: 'Out of memory', preventDefault() {} });
    const reasons = (await quotes).map(({ reason }) => reason.message);
    expect(reasons).toEqual(Array(2).fill('The fare worker failed (Out of memory). Try again.'));

    const last = client.quote({});
    client.close();
    await expect(last).rejects.toThrow('closed');
    await expect(client.quote({})).rejects.toThrow('closed');
  });
});

test('a quote is announced, and one that the cart has outrun says so', async ({ page }) => {
  await openLab(page);
  const announced = page.locator('.quote [aria-live=polite]');
  await press(page, 'Add IB-6584', 'Get a quote');
  await expect(announced).toContainText('$901');
  await page.getByRole('checkbox', { name: 'Slow worker' }).check();
  await press(page, 'Get a quote', 'Add passenger');
  await expect(announced).toContainText('The cart changed');
});

test('a seat alone is nothing to quote', async ({ page }) => {
  await openLab(page);
  await press(page, 'Open seat map', 'Seat 10A', 'Get a quote');
  await expect(page.locator('.quote')).toContainText('nothing to quote');
  expect(await callTool(page, 'quote_fare')).toEqual(failure('The cart is empty'));
});
