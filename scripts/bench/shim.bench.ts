// Whether an operation on the shim costs more when more tools are registered. The method is in docs/performance.md.
import { formatTable } from '../../common/node/table.ts';
import type { ModelContext } from '../../webmcp-shim.js';
import { DEFINE_NAME, inChromium } from './pages.ts';
import { formatRatio, formatSpread, interleave, roundsOr } from './rounds.ts';

const ROUNDS = roundsOr(7);
const MOST_HELD = 10_000;
const SETUPS = {
  few: { isNative: false, held: 1000, mostHeld: MOST_HELD },
  many: { isNative: false, held: MOST_HELD, mostHeld: MOST_HELD },
  native: { isNative: true, held: MOST_HELD, mostHeld: MOST_HELD },
};

/** Runs in the page. Gives the microseconds for each operation, its events included, while `held` tools are there. */
async function measure({ isNative, held, mostHeld }: typeof SETUPS.few) {
  // Several batches, so that garbage collection is shared out instead of falling on one operation.
  const [OPERATIONS, BATCHES] = [250, 8];
  const shim: typeof import('../../webmcp-shim.js') = await import(location.href);
  const context: ModelContext = isNative
    ? Reflect.get<object, string>(document, 'modelContext')
    : shim.createModelContext();

  const inputSchema = { type: 'object', properties: { query: { type: 'string' } } };
  const register = (name: string, { signal }: AbortController) =>
    context.registerTool({ name, description: 'A tool', inputSchema, execute: (input) => input }, { signal });
  const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, i) => make(i));

  // Every page makes as many registrations before the clock starts, so that its code is equally warm.
  for (let made = held; made < mostHeld; made += OPERATIONS) {
    const warmUp = times(OPERATIONS, () => new AbortController());
    await Promise.all(warmUp.map((controller, index) => register(`warm${index}`, controller)));
    for (const controller of warmUp) controller.abort();
  }

  const shared = new AbortController();
  await Promise.all(times(held, (index) => register(`held${index}`, index % 2 ? shared : new AbortController())));
  const target = (await context.getTools()).at(-1);
  if (!target) throw new Error('No tool was registered.');

  const micros = { register: 0, abort: 0, call: 0 };
  const time = async (operation: keyof typeof micros, work: () => unknown[]) => {
    const start = performance.now();
    await Promise.all(work());
    // A call is answered only after all earlier events have fired, so this includes them in the time.
    await context.executeTool(target);
    micros[operation] += ((performance.now() - start) * 1000) / (OPERATIONS * BATCHES);
  };

  for (let batch = 0; batch < BATCHES; batch++) {
    const own = times(OPERATIONS, () => new AbortController());
    await time('register', () => own.map((controller, index) => register(`own${index}`, controller)));
    await time('abort', () => own.map((controller) => controller.abort()));
    await time('call', () => times(OPERATIONS, (index) => context.executeTool(target, { index }, shared)));
  }
  return micros;
}

export const run = () =>
  inChromium({ needsNative: true }, async (browser, url) => {
    const samples = await interleave(['few', 'many', 'native'], ROUNDS, async (setup) => {
      await using page = await browser.newPage();
      await page.goto(`${url}webmcp-shim.js`);
      await page.evaluate(DEFINE_NAME);
      return await page.evaluate(measure, SETUPS[setup]);
    });
    const rows = (['register', 'abort', 'call'] as const).map((operation) => {
      const of = (setup: keyof typeof SETUPS) => samples[setup].map((sample) => sample[operation]);
      const [few, many, native] = [of('few'), of('many'), of('native')];
      return [
        operation,
        formatSpread(few, 0),
        formatSpread(many, 0),
        formatRatio(many, few),
        formatRatio(many, native),
      ];
    });
    const header = ['operation', 'µs at 1,000 tools', 'µs at 10,000', '10,000 ÷ 1,000', 'shim ÷ native, at 10,000'];
    return [formatTable(header, rows)];
  });
