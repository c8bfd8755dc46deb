import { expect, onEachRuntimeAnd160, thrownErrorName } from '../../support/fixtures.ts';
import { brief, lineOf, PLAIN, test, watchOn } from '../../support/watch/app.ts';

/** What happens between a withdrawal and the next registration, three times over, and the churn that makes. */
const CHURN_CASES = [
  ['nothing', '', 2],
  ['a few awaits', 'for (let i = 0; i < 10; i++) await null', 2],
  ['a timer', 'await nextTask()', 2],
  ['a task that was queued before the abort', 'await queued', 0],
  ['a changed description', "more = { description: 'Round ' + round }", 0],
];

const REFUSED = `${PLAIN} offer('twice'); offer('twice'); offer('twice'); offer('add flight'); offer('idle', { execute: 1 });`;

const THROWING = `${PLAIN}
  offer('throws', { async execute() {
    await nextTask();
    throw new Error('No such flight');
  } });
  offer('throws_text', { execute() { throw 'just text'; } });
  offer('explains', { execute: () => ({ isError: true }) });
  offer('waits', { execute: (_, { signal }) => new Promise((_, reject) => {
    signal.onabort = () => reject(signal.reason);
    window.cancel();
  }) });`;

const REJECTING = `window.leaveRejections = () => {
  for (const [name, reason] of [['a'], ['b', 'unmounted'], ['c', 'unmounted']]) {
    const controller = new AbortController();
    (async () => { await document.modelContext.registerTool({ name, description: 'A tool.', execute() {} }, controller); })();
    controller.abort(reason);
  }
  Promise.reject(AbortSignal.abort().reason);
  Promise.reject('something else');
};`;

onEachRuntimeAnd160((runtime) => {
  test(`${runtime}: refusals, churn and rejections are told from what is sound`, async ({ page, serveApp }) => {
    const tools = await watchOn(runtime, page, await serveApp(REFUSED + REJECTING));

    await test.step('a refusal is reported even if caught, with a fix for its cause', async () => {
      const problems = await tools.problems();
      expect(brief(problems)).toEqual(['refused twice ×2', 'refused add flight ×1', 'refused idle ×1']);
      expect(problems.map(({ fix }) => fix)).toEqual(
        ['one owner', '1 to 128', 'execute function'].map((text) => expect.stringContaining(text)),
      );
      expect(problems[0].message).toContain('Duplicate tool name');
      expect(problems[0].place).toContain(lineOf(REFUSED, '.registerTool('));
    });

    await test.step("churn is an identical registration by the abort's own task or its timer", async () => {
      for (const [name, between, count] of CHURN_CASES) {
        await tools.reset();
        await page.evaluate(`(async () => {
          let more, withdraw = offer('tool');
          for (let round = 0; round < 3; round++) {
            const queued = scheduler.postTask(() => {}, { priority: 'user-blocking' });
            withdraw();
            ${between};
            withdraw = offer('tool', more);
          }
          withdraw();
        })()`);
        expect(brief(await tools.problems()), name).toEqual(count ? [`churn tool ×${count}`] : []);
      }
    });

    await test.step("routes that offer the same tool under StrictMode don't churn", async () => {
      await tools.reset();
      await page.evaluate(() => {
        let withdraw = () => {};
        for (const route of ['/a', '/b', '/b#c', '/a']) {
          history.pushState(null, '', route);
          withdraw();
          offer('tool')();
          withdraw = offer('tool');
        }
      });
      expect(await tools.counts()).toMatchObject({ registrations: 8, aborts: 7 });
      expect(await tools.problems()).toEqual([]);
    });

    await test.step("a rejection is traced through await, and the page's others are left out", async () => {
      await tools.reset();
      await page.evaluate(() => window.leaveRejections());
      expect(brief(await tools.problems())).toEqual(['a', 'b', 'c'].map((name) => `unhandled-rejection ${name} ×1`));
      expect((await tools.counts()).rejections).toBe(3);
    });
  });

  test(`${runtime}: a throw is reported where it happened; an isError result or a cancelled call isn't`, async ({
    page,
    browser,
    serveApp,
  }) => {
    const tools = await watchOn(runtime, page, await serveApp(THROWING));
    for (const name of ['throws', 'throws_text']) {
      const message = `The call to "${name}" failed. The agent gets: ${thrownErrorName(runtime, browser)}`;
      await expect(tools.call(name)).rejects.toThrow(new RegExp(message));
    }
    expect(await tools.call('explains')).toEqual({ isError: true });
    await page.evaluate(async () => {
      const controller = new AbortController();
      window.cancel = () => controller.abort();
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'waits');
      await document.modelContext.executeTool(tool, {}, controller).catch(() => {});
    });
    await expect.poll(async () => (await tools.history()).waits.events.at(-1).outcome).toBe('threw');

    const problems = await tools.problems();
    expect(brief(problems)).toEqual(['hidden-error throws ×1', 'hidden-error throws_text ×1']);
    expect(problems[0].message).toContain('Error: No such flight');
    expect(problems[0].place).toContain(lineOf(THROWING, 'throw new'));
    expect(problems[1].place).toContain(lineOf(THROWING, '.registerTool('));
  });
});
