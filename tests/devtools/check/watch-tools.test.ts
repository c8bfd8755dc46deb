import { readFileSync } from 'node:fs';
import { createRecording } from '../../../devtools/check/recording.ts';
import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { LOG_CAPACITY } from '../../../devtools/meter/log.js';
import { LIMITS, parseRun } from '../../../devtools/meter/run-format.js';
import { openLab } from '../../../scripts/lab-page.ts';
import { expect } from '../../support/fixtures.ts';
import { brief, counterApp, countTo, ourHook, PLAIN, test } from '../../support/watch/app.ts';

test('list() and call() show what an agent gets, and call() waits for its tool', async ({ page, serveApp }) => {
  // A page that is kept from the last test has already loaded something.
  await page.goto('about:blank');
  const tools = await watchTools(page);
  expect(await tools.list()).toEqual([]);
  const inputSchema = { type: 'object' };
  await page.goto(await serveApp(`${PLAIN} offer('echo', ${JSON.stringify({ title: 'Echo', inputSchema })});`));
  expect(await tools.list()).toEqual([{ name: 'echo', title: 'Echo', description: 'A tool.', inputSchema }]);
  const input = { text: '"\'`\\\u2028</script>', toString: 1 };
  expect(await tools.call('echo', input)).toEqual(input);

  const late = tools.call('late');
  await page.evaluate(() => void setTimeout(() => offer('late', { execute: () => 'plain text' }), 200));
  expect(await late).toBe('plain text');
  page.setDefaultTimeout(300);
  await expect(tools.call('ecko')).rejects.toThrow('The page has no tool "ecko". It offers echo, late.');
});

test('it adds up across navigations, until reset()', async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  const url = await serveApp(`${PLAIN} offer('echo'); offer('echo');`);
  for (const path of ['a', 'b']) {
    await page.goto(url + path);
    await tools.call('echo', { path });
  }
  expect(brief(await tools.problems())).toEqual(['refused echo ×2']);
  const { echo } = await tools.history();
  expect(echo).toMatchObject({ registrations: 4, aborts: 0, calls: 2 });
  const ids = (type, id) => echo.events.filter((event) => event.type === type).map((event) => event[id]);
  expect([ids('register', 'registration'), ids('rejection', 'registration'), ids('result', 'call')]).toEqual([
    [1, 2, 3, 4],
    [2, 4],
    [1, 2],
  ]);

  await tools.reset();
  expect([await tools.history(), await tools.problems()]).toEqual([{}, []]);
  await page.reload();
  await tools.list();
  await page.close();
  expect(await tools.counts()).toEqual({ registrations: 2, aborts: 0, toolchange: 1, rejections: 0 });
});

test('what a page does just before it navigates is kept', async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  await page.goto(await serveApp(`${PLAIN} if (!location.search) { offer('a')(); location.search = 'next'; }`));
  await page.waitForURL(/next/);
  expect(await tools.counts()).toMatchObject({ registrations: 1, aborts: 1 });
});

test('a page that never stops registering still gets a verdict', async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  const loop = `${PLAIN} let withdraw = offer('tool');
    setInterval(() => { withdraw(); withdraw = offer('tool'); });`;
  await page.goto(await serveApp(loop));
  await expect.poll(() => tools.problems(), { timeout: 40_000 }).toMatchObject([{ kind: 'churn' }]);
});

test("it works under Playwright's fake clock", async ({ page, serveApp }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const tools = await watchTools(page);
  await page.goto(await serveApp(`${PLAIN} offer('echo')(); offer('echo')(); offer('echo');`));
  expect(await tools.counts()).toEqual({ registrations: 3, aborts: 2, toolchange: 5, rejections: 0 });
  expect(brief(await tools.problems())).toEqual(['churn echo ×1']);
});

test('misuse gets an error that names the cause', async ({ page, context, serveApp }) => {
  await expect(watchTools(context)).rejects.toThrow('takes a Playwright page');
  await page.goto(await serveApp(`${PLAIN} offer('echo');`));
  const tools = await watchTools(page);
  await expect(tools.problems()).rejects.toThrow('before page.goto');
  await expect(watchTools(page)).rejects.toThrow('watched already');
  await page.reload();
  await expect(tools.call('echo', '{}')).rejects.toThrow('must be an object');
  expect(await tools.call('echo')).toEqual({});
});

test("a saved run opens in the lab's timeline", async ({ page, context, serveReactApp }, testInfo) => {
  const tools = await watchTools(page);
  const url = await serveReactApp(counterApp(ourHook('useNaiveWebMCPTool')));
  for (const path of ['a', 'b']) {
    await page.goto(url + path);
    await countTo(page, 1);
    await tools.call('get_count');
  }
  const file = testInfo.outputPath('runs', 'run.json');
  await tools.saveRun(file, 'My app');
  const actions = parseRun(readFileSync(file, 'utf8')).events.flatMap(({ action }) => action ?? []);
  expect(actions).toEqual(['Load /a', 'Click Count 0', 'Load /b', 'Click Count 0']);

  const lab = await context.newPage();
  await openLab(lab, { view: 'timeline' });
  const choosing = lab.waitForEvent('filechooser');
  await lab.getByRole('button', { name: 'Open run' }).click();
  await (await choosing).setFiles(file);
  await expect(lab.locator('#timeline-title')).toContainText('My app');
  await expect(lab.locator('.timeline .lanes')).toContainText('get_count');
  await expect(lab.locator('.timeline .life')).toHaveCount(12);
  await expect(lab.locator('.timeline .running')).toHaveCount(2);
});

test('a run that is too long or too large is cut to what the lab opens, and the counts stay exact', () => {
  const recording = createRecording();
  const contract = 'x'.repeat(LIMITS.fileBytes / LOG_CAPACITY);
  const registrations = LOG_CAPACITY + 3;
  for (let registration = 1; registration <= registrations; registration++) {
    recording.append({ type: 'register', tool: 'tool', registration, contract });
  }
  const { tool } = recording.history();
  expect([tool.registrations, tool.events.length]).toEqual([registrations, LOG_CAPACITY]);
  const text = recording.serialize('Large');
  expect(text.length).toBeLessThan(LIMITS.fileBytes);
  expect(JSON.parse(text).total).toBe(registrations);
});

test('a call that navigation cuts short says so', async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  await page.goto(
    await serveApp(`${PLAIN} offer('leave', { execute: () => new Promise(() => location.assign('/next')) });`),
  );
  await expect(tools.call('leave')).rejects.toThrow('The page navigated before "leave" answered');
  // The test outlasts the navigation, so that its context isn't closed halfway through one.
  await page.waitForURL('**/next');
});

test('a refusal is seen where the app has replaced Promise, as zone.js does', async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  await page.goto(await serveApp(`${PLAIN} window.Promise = class extends Promise {}; offer('bad name');`));
  expect(brief(await tools.problems())).toEqual(['refused bad name ×1']);
});
