import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { LESSONS } from '../../lab/lessons/lessons.js';
import { text } from '../../lab/lessons/text.js';
import { EXCERPTS } from '../../lab/source/excerpts.js';
import { cutBlock } from '../../lab/source/files.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntimeAnd160, openBlankPage, SHIM_160, test } from '../support/fixtures.ts';
import {
  button,
  copyLink,
  flightsOnScreen,
  newRun,
  openLabOn,
  pasteLink,
  play,
  press,
  tab,
  takeLesson,
  verdict,
  watchConsole,
} from '../support/lab.ts';

const KEY = 'webmcp-lab:progress';
const stored = (page, key = KEY) => page.evaluate((key) => localStorage.getItem(key), key);
const store = (page, value) => page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, value]);
const goTo = (page, params) => page.evaluate(async (params) => (await import('/lab/url.js')).navigate(params), params);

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

/** What else is to be seen straight after a lesson. */
const AFTERWARDS = {
  async contract(page) {
    // A difference that the lesson expects is no failure.
    await expect(page.locator('.turn[data-status=ahead]')).toHaveCount(2);
    await expect(page.locator('.turn[data-status=mismatch]')).toHaveCount(0);
    await page.locator('.outcome').getByRole('link', { name: 'Next lesson' }).press('Enter');
    await expect(page.locator('.lesson').getByRole('heading', { name: /^4\./ })).toBeFocused();
  },
  strict: (page) => expect(page.locator('.lesson > .source [data-off]').first()).toContainText('.catch('),
  worker: (page) => expect(page.locator('.quote')).toContainText('request 2 came late and was dropped'),
  async refused(page) {
    await expect(page.locator('.scoreboard')).toContainText('hidden frame’s, with the Contract hook');
    expect(await readCounters(page)).toMatchObject({ commits: 2 });
  },
  async forms(page) {
    await expect(page.locator('[data-tool]')).toHaveCount(7);
    await expect(page.locator('[data-tool=save_with_plain_form]')).toContainText('registered ×1');
  },
  described: (page) => expect(page.locator('.your-app')).toContainText(/webmcp-lab\/eslint.*npx webmcp-lab check/s),
};

/** A lesson's first run as it is shared: the tool's fault, and the values that the lesson's part of the app shows. */
const SHARED = {
  stale: { shown: [] },
  naive: { shown: [] },
  concurrent: { fault: 'The tool add_bag_local lost a write: 2 bags booked, 1 counted.', shown: ['1', '2', '2', '2'] },
  forms: {
    fault: 'The tool save_with_plain_form lost a field: it was given “wheelchair: true”',
    shown: ['X1234567, wheelchair: false', 'X1234567, wheelchair: true'],
  },
  consent: { fault: 'The tool pay_with_own_prompt charged $1431, but $742 was approved.', shown: ['$742', '$1431'] },
  described: { fault: 'The description holds the subtotal', shown: [] },
};

/** Each lesson is shared on one runtime. */
const sharedOn = (id) => id in SHARED && (id === 'consent' ? 'shim' : 'native');

/** What a run looks like at the top of the page, and in the cart. */
const appearance = async (page) => ({
  counters: await readCounters(page),
  verdict: await verdict(page).textContent(),
  hook: await page.locator('[name=hook]:checked').getAttribute('value'),
  flights: await flightsOnScreen(page),
});

/** Checks that a finished lesson's fault reads alike on the Timeline tab, and returns what a colleague should see. */
async function shareLesson(page, { id, runs }, number) {
  const { fault, shown } = SHARED[id];
  const live = await appearance(page);
  if (fault) await expect(page.locator('.evidence > .bad')).toContainText(fault);
  await tab(page, 'Timeline').click();
  await expect(page.locator('#timeline-title')).toHaveText(`The run of lesson ${number}`);
  await expect(page.locator('.scoreboard')).toContainText(`The run of lesson ${number}`);
  await expect(page.locator('.timeline-view > .versus dd')).toHaveText(shown);
  if (fault) await expect(verdict(page)).toContainText(fault);
  if (shown.length > 0) {
    await page.locator('.scroller').press(id === 'concurrent' ? 'Home' : 'End');
    await page.locator('.scroller .fault').click();
    await expect(page.locator('.details')).toContainText(fault);
  }
  // The live cart has the lesson's last run, and the link has its first.
  const saved = { counters: await readCounters(page), verdict: await verdict(page).textContent() };
  if (runs.length === 1) expect(live).toMatchObject(saved);
  const link = await copyLink(page);
  await expect(page.locator('.share').getByText('only run 1 of this lesson’s 2')).toHaveCount(runs.length - 1);
  await tab(page, 'Lessons').click();
  return { number, link, shown, looks: runs.length === 1 ? live : saved };
}

async function openAsColleague(page, shares) {
  await page.evaluate(() => localStorage.clear());
  for (const [index, { number, link, shown, looks }] of shares.entries()) {
    await (index === 0 ? page.goto(link) : pasteLink(page, new URL(link).hash));
    await expect(page.locator('[data-shown]')).toHaveText(shown);
    await expect(verdict(page)).toHaveText(looks.verdict);
    await expect.poll(() => appearance(page), `lesson ${number}`).toMatchObject(looks);
    await goTo(page, { lesson: `${number}` });
    await expect(page.getByRole('alert')).toContainText(`a run of lesson ${number}, which stays in the browser`);
  }
}

/** The forms go with a new run, and with their lesson. */
async function checkFormsLeave(page) {
  await goTo(page, { lesson: '10' });
  await newRun(page, {}, ['show-forms']);
  await expect(page.locator('[data-tool]')).toHaveCount(7);
  await press(page, 'Reset');
  expect(await readCounters(page)).toEqual({ commits: 1, registrations: 5, aborts: 0, toolchange: 5, rejections: 0 });

  await button(page, 'Run it again').click();
  await expect(page.locator('[data-tool]')).toHaveCount(7);
  await tab(page, 'Lab').click();
  await expect(page.locator('[data-tool]')).toHaveCount(5);
  await expect(page.locator('.trip form')).toHaveCount(0);
}

