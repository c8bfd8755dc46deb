// Whether an operation on the shim costs more when more tools are registered. The method is in docs/performance.md.

import { serveLab } from '../../cli/lab-server.ts';
import { formatTable } from '../../common/node/table.ts';
import type { ModelContext, RegisteredTool } from '../../webmcp-shim.js';
import { launchChromium } from '../launch.ts';
import { whyNotNativeIn } from '../native.ts';
import { formatSpread, interleave, ratios } from './rounds.ts';

const ROUNDS = 7;
const SETUPS = {
  few: { isNative: false, held: 1000 },
  many: { isNative: false, held: 10_000 },
  native: { isNative: true, held: 10_000 },
};
type Setup = keyof typeof SETUPS;

/** Runs in the page. Gives the microseconds for each operation, its events included, while `held` tools are there. */
async function measure({
  isNative,
  held,
  mostHeld,
  shimUrl,
}: (typeof SETUPS)[Setup] & { mostHeld: number; shimUrl: string }) {
  // Several batches, so that garbage collection is shared out instead of falling on one operation.
  const [OPERATIONS, BATCHES] = [250, 8];
  const shim: typeof import('../../webmcp-shim.js') = await import(shimUrl);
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
  const lastTool = (await context.getTools()).at(-1);
  if (!lastTool) throw new Error('No tool was registered.');
  const target: RegisteredTool = lastTool;

  const micros = { register: 0, abort: 0, call: 0 };
  async function time(operation: keyof typeof micros, work: () => unknown[]) {
    const start = performance.now();
    await Promise.all(work());
    // A call is answered only after all earlier events have fired, so this includes them in the time.
    await context.executeTool(target);
    micros[operation] += ((performance.now() - start) * 1000) / (OPERATIONS * BATCHES);
  }

  for (let batch = 0; batch < BATCHES; batch++) {
    const own = times(OPERATIONS, () => new AbortController());
    await time('register', () => own.map((controller, index) => register(`own${index}`, controller)));
    await time('abort', () => own.map((controller) => controller.abort()));
    await time('call', () => times(OPERATIONS, (index) => context.executeTool(target, { index }, shared)));
  }
  return micros;
}

export async function printResults() {
  const [server, browser] = await Promise.all([serveLab(), launchChromium()]);
  try {
    const obstacle = await whyNotNativeIn(browser, server.url);
    if (obstacle) return console.log(`Skipped. ${obstacle}`);
    const shimUrl = `${server.url}webmcp-shim.js`;
    const samples = await interleave(['few', 'many', 'native'], ROUNDS, async (setup) => {
      const page = await browser.newPage();
      await page.goto(shimUrl);
      // tsx wraps each named function in a call to this helper, which the page lacks.
      await page.evaluate('globalThis.__name = (target) => target');
      const sample = await page.evaluate(measure, { ...SETUPS[setup], mostHeld: SETUPS.many.held, shimUrl });
      await page.close();
      return sample;
    });

    const operations = ['register', 'abort', 'call'] as const;
    const rows = operations.map((operation) => {
      const of = (setup: Setup) => samples[setup].map((sample) => sample[operation]);
      const [few, many] = [of('few'), of('many')];
      const comparisons = [ratios(many, few), ratios(many, of('native'))];
      return [operation, formatSpread(few, 0), formatSpread(many, 0), ...comparisons.map((each) => formatSpread(each))];
    });
    const header = ['operation', 'µs at 1,000 tools', 'µs at 10,000', '10,000 ÷ 1,000', 'shim ÷ native, at 10,000'];
    console.log(`Chromium ${browser.version()}.\n\n${formatTable(header, rows)}`);
  } finally {
    await browser.close();
    server.close();
  }
}
