import puppeteer from 'puppeteer-core';
import { localImportMap } from '../../cli/import-map.ts';
import { findOnPath } from '../../common/node/browser.ts';
import { LESSONS } from '../../lab/lessons/lessons.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, readCounters, restartLab } from '../../scripts/lab-page.ts';
import { stopWatchdog } from '../support/checker.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import { pageRunner, tracesOf, withoutMessages } from '../support/shim/traces.ts';

const executablePath = findOnPath('firefox-esr', 'firefox');
const extraPrefsFirefox = {
  'dom.modelcontext.enabled': true,
  'dom.modelcontext.testing.enabled': true,
  // Without a graphics card, painting would take much of the time.
  'ui.prefersReducedMotion': 1,
  'layout.frame_rate': 10,
  // Under a driver, Firefox would note a stack for each promise and timer.
  'javascript.options.asyncstack': false,
  'dom.ipc.processPrelaunch.enabled': false,
};

// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await puppeteer.launch({
        browser: 'firefox',
        executablePath,
        extraPrefsFirefox,
        networkEnabled: false,
        timeout: 0,
      });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  hasOwnContext: [false, { option: true }],
  // Every test takes the first tab, since a new one costs a process.
  firefoxPage: async ({ firefox, hasOwnContext }, use) => {
    const [page] = await firefox.pages();
    // A page then sees what it would without the preferences, and Firefox needn't start twice.
    const script =
      !hasOwnContext && (await page.evaluateOnNewDocument(() => void delete Navigator.prototype.modelContext));
    page.setDefaultTimeout(0);
    await use(page);
    if (script) await page.removeScriptToEvaluateOnNewDocument(script.identifier);
  },
});

/** As much of Playwright's page as `scripts/lab-page.ts` uses. */
const asPlaywrightPage = (page) => ({
  goto: (url) => page.goto(url),
  evaluate: (...args) => page.evaluate(...args),
  locator: (selector) => ({
    evaluateAll: (read) => page.$$eval(selector, read),
    waitFor: () => page.waitForSelector(selector),
  }),
});

test.skip(!executablePath, 'there is no Firefox on the PATH (on Debian, install firefox-esr).');
// In one worker, so that Firefox starts once.
test.describe.configure({ mode: 'default', timeout: 180_000 });

// StrictMode's rows have every kind of event. The whole table is replayed in Chromium.
test('Firefox: each hook with StrictMode on gives its row', async ({ firefoxPage, baseURL }) => {
  const page = asPlaywrightPage(firefoxPage);
  await openLab(page, { strict: 1, catch: 0 }, baseURL);
  for (const { hook, atMount, afterChanges } of EXPECTED_NUMBERS.filter(({ strict }) => strict)) {
    const rejections = hook === 'toolkit' ? 0 : 5;
    await restartLab(page, { hook });
    expect(await readCounters(page), hook).toEqual({ ...atMount, rejections });
    for (const step of SCENARIOS.fiveChanges) await page.evaluate((step) => demo.lab.playStep(step), step);
    expect(await readCounters(page), hook).toEqual({ ...afterChanges, rejections });
  }
});

/** Opens a lesson, predicts, runs it, and gives what happened. It runs in the page, since each command costs much. */
async function takeLesson(index, answer, excerpts) {
  async function until(find) {
    while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
    return find();
  }
  const select = (selector) => document.querySelector(selector);
  (await until(() => document.querySelectorAll('.lessons nav a')[index])).click();
  await until(
    () => !select('.outcome') && document.querySelectorAll('.lesson > .source:has(mark)').length === excerpts,
  );
  demo.lab.useState.setState({ pace: 0 });
  select(`[name=prediction][value="${answer}"]`).click();
  (await until(() => select('[data-action=run-lesson]:not([aria-disabled], :disabled)'))).click();
  return (await until(() => select('.outcome'))).dataset.happened;
}

test('Firefox: the right answer to each lesson is what happens', async ({ firefoxPage: page, baseURL }) => {
  await page.goto(`${baseURL}?view=lessons`);
  for (const [index, { answer, code }] of LESSONS.entries()) {
    expect(await page.evaluate(takeLesson, index, answer, code.length), `lesson ${index + 1}`).toBe(answer);
  }
});

