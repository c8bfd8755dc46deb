import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { LESSONS } from '../../lab/lessons/lessons.js';
import { text } from '../../lab/lessons/text.js';
import { EXCERPTS } from '../../lab/source/excerpts.js';
import { cutBlock } from '../../lab/source/files.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, onEachRuntimeAnd160, pauseClock, test } from '../support/fixtures.ts';
import { button, flightsOnScreen, openLabOn, press, takeLesson } from '../support/lab.ts';

const FAST = { intervals: [30] };
const KEY = 'webmcp-lab:progress';
const stored = (page, key = KEY) => page.evaluate((key) => localStorage.getItem(key), key);
const store = (page, value) => page.addInitScript(([key, value]) => localStorage.setItem(key, value), [KEY, value]);

/** What each lesson's prose claims beyond its answer. */
const CLAIMS = {
  stale: ['registrations5 → 5', 'empty cart · 1 pax · subtotal $0'],
  naive: ['registrations5 → 25', 'aborts0 → 20', 'toolchange5 → 45'],
  contract: ['registrations5 → 6', 'The screen showedIB-6584 · 1 pax'],
  lifetime: ['registrations5 → 6', 'Seat 12A is occupied', '"seat":"12A","price":35', 'no such tool is listed'],
  strict: ['rejections0 → 1', 'rejections5 → 5'],
  worker: ['Cancelled.', 'TimeoutError', 'base $1431'],
  shipping: ['registrations5 → 9', 'aborts0 → 4', 'toolchange5 → 5'],
  refused: ['registrations5 → 9', 'Failed: NotFoundError', 'registrations5 → 5', 'IB-6584 · 1 pax · subtotal $742'],
  concurrent: ['Local state1Updater function2Store2Toolkit2', 'The tool add_bag_local lost a write'],
  forms: [
    'plain form savedX1234567, wheelchair: false',
    'useFormTool savedX1234567, wheelchair: true',
    'The tool save_with_plain_form lost a field',
  ],
  consent: [
    'The tool pay_with_own_prompt charged $1431',
    'You approved$742You were charged$1431',
    'You approved$742You were charged$0',
  ],
  described: [
    'The model reads $0 in the description, but the screen shows $1431',
    'A cache could no longer reuse',
    'toolchange5 → 9',
    'The description holds the subtotal',
  ],
};

onEachRuntimeAnd160((runtime) => {
  test(`${runtime}: the right answer to each lesson is what happens`, async ({ page }) => {
    test.slow();
    await openLabOn(page, runtime, { view: 'lessons', hook: 'naive', strict: 1 });
    for (const [index, { id, answer }] of LESSONS.entries()) {
      await test.step(`lesson ${index + 1}`, async () => {
        await page.locator('.lessons nav a').nth(index).click();
        await expect(page.locator('.lesson > .source mark').first()).toBeVisible();
        const outcome = await takeLesson(page, answer);
        await expect(outcome).toHaveAttribute('data-happened', answer);
        await expect(outcome.getByRole('heading', { name: 'You were right' })).toBeFocused();
        for (const claim of CLAIMS[id]) await expect(outcome).toContainText(claim);
        if (id === 'strict')
          await expect(page.locator('.lesson > .source [data-off]').first()).toContainText('.catch(');
        if (id === 'worker') await expect(page.getByText('request 2 came late and was dropped')).toBeVisible();
      });
    }
    await expect(page.locator('.your-app')).toContainText(/webmcp-lab\/eslint.*npx webmcp-lab check/s);
  });
});

test('the learner answers the prompts of the lesson on consent, and the toolkit asks again', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.clock.install();
  await openLab(page, { view: 'lessons', lesson: 11 });
  await page.locator('[name=prediction][value=larger]').check();
  await page.clock.pauseAt(Date.now() + 120_000);
  await button(page, 'Run it and see').click();
  const playUntil = (locator) => expect.poll(() => page.clock.runFor(650).then(() => locator.count()), FAST).toBe(1);

  for (const question of ['wants to pay $742', 'wants to pay $742', 'changed. The agent wants to pay $1431']) {
    await playUntil(page.getByText('Your turn'));
    await expect(page.locator('[data-prompt]')).toContainText(question);
    await expect(button(page, 'Approve')).toBeInViewport();
    await button(page, 'Approve').click();
    await page.clock.runFor(1400);
  }
  await playUntil(page.locator('.outcome'));
  await expect(page.locator('.evidence .versus')).toHaveText([/\$742.*\$1431/, /\$1431.*\$1431/]);
});

