// A learner who leaves a lesson's path, and a colleague who is sent its run.
import { hashToRun } from '../../devtools/meter/run-format.js';
import { findDetour } from '../../lab/lessons/detours.js';
import { CONSENT, SCENARIOS } from '../../lab/scenarios.js';
import { stepsOf } from '../../lab/share/steps.js';
import { openLab, playSteps, readCounters } from '../../scripts/lab-page.ts';
import { compatUnless, expect, pauseClock, test } from '../support/fixtures.ts';
import { button, lastTurn, press, takeLesson, watchConsole } from '../support/lab.ts';

const verdict = (page) => page.locator('[data-run-verdict]');
const tab = (page, name) => page.getByRole('link', { name, exact: true });

/** Reads events such as `add:AV-010 >quote_fare <quote_fare`, where `>` is a call, `<` a result and `!` a cancel. */
function logOf(script) {
  const events = script.split(' ').map((word) => {
    const type = { '>': 'call', '<': 'result', '!': 'cancel' }[word[0]];
    const [tool, call = tool] = word.slice(1).split('#');
    return type ? { type, tool, call, input: '{}' } : { type: 'action', action: word };
  });
  return { events, total: events.length };
}

const ASKED = 'add:IB-6584 show-checkout >pay_with_own_prompt';

test('a run has left its lesson once it has a step or an answer that the lesson doesn’t', () => {
  for (const [script, steps, detour] of [
    [`${ASKED} >get_cart_items language add:AV-010 approve:$742`, CONSENT.plain, undefined],
    [`${ASKED} deny:$742`, CONSENT.plain, 'denied'],
    [`${ASKED} add:AV-010 deny:$742`, CONSENT.plain, 'denied'],
    [`${ASKED} approve:$742`, CONSENT.plain, 'early'],
    [`${ASKED} add:AV-010 add:UX-194`, CONSENT.plain, 'disturbed'],
    ['show-bag >add_bag >add_bag', SCENARIOS.twoCallsAtOnce, undefined],
    ['show-bag >add_bag >add_bag >add_bag', SCENARIOS.twoCallsAtOnce, 'disturbed'],
    ['add:IB-6584 add-passenger add-passenger', SCENARIOS.addThenRead, 'disturbed'],
  ]) {
    expect(findDetour(logOf(script).events, steps), script).toBe(detour);
  }
});

test('a log gives steps only if a replay would keep their order', () => {
  expect(stepsOf(logOf(`${ASKED} add:AV-010 approve:$742 <pay_with_own_prompt`))).toEqual(CONSENT.plain);
  expect(stepsOf(logOf('show-bag >add_bag#1 >add_bag#2 <add_bag#1 <add_bag#2'))).toEqual(SCENARIOS.twoCallsAtOnce);
  for (const script of [
    `${ASKED} >get_cart_items <get_cart_items add:AV-010`,
    `${ASKED} add:AV-010 !pay_with_own_prompt`,
    '>quote_fare add:AV-010 <quote_fare',
    '>add_bag#1 >add_bag#2 <add_bag#1 add:AV-010 <add_bag#2',
  ]) {
    expect(stepsOf(logOf(script)), script).toBeNull();
  }
});

/** Starts lesson 11 on a clock that stands still, and returns a function that moves it on until something shows. */
async function startConsent(page) {
  await page.clock.install();
  await openLab(page, { view: 'lessons', lesson: 11 });
  await page.locator('[name=prediction][value=larger]').check();
  await pauseClock(page);
  await button(page, 'Run it and see').click();
  return (locator) =>
    expect.poll(() => page.clock.runFor(650).then(() => locator.count()), { intervals: [30] }).toBe(1);
}

