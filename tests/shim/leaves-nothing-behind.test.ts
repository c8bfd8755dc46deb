import { expect, openBlankPage, test } from '../support/fixtures.ts';

const CYCLES = 100_000;
const CALLS = 5000;
/** Room for compiled code and the signals that a test keeps. One number kept for each cycle would be twice this. */
const ALLOWED_BYTES = 200_000;

test.slow();
test.use({ hasNewContext: true });

/** What `work(count)` leaves in the page once garbage is collected. A short first run compiles the code. */
async function leftBehindBy(page, work, count) {
  await openBlankPage(page);
  await page.evaluate(async () => {
    window.context = (await import('/webmcp-shim.js')).createModelContext();
    window.kept = [];
  });
  const devtools = await page.context().newCDPSession(page);
  async function measure() {
    // Weakly held objects outlive the first pass.
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    const { jsEventListeners } = await devtools.send('Memory.getDOMCounters');
    return { bytes: usedSize, listeners: jsEventListeners };
  }
  await page.evaluate(work, 1000);
  const before = await measure();
  await page.evaluate(work, count);
  const after = await measure();
  return { bytes: after.bytes - before.bytes, listeners: after.listeners - before.listeners };
}

test('100,000 register-and-abort cycles leave no listeners and no memory', { tag: '@compat' }, async ({ page }) => {
  async function cycle(count) {
    for (let index = 1; index <= count; index++) {
      const controller = new AbortController();
      const tool = { name: `tool${index}`, description: 'A tool', inputSchema: { type: 'object' }, execute() {} };
      const registration = context.registerTool(tool, controller).catch(() => {});
      // Most are aborted while pending, as under StrictMode; some once they have settled.
      if (index % 100 === 0) await registration;
      controller.abort();
      // A signal that the page keeps would keep its listeners.
      if (index % 5000 < 2) kept.push(controller.signal);
    }
    await context.getTools();
  }
  const { bytes, listeners } = await leftBehindBy(page, cycle, CYCLES);
  expect(listeners).toBe(0);
  expect(bytes).toBeLessThan(ALLOWED_BYTES);
});

test('finished calls and refused registrations leave nothing on a signal that lives on', async ({ page }) => {
  async function call(count) {
    const [registration, longLived] = [new AbortController(), new AbortController()];
    kept.push(longLived);
    const tool = { name: 'a', description: 'A tool', execute: (input) => input };
    await context.registerTool(tool, registration);
    const [listed] = await context.getTools();
    for (let index = 0; index < count; index++) {
      await context.executeTool(listed, { index }, longLived);
      await context.registerTool(tool, longLived).catch(() => {});
    }
    registration.abort();
    await context.getTools();
  }
  const { bytes, listeners } = await leftBehindBy(page, call, CALLS);
  expect(listeners).toBe(0);
  expect(bytes).toBeLessThan(ALLOWED_BYTES);
});