test('every answer is among its options, and every excerpt is found in the real source', () => {
  for (const { id, answer } of LESSONS) expect(Object.keys(text.en.lessons[id].options)).toContain(answer);
  for (const excerpt of Object.values(EXCERPTS)) {
    const lines = cutBlock(readFileSync(join(ROOT, excerpt.file), 'utf8'), excerpt.from);
    expect(lines.at(-1)).toMatch(/^}/);
    for (const needle of excerpt.mark) expect(lines.join('\n')).toContain(needle);
  }
});

test('a wrong prediction stands beside the result, and progress survives a reload', async ({ page }) => {
  await openLab(page, { view: 'lessons' });
  await button(page, 'Run it and see').click();
  expect(await readCounters(page)).toMatchObject({ commits: 1 });

  const outcome = await takeLesson(page, 'current');
  await expect(outcome).toContainText('Not quite');
  await expect(outcome.locator('> dl dd')).toHaveText(['Two flights, two passengers', 'No flights, one passenger']);
  expect(JSON.parse(await stored(page))).toEqual({
    version: 1,
    value: { stale: { prediction: 'current', correct: false } },
  });

  await page.reload();
  await expect(page.getByRole('link', { name: '1. The Stale hook (predicted wrong)' })).toBeVisible();
  await expect(page.getByRole('heading', { name: '2. The Naive hook' })).toBeVisible();
});

test('a switch during the run interrupts the lesson, and records nothing', async ({ page }) => {
  await page.clock.install();
  await openLab(page, { view: 'lessons', lesson: 6, hook: 'stale', runtime: 'shim' });
  await page.locator('[name=prediction]').first().check();
  await pauseClock(page);
  await button(page, 'Run it and see').click();
  const contract = page.getByRole('radio', { name: 'Contract hook' });
  await expect.poll(() => page.clock.runFor(100).then(() => contract.isChecked()), FAST).toBe(true);
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  await page.clock.resume();
  await expect(page.getByRole('alert')).toContainText('interrupted');
  expect(await readCounters(page)).toMatchObject({ commits: 1 });
  expect(await stored(page)).toBe(null);
});

test('damaged progress is set aside, and the lessons go on', async ({ page }) => {
  await store(page, '{"version":1,"value":{"stale":7');
  await openLab(page, { view: 'lessons', lesson: 99, runtime: 'shim' });
  await expect(page.getByRole('alert')).toContainText(`They go from 1 to ${LESSONS.length}`);
  await takeLesson(page, 'empty');
  expect(JSON.parse(await stored(page)).value.stale.correct).toBe(true);
  expect(await stored(page, `${KEY}:damaged`)).toBe('{"version":1,"value":{"stale":7');
});

test("a newer lab's progress is left as it is", async ({ page }) => {
  await store(page, '{"version":2,"value":[]}');
  await openLab(page, { view: 'lessons' });
  await takeLesson(page, 'empty');
  await expect(page.getByText('can’t be saved')).toBeVisible();
  expect(await stored(page)).toBe('{"version":2,"value":[]}');
});

test('with storage blocked, progress lasts for the visit', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    }),
  );
  await openLab(page, { view: 'lessons' });
  await takeLesson(page, 'empty');
  await expect(page.getByText(`1 of ${LESSONS.length} done`)).toBeVisible();
  await expect(page.getByText('can’t be saved')).toBeVisible();
});

test('going to another view stops a lesson, so the cart is left alone', async ({ page }) => {
  await page.clock.install();
  await openLab(page, { view: 'lessons', lesson: 7 });
  await page.locator('[name=prediction]').first().check();
  await page.clock.pauseAt(Date.now() + 50_000);
  await button(page, 'Run it and see').click();
  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await press(page, 'Add KL-741');
  await page.clock.runFor(20_000);
  expect(await flightsOnScreen(page)).toEqual(['KL-741']);
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByRole('alert')).toContainText('interrupted');
});

test("a lesson's run and explanation outlast other runs and a reload", async ({ page }) => {
  await openLab(page, { view: 'lessons', lesson: 2 });
  await takeLesson(page, '45');
  await press(page, 'Reset');
  await page.getByRole('link', { name: 'See this run' }).click();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'The run of lesson 2' })).toBeVisible();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /^101 of 101/);
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.locator('.outcome')).toContainText('toolchange5 → 45');
  await expect(page.locator('.outcome')).toContainText(text.en.lessons.naive.headline);
});

