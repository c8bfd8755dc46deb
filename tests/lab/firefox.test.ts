import puppeteer from 'puppeteer-core';
import { LESSONS } from '../../lab/lessons/lessons.js';
import { findOnPath } from '../../node/browser.ts';
import { measureRow } from '../../scripts/lab-numbers.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import { chromiumRunner, expectEqualTraces, withoutMessages } from '../support/shim/traces.ts';

const executablePath = findOnPath('firefox-esr', 'firefox');

// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 0 });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  firefoxPage: async ({ firefox }, use) => {
    const page = await firefox.newPage();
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
    waitFor: () => page.waitForSelector(selector),
    count: () => page.$$eval(selector, (elements) => elements.length),
    textContent: () => page.$eval(selector, (element) => element.textContent),
    click: () => page.click(selector),
  }),
});

test.skip(!executablePath, 'there is no Firefox on the PATH (on Debian, install firefox-esr).');
// In one worker, so that Firefox starts once.
test.describe.configure({ mode: 'default', timeout: 180_000 });

for (const { hook, strict, atMount, afterChanges } of EXPECTED_NUMBERS) {
  test(`Firefox: the ${hook} hook with StrictMode ${strict ? 'on' : 'off'} gives its row`, async ({
    firefoxPage,
    baseURL,
  }) => {
    const { caught, uncaught } = await measureRow(asPlaywrightPage(firefoxPage), { hook, strict }, baseURL);
    expect(caught).toEqual({ atMount, afterChanges });
    const rejections = strict && hook !== 'toolkit' ? 5 : 0;
    expect([uncaught.atMount.rejections, uncaught.afterChanges.rejections]).toEqual([rejections, rejections]);
  });
}

for (const [index, { answer }] of LESSONS.entries()) {
  test(`Firefox: the right answer to lesson ${index + 1} is what happens`, async ({ firefoxPage: page, baseURL }) => {
    await page.goto(`${baseURL}?view=lessons&lesson=${index + 1}`);
    await page.waitForSelector('.lesson > .source mark');
    await page.locator(`[name=prediction][value="${answer}"]`).click();
    await page.locator('[data-action=run-lesson]').click();
    const outcome = await page.waitForSelector('.outcome');
    expect(await outcome.evaluate(({ dataset }) => dataset.happened)).toBe(answer);
  });
}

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

test("in Firefox, the shim leaves native Chromium's traces", async ({ page, firefoxPage, baseURL }) => {
  const inChromium = await chromiumRunner(page);
  async function run(source) {
    await firefoxPage.goto(new URL('tests/support/shim/empty.html', baseURL).href);
    return firefoxPage.evaluate(source);
  }
  for (const group of Object.keys(PROBES)) {
    await expectEqualTraces(group, inChromium, { Firefox: { run, comparable: withoutMessages } });
  }
});