/** Each lesson's runs and explanation outlast the other runs and a reload, and its timeline shows their source. */
async function checkKeptRuns(page) {
  await goTo(page, { view: 'lessons', lesson: '2' });
  await page.getByRole('link', { name: 'See this run' }).click();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'The run of lesson 2' })).toBeVisible();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /^101 of 101/);
  await tab(page, 'Lessons').click();
  await expect(page.locator('.outcome')).toContainText('toolchange5 → 45');
  await expect(page.locator('.outcome')).toContainText(text.en.lessons.naive.headline);

  await goTo(page, { view: 'timeline', lesson: '8' });
  await expect(page.locator('.scoreboard')).toContainText(/The run of lesson 8.*The browser refused 1 call/s);
  expect(await readCounters(page)).toMatchObject({ registrations: 9 });
  await expect(page.locator('.scroller .failure')).toHaveCount(1);
  await expect(page.locator('.details')).toContainText(/Refused call.*NotFoundError/s);

  for (const [lesson, lines] of [
    ['9', { add_bag_local: 'useWebMCPTool(', add_bag_toolkit: 'useRegisterTool(' }],
    ['10', { save_with_plain_form: 'toolname=', save_with_form_hook: 'useFormTool(' }],
  ]) {
    await goTo(page, { lesson });
    await page.locator('.scroller').press('Home');
    const seen = {};
    for (const mark of (await page.locator('.scroller .register').all()).slice(5)) {
      await mark.click();
      const [, tool] = (await page.locator('[data-picked]').textContent()).split(' · ');
      seen[tool] = await page.locator('.details mark').textContent();
    }
    for (const [tool, line] of Object.entries(lines)) expect(seen[tool]).toContain(line);
  }

  await play(page, ['add:KL-741']);
  await expect(page.locator('.whose')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'What happened, in order' })).toBeVisible();
}

// Playing the lessons is costly, so each is played once on a runtime, and all that follows from its run is checked here.
onEachRuntimeAnd160((runtime) => {
  test(`${runtime}: the right answer to each lesson is what happens, and its run is kept and shared`, async ({
    page,
  }) => {
    test.slow();
    await openLabOn(page, runtime, { view: 'lessons', hook: 'naive', strict: 1 });
    const complaints = watchConsole(page);
    const shares = [];
    for (const [index, lesson] of LESSONS.entries()) {
      await test.step(`lesson ${index + 1}`, async () => {
        const { id, answer } = lesson;
        await page.locator('.lessons nav a').nth(index).dispatchEvent('click');
        await expect(page.locator('.lesson > .source mark').first()).toBeVisible();
        const outcome = await takeLesson(page, answer);
        await expect(outcome).toHaveAttribute('data-happened', answer);
        await expect(outcome.locator('h3:focus')).toContainText('You were right');
        for (const claim of CLAIMS[id]) await expect(outcome).toContainText(claim);
        await AFTERWARDS[id]?.(page);
        if (sharedOn(id) === runtime) shares.push(await shareLesson(page, lesson, index + 1));
      });
    }
    expect(JSON.parse(await stored(page)).value.stale.correct).toBe(true);
    if (runtime === SHIM_160) return;
    await test.step('the forms', () => checkFormsLeave(page));
    if (runtime === 'shim') await test.step('kept runs', () => checkKeptRuns(page));
    await test.step('a colleague', () => openAsColleague(page, shares));
    // Lesson 5 leaves six rejections unhandled on purpose.
    expect(complaints).toEqual(Array(6).fill(expect.stringContaining('signal is aborted')));
  });
});

test('every answer is among its options, and every excerpt is found in the real source', () => {
  for (const { id, answer } of LESSONS) expect(Object.keys(text.en.lessons[id].options)).toContain(answer);
  for (const excerpt of Object.values(EXCERPTS)) {
    const lines = cutBlock(readFileSync(join(ROOT, excerpt.file), 'utf8'), excerpt.from);
    expect(lines.at(-1)).toMatch(/^}/);
    for (const needle of excerpt.mark) expect(lines.join('\n')).toContain(needle);
  }
});

test("damaged progress is set aside, a wrong prediction is shown and survives a reload, and a newer lab's is left alone", async ({
  page,
}) => {
  await openBlankPage(page);
  await store(page, '{"version":1,"value":{"stale":7');
  await openLab(page, { view: 'lessons', lesson: 99, runtime: 'shim' });
  await expect(page.getByRole('alert')).toContainText(`They go from 1 to ${LESSONS.length}`);
  await button(page, 'Run it and see').click();
  expect(await readCounters(page)).toMatchObject({ commits: 1 });

  const outcome = await takeLesson(page, 'current');
  await expect(outcome).toContainText('Not quite');
  await expect(outcome.locator('> dl dd')).toHaveText(['Two flights, two passengers', 'No flights, one passenger']);
  expect(JSON.parse(await stored(page))).toEqual({
    version: 1,
    value: { stale: { prediction: 'current', correct: false } },
  });
  expect(await stored(page, `${KEY}:damaged`)).toBe('{"version":1,"value":{"stale":7');

  await openLab(page, { view: 'lessons' });
  await expect(page.getByRole('link', { name: '1. The Stale hook (predicted wrong)' })).toBeVisible();
  await expect(page.getByRole('heading', { name: '2. The Naive hook' })).toBeVisible();

  await store(page, '{"version":2,"value":[]}');
  await takeLesson(page, '45');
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
