// The real Chromium 150, whose WebMCP takes and lists JSON text, and whose `registerTool` returns no promise.
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, playSteps, readCounters, restartLab } from '../../scripts/lab-page.ts';
import { launchOptions } from '../../scripts/launch.ts';
import { expect } from '../support/fixtures.ts';
import { lastTurn, press } from '../support/lab.ts';
import { brief, PLAIN, test } from '../support/watch/app.ts';

const executablePath = process.env.CHROME_150_PATH?.trim();

test.skip(!executablePath, 'CHROME_150_PATH names no Chromium 150. CONTRIBUTING.md says how to get one.');
test.use({ launchOptions: { ...launchOptions(), executablePath } });
// In one worker, so that this browser starts once.
test.describe.configure({ mode: 'default' });
test.beforeEach(({ browser }) => expect(browser.version(), 'the version at CHROME_150_PATH').toMatch(/^150\./));

const runtimeBadge = (page) => page.locator('[data-runtime]');

async function expectQuote(page) {
  await press(page, 'Run agent');
  await expect(lastTurn(page)).toContainText('total $901');
  await expect(page.locator('[data-status=failed]')).toHaveCount(0);
}

test('150: the lab runs on the shim, says why, gives the numbers that it teaches, and quotes $901', async ({
  page,
}) => {
  await openLab(page, { hook: 'naive', strict: 1, catch: 0 });
  await expect(runtimeBadge(page)).toHaveAttribute('data-runtime', 'shim');
  await expect(page.getByText('too old')).toBeVisible();
  expect(await readCounters(page)).toMatchObject({ registrations: 10, rejections: 5 });
  await playSteps(page, SCENARIOS.fiveChanges);
  expect(await readCounters(page)).toEqual({
    commits: 6,
    registrations: 30,
    aborts: 25,
    toolchange: 55,
    rejections: 5,
  });
  await restartLab(page, { hook: 'contract', strict: false });
  await expectQuote(page);
});

test("150: on the browser's own WebMCP, Run agent quotes $901 with the Contract hook and the toolkit", async ({
  page,
}) => {
  await openLab(page, { runtime: 'native' });
  await expect(runtimeBadge(page)).toHaveAttribute('data-runtime', 'native');
  await expectQuote(page);
  await restartLab(page, { hook: 'toolkit' });
  await expect(lastTurn(page)).toBeHidden();
  await expectQuote(page);
});

test("150: watchTools lists a schema as an object, gets a call's answer and sees problems", async ({
  page,
  serveApp,
}) => {
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
  const tools = await watchTools(page);
  await page.goto(await serveApp(`${PLAIN} offer('echo', ${JSON.stringify({ inputSchema })}); offer('echo');`));
  expect(await page.evaluate(async () => typeof (await document.modelContext.getTools())[0].inputSchema)).toBe(
    'string',
  );

  expect(await tools.list()).toMatchObject([{ name: 'echo', inputSchema }]);
  expect(await tools.call('echo', { text: 'hola' })).toEqual({ text: 'hola' });
  expect((await tools.history()).echo.calls).toBe(1);
  expect(brief(await tools.problems())).toEqual(['refused echo ×1']);
});