test('Deny at either first prompt is explained, and the lesson then shows what Approve does', async ({ page }) => {
  test.slow();
  const playUntil = await startConsent(page);
  for (const title of ['with a prompt of its own', 'with the toolkit']) {
    await playUntil(page.getByText('Your turn'));
    await expect(page.locator('.checkout')).toContainText(title);
    await button(page, 'Deny').click();
    await playUntil(page.getByText('that is a valid answer'));
    await expect(page.getByRole('alert')).toHaveCount(0);
    await button(page, 'See what Approve does').click();
  }
  await playUntil(page.getByText('Your turn'));
  await button(page, 'Deny').click();
  await playUntil(page.locator('.outcome'));
  await expect(page.locator('.evidence .versus')).toHaveText([/\$742.*\$1431/, /\$742.*\$0/]);
});

test('a flight that the learner adds disturbs the lesson, and the verdict has the real sum', async ({ page }) => {
  const playUntil = await startConsent(page);
  await playUntil(page.getByText('Your turn'));
  await press(page, 'Re-read cart', 'Add UX-194', 'Approve');
  await playUntil(page.getByText('Something else used the app'));
  await expect(verdict(page)).toContainText('The tool pay_with_own_prompt charged $2086, but $742 was approved.');

  await page.clock.resume();
  await tab(page, 'Timeline').click();
  await press(page, 'Copy link');
  expect(hashToRun(new URL(await page.getByLabel('Link to this run').inputValue()).hash)).toHaveProperty('events');
});

test('leaving the lesson at a prompt answers the agent', async ({ page }) => {
  for (const steps of [CONSENT.plain, CONSENT.toolkit]) {
    await openLab(page, { view: 'lessons', lesson: 11, hook: steps === CONSENT.plain ? 'contract' : 'toolkit' });
    await playSteps(page, steps.slice(0, 3));
    await expect(lastTurn(page)).toContainText('Waiting');
    await tab(page, 'Lab').click();
    await expect(lastTurn(page)).toContainText('Failed:');
  }
});

for (const [lesson, answer, fault, shown] of [
  [9, 'local1-others2', 'The tool add_bag_local lost a write: 2 bags booked, 1 counted.', ['1', '2', '2', '2']],
  [10, 'text', 'The tool save_with_plain_form lost a field: it was given “wheelchair: true”', [/false/, /true/]],
  [11, 'larger', 'The tool pay_with_own_prompt charged $1431, but $742 was approved.', ['$742', '$1431']],
  [12, 'both', 'The description holds the subtotal', []],
]) {
  test(`lesson ${lesson}'s fault reads alike in the lesson, on the Timeline tab and for a colleague`, {
    tag: compatUnless(lesson === 11),
  }, async ({ page }) => {
    const complaints = watchConsole(page);
    await openLab(page, { view: 'lessons', lesson });
    await expect((await takeLesson(page, answer)).locator('.evidence > .bad')).toHaveText([
      new RegExp(fault.replace(/[$.]/g, '\\$&')),
    ]);
    await tab(page, 'Timeline').click();
    await expect(page.getByRole('heading', { name: `The run of lesson ${lesson}` })).toBeVisible();
    await expect(verdict(page)).toContainText(fault);
    await expect(page.locator('.timeline-view > .versus dd')).toHaveText(shown);
    if (lesson < 12) {
      await page.locator('.scroller').press(lesson === 9 ? 'Home' : 'End');
      await page.locator('.scroller .fault').click();
      await expect(page.locator('.details')).toContainText(fault);
    }
    const [address, counters, words] = [page.url(), await readCounters(page), await verdict(page).textContent()];
    await press(page, 'Copy link');
    await expect(page.getByText('only run 1 of this lesson’s 2')).toHaveCount(lesson > 10 ? 1 : 0);
    const link = await page.getByLabel('Link to this run').inputValue();

    await page.evaluate(() => localStorage.clear());
    await page.goto(link);
    await expect(page.locator('[data-shown]')).toHaveText(shown);
    await expect(verdict(page)).toHaveText(words);
    await expect.poll(() => readCounters(page)).toEqual(counters);
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText(`a run of lesson ${lesson}, which stays in the browser`);
    expect(complaints).toEqual([]);
  });
}
