import puppeteer from 'puppeteer-core';
import { localImportMap } from '../../cli/import-map.ts';
import { findOnPath } from '../../common/node/browser.ts';
import { LESSONS } from '../../lab/lessons/lessons.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, playSteps, readCounters } from '../../scripts/lab-page.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import { pageRunner, tracesOf, withoutMessages } from '../support/shim/traces.ts';

const executablePath = findOnPath('firefox-esr', 'firefox');
const extraPrefsFirefox = { 'dom.modelcontext.enabled': true, 'dom.modelcontext.testing.enabled': true };

// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: 0 });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  hasOwnContext: [false, { option: true }],
  firefoxPage: async ({ firefox, hasOwnContext }, use) => {
    const page = await firefox.newPage();
    // A page then sees what it would without the preferences, and Firefox needn't start twice.
    if (!hasOwnContext) await page.evaluateOnNewDocument(() => void delete Navigator.prototype.modelContext);
    page.setDefaultTimeout(0);
    await use(page);
    await page.close();
  },
});

/** As much of Playwright's page as `scripts/lab-page.ts` uses. */
const asPlaywrightPage = (page) => ({
  goto: (url) => page.goto(url),
  evaluate: (...args) => page.evaluate(...args),
  locator: (selector) => ({
    evaluateAll: (read) => page.$$eval(selector, read),
    waitFor: () => page.waitForSelector(selector),
    count: () => page.$$eval(selector, (elements) => elements.length),
    textContent: () => page.$eval(selector, (element) => element.textContent),
    click: () => page.click(selector),
  }),
});

test.skip(!executablePath, 'there is no Firefox on the PATH (on Debian, install firefox-esr).');
// In one worker, so that Firefox starts once.
test.describe.configure({ mode: 'default', timeout: 180_000 });

// StrictMode's rows have every kind of event. The whole table is replayed in Chromium.
for (const { hook, atMount, afterChanges } of EXPECTED_NUMBERS.filter(({ strict }) => strict)) {
  test(`Firefox: the ${hook} hook with StrictMode on gives its row`, async ({ firefoxPage, baseURL }) => {
    const page = asPlaywrightPage(firefoxPage);
    const rejections = hook === 'toolkit' ? 0 : 5;
    await openLab(page, { hook, strict: 1, catch: 0 }, baseURL);
    expect(await readCounters(page)).toEqual({ ...atMount, rejections });
    await playSteps(page, SCENARIOS.fiveChanges);
    expect(await readCounters(page)).toEqual({ ...afterChanges, rejections });
  });
}

test('Firefox: the right answer to each lesson is what happens', async ({ firefoxPage: page, baseURL }) => {
  await page.setViewport({ width: 1440, height: 1400 });
  await page.goto(`${baseURL}?view=lessons`);
  await page.waitForSelector('.lesson');
  await page.evaluate(() => demo.lab.useState.setState({ pace: 0 }));
  for (const [index, { answer, code }] of LESSONS.entries()) {
    await page.$$eval('.lessons nav a', (links, index) => links[index].click(), index);
    // Each excerpt that arrives moves the options, and a click would then miss.
    const countExcerpts = "document.querySelectorAll('.lesson > .source:has(mark)').length";
    await page.waitForFunction(`${countExcerpts} === ${code.length}`);
    await page.locator(`[name=prediction][value="${answer}"]`).click();
    await page.locator('[data-action=run-lesson]').click();
    const outcome = await page.waitForSelector('.outcome');
    expect(await outcome.evaluate(({ dataset }) => dataset.happened), `lesson ${index + 1}`).toBe(answer);
  }
});

test('Firefox: an edited hook drives the cart, and an error names its line', async ({ firefoxPage: page, baseURL }) => {
  const click = (name) => page.locator(`button::-p-text(${name})`).click();
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(`${baseURL}?hook=naive`);
  await click('Edit this hook');
  await page.waitForSelector('.cm-content::-p-text(useNaiveWebMCPTool)');
  await click('Run my hook');
  await page.waitForSelector('[name=hook][value=custom]:checked');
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
