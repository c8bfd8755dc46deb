import { createLog, LOG_CAPACITY } from '../../../devtools/meter/log.js';
import { expect, onEachRuntime, openBlankPage, skipWithoutNative, test } from '../../support/fixtures.ts';

test('the log stops growing at its cap, and the counters stay exact', () => {
  const log = createLog();
  for (let registration = 0; registration < LOG_CAPACITY + 7; registration++) {
    log.append({ type: 'register', tool: 'tool', registration, contract: '{}' });
  }
  expect(log.events).toHaveLength(LOG_CAPACITY);
  expect(log.counts.registrations).toBe(LOG_CAPACITY + 7);
  expect(log.registrationsByTool.get('tool')).toBe(LOG_CAPACITY + 7);
});

onEachRuntime((runtime) => {
  test(`${runtime}: the meter changes no outcome, and tells a refusal from an early abort`, async ({ page }) => {
    await openBlankPage(page);
    if (runtime === 'native') await skipWithoutNative(page);
    const { plain, metered, rejections, counts } = await page.evaluate(async (runtime) => {
      const { attachMeter } = await import('/devtools/meter/meter.js');
      const context =
        runtime === 'shim' ? (await import('/webmcp-shim.js')).createModelContext() : document.modelContext;
      const tool = Object.freeze({ name: 'tool', description: 'A tool.', execute() {} });
      async function tryMistakes() {
        const controller = new AbortController();
        const attempts = [
          context.registerTool(tool, { signal: controller.signal }),
          context.registerTool(tool, { signal: controller.signal }),
          context.registerTool({ ...tool, name: 'late' }, { signal: AbortSignal.abort('too late') }),
          context.registerTool({ name: 'idle', description: 'No execute.' }),
          context.registerTool(null),
        ];
        controller.abort('custom');
        return (await Promise.allSettled(attempts)).map(({ reason }) => reason.name ?? reason);
      }
      let events = 0;
      const announced = new Promise((resolve) =>
        context.addEventListener('toolchange', () => ++events === 2 && resolve()),
      );
      const plain = await tryMistakes();
      await announced;
      const meter = attachMeter(context);
      const metered = await tryMistakes();
      await meter.settled();
      const rejections = meter.log.events.filter(({ type }) => type === 'rejection');
      return { plain, metered, rejections, counts: meter.log.counts };
    }, runtime);

    expect(plain).toEqual(['custom', 'InvalidStateError', 'too late', 'TypeError', 'TypeError']);
    expect(metered).toEqual(plain);
    const refused = rejections.toSorted((a, b) => a.registration - b.registration).map(({ refused }) => refused);
    expect(refused).toEqual([false, true, false, true, true]);
    expect(counts).toMatchObject({ registrations: 5, toolchange: 2, rejections: 0 });
  });
});
