import { createFareClient } from '../../fare-client.js';
import { openLab } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { callTool, failure, holdTimers, lastTurn, newRun, openLabOn, play, press } from '../support/lab.ts';

onEachRuntime((runtime) => {
  test(`${runtime}: quote_fare prices the cart in a worker, cancels there, times out readably and drops the late reply`, async ({
    page,
  }) => {
    await openLabOn(page, runtime);
    // The worker may take any time to start.
    const releaseTimers = await holdTimers(page);
    await play(page, ['add:IB-6584', 'add:AV-010', 'add-passenger', 'open-seats', 'seat:11A']);
    const fare = { base: 2862, taxes: 544, fees: 72, seatPrice: 35, total: 3513 };
    expect(await callTool(page, 'quote_fare')).toEqual(fare);

    await page.evaluate(() => {
      window.lateReplies = new Set();
      const quote = document.querySelector('.quote');
      new MutationObserver(() => {
        for (const [, id] of quote.textContent.matchAll(/request (\d)/g)) window.lateReplies.add(id);
      }).observe(quote, { subtree: true, childList: true, characterData: true });
    });
    await page.getByRole('checkbox', { name: 'Slow worker (3 s)' }).check();
    await play(page, [{ call: 'quote_fare', during: 'cancel' }]);
    await expect(lastTurn(page)).toContainText('Cancelled.');

    await releaseTimers();
    expect(await callTool(page, 'quote_fare')).toEqual(
      failure('TimeoutError: The fare worker did not answer within 1.5 s'),
    );
    await expect(page.locator('.quote').getByText('The reply to request 3 came late and was dropped.')).toBeVisible();
    // Had the worker kept the cancelled request, its reply would have come first.
    expect(await page.evaluate(() => [...window.lateReplies])).toEqual(['3']);

    await holdTimers(page);
    await play(page, ['toggle-slow']);
    expect(await callTool(page, 'quote_fare')).toEqual(fare);
  });
});

test("the worker ends with its owner, and one that can't load fails each call with that cause until it can", async ({
  page,
}) => {
  await openLab(page);
  await holdTimers(page);
  await play(page, ['add:IB-6584', { call: 'quote_fare' }]);
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent('close'), newRun(page, { strict: true })]);
  await expect.poll(() => page.workers().length).toBe(1);

  await page.context().route('**/fare-worker.js', (route) => route.abort());
  await newRun(page, {}, ['add:IB-6584']);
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

test('a seat alone is nothing to quote, a quote is announced, and one that the cart has outrun says so', async ({
  page,
}) => {
  await openLab(page);
  await holdTimers(page);
  const announced = page.locator('.quote [aria-live=polite]');
  await play(page, ['open-seats', 'seat:10A']);
  await press(page, 'Get a quote');
  await expect(announced).toContainText('nothing to quote');
  expect(await callTool(page, 'quote_fare')).toEqual(failure('The cart is empty'));

  await play(page, ['clear-seat', 'add:IB-6584', 'quote']);
  await expect(announced).toContainText('$901');
  await play(page, ['toggle-slow', 'quote', 'add-passenger']);
  await expect(announced).toContainText('The cart changed');
});