test('a difference that the lesson expects is no failure, and Next takes the focus along', async ({ page }) => {
  await openLab(page, { view: 'lessons', lesson: 3 });
  await takeLesson(page, 'ref1-store2');
  await expect(page.locator('.turn[data-status=ahead]')).toHaveCount(2);
  await expect(page.locator('.turn[data-status=mismatch]')).toHaveCount(0);
  await page.getByRole('link', { name: 'Next lesson' }).press('Enter');
  await expect(page.getByRole('heading', { name: /^4\./ })).toBeFocused();
});

onEachRuntime((runtime) => {
  test(`${runtime}: the forms are there for their lesson alone`, async ({ page }) => {
    await openLabOn(page, runtime, { view: 'lessons', lesson: 10 });
    await takeLesson(page, 'text');
    await expect(page.locator('[data-tool]')).toHaveCount(7);
    await expect(page.locator('[data-tool=save_with_plain_form]')).toContainText('registered ×1');
    await press(page, 'Reset');
    expect(await readCounters(page)).toEqual({ commits: 1, registrations: 5, aborts: 0, toolchange: 5, rejections: 0 });

    await button(page, 'Run it again').click();
    await expect(page.locator('[data-tool]')).toHaveCount(7);
    await page.getByRole('link', { name: 'Lab', exact: true }).click();
    await expect(page.locator('[data-tool]')).toHaveCount(5);
    await expect(page.locator('.trip form')).toHaveCount(0);
  });
});

/** What a run looks like at the top of the page, and in the cart. */
const appearance = async (page) => ({
  counters: await readCounters(page),
  verdict: await page.locator('[data-run-verdict]').textContent(),
  hook: await page.locator('[name=hook]:checked').getAttribute('value'),
  flights: await flightsOnScreen(page),
});

test("a lesson's link replays its run", { tag: '@compat' }, async ({ page, context }) => {
  test.slow();
  const reader = await context.newPage();
  for (const [lesson, answer, shown] of [
    [1, 'empty', []],
    [2, '45', []],
    [10, 'text', ['X1234567, wheelchair: false', 'X1234567, wheelchair: true']],
  ]) {
    await openLab(page, { view: 'lessons', lesson });
    await takeLesson(page, answer);
    const expected = await appearance(page);
    await page.getByRole('link', { name: 'See this run' }).click();
    await press(page, 'Copy link');
    await reader.goto(await page.getByLabel('Link to this run').inputValue());
    await expect(reader.locator('[data-shown]')).toHaveText(shown);
    await expect.poll(() => appearance(reader)).toEqual(expected);
  }
});

test("a lesson's timeline shows the line that registered each of its tools", async ({ page }) => {
  for (const [lesson, answer, lines] of [
    [9, 'local1-others2', { add_bag_local: 'useWebMCPTool(', add_bag_toolkit: 'useRegisterTool(' }],
    [10, 'text', { save_with_plain_form: 'toolname=', save_with_form_hook: 'useFormTool(' }],
  ]) {
    await openLab(page, { view: 'lessons', lesson });
    await takeLesson(page, answer);
    await page.getByRole('link', { name: 'See this run' }).click();
    const registrations = await page
      .locator('.scroller')
      .press('Home')
      .then(() => page.locator('.scroller .register').all());
    const seen = {};
    for (const mark of registrations.slice(5)) {
      await mark.click();
      const [, tool] = (await page.locator('[data-picked]').textContent()).split(' · ');
      seen[tool] = await page.locator('.details mark').textContent();
    }
    for (const [tool, line] of Object.entries(lines)) expect(seen[tool]).toContain(line);
  }
});

test("the hidden frame's counters are labelled, and its refused call is marked", async ({ page }) => {
  await openLab(page, { view: 'lessons', lesson: 8 });
  await takeLesson(page, 'naive');
  await expect(page.locator('.scoreboard')).toContainText('hidden frame’s, with the Contract hook');
  expect(await readCounters(page)).toMatchObject({ commits: 2 });

  await page.getByRole('link', { name: 'See this run' }).click();
  await page.reload();
  await expect(page.locator('.scoreboard')).toContainText(/The run of lesson 8.*The browser refused 1 call/s);
  expect(await readCounters(page)).toMatchObject({ registrations: 9 });
  await expect(page.locator('.scroller .failure')).toHaveCount(1);
  await expect(page.locator('.details')).toContainText(/Refused call.*NotFoundError/s);

  await press(page, 'Add KL-741');
  await expect(page.locator('.whose')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'What happened, in order' })).toBeVisible();
});