test('Firefox: an edited hook drives the cart, and an error names its line', async ({ firefoxPage: page, baseURL }) => {
  const click = (name) => page.locator(`[data-code] button::-p-text(${name})`).click();
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(`${baseURL}?hook=naive`);
  await page.evaluate(stopWatchdog);
  await click('Edit this hook');
  await page.waitForSelector('.cm-content::-p-text(useNaiveWebMCPTool)');
  await click('Run my hook');
  await page.waitForSelector('[name=hook][value=custom]:checked');
  // The checks that now run beside the cart are Chromium's to test.
  await page.evaluate(() => document.querySelector('iframe.sandboxes')?.remove());
  await page.evaluate(() => demo.lab.settled());
  await page.locator('[data-action="add:IB-6584"]').click();
  const lit = await page.waitForSelector('.cm-line[data-lit=abort]');
  expect(await lit.evaluate(({ textContent }) => textContent)).toContain('controller.abort()');

  await page.focus('.cm-content');
  await page.keyboard.type('null.name;');
  await click('Run my hook');
  const problem = await page.waitForSelector('[data-code] [role=alert]');
  expect(await problem.evaluate(({ textContent }) => textContent)).toMatch(/TypeError.*Go to line 1$/);
});

// tests/shim/matches-chromium.test.ts compares the traces that the shim leaves in Chromium with native's.
test('the shim leaves the same traces in Firefox as in Chromium', async ({ page, firefoxPage, baseURL }) => {
  const inChromium = await pageRunner(page);
  await firefoxPage.goto(new URL('tests/support/shim/empty.html', baseURL).href);
  for (const group of Object.keys(PROBES)) {
    const traces = async (run) => withoutMessages(await tracesOf(run, group, { runtime: 'shim' }));
    expect.soft(await traces((source) => firefoxPage.evaluate(source))).toEqual(await traces(inChromium));
  }
});

test.describe("with Firefox's own navigator.modelContext", () => {
  test.use({ hasOwnContext: true });
  test.beforeEach(async ({ firefox }) => {
    const version = Number.parseInt((await firefox.version()).split('/')[1], 10);
    test.skip(version !== 153, `these tests describe Firefox 153, and this is ${version}.`);
  });

  const ownTools = (page) => page.evaluate(() => navigator.modelContext.getTools());

  test('the lab runs on the shim, and says why in one line', async ({ firefoxPage: page, baseURL }) => {
    await openLab(asPlaywrightPage(page), {}, baseURL);
    const notices = await page.$$eval('[role=alert] p', (lines) => lines.map(({ textContent }) => textContent));
    expect(notices).toEqual([expect.stringContaining('too old for the lessons')]);
    expect(await readCounters(asPlaywrightPage(page))).toMatchObject({ registrations: 5, toolchange: 5 });
    expect(await ownTools(page)).toEqual([]);
  });

  test('the toolkit and the short hook say that it is too old, and the shim serves the page', async ({
    firefoxPage: page,
    baseURL,
  }) => {
    await page.goto(new URL('tests/support/shim/empty.html', baseURL).href);
    await page.addScriptTag({ type: 'importmap', content: localImportMap('/') });
    await page.evaluate(`import('/tests/support/toolkit-page.js').then(({ setUp }) => setUp('shim'))`);
    const seen = await page.evaluate(async () => {
      const warnings = [];
      console.warn = (message) => warnings.push(message);
      const Plain = () => void useWebMCPTool({ name: 'plain', description: 'Plain.', execute() {} });
      commit(h(Plain));
      const hookAlone = warnings.splice(0);

      Object.assign(provider, { modelContext: undefined, initPolyfill: false });
      await render(h(Tool, { name: 'kit' }));
      navigator.modelContext.registerTool({ name: 'own', description: 'Its own.', execute() {} });
      const ownCall = await pageTools()
        .call('own')
        .catch(({ code, message }) => ({ code, message }));
      const withoutShim = [...errors, ownCall];

      provider.initPolyfill = true;
      await render(h(Tool, { name: 'kit' }), h(Plain));
      while ((await pageTools().list()).length < 2);
      return { hookAlone, withoutShim, warnings, result: await pageTools().call('kit') };
    });
    const tooOld = expect.stringContaining('too old');
    expect(seen).toEqual({
      hookAlone: [expect.stringContaining('too old for the tool "plain"')],
      withoutShim: Array(2).fill({ code: 'unsupported', message: tooOld }),
      warnings: [tooOld],
      result: 'kit',
    });
    expect(await ownTools(page)).toMatchObject([{ name: 'own' }]);
  });
});
