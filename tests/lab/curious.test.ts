// A learner who answers a lesson's prompts, or leaves its path.
import { hashToRun } from '../../devtools/meter/run-format.js';
import { findDetour } from '../../lab/lessons/detours.js';
import { CONSENT, SCENARIOS } from '../../lab/scenarios.js';
import { stepsOf } from '../../lab/share/steps.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  button,
  copyLink,
  flightsOnScreen,
  holdTimers,
  lastTurn,
  newRun,
  play,
  press,
  skipTime,
  skipUntil,
  tab,
  verdict,
} from '../support/lab.ts';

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

const lessonSaying = (page, words) => page.locator('.lesson', { hasText: words });
const skipToPrompt = (page) =>
  skipUntil(page, page.locator('main:has([data-prompt]) .lesson', { hasText: 'Your turn' }));
const answer = (page, name) => button(page.locator('[data-prompt]'), name);

/** Starts a lesson whose pauses pass only when they are skipped. */
async function startLesson(page, params) {
  await openLab(page, { view: 'lessons', ...params });
  await page.locator('[name=prediction]').first().check();
  await holdTimers(page);
  await button(page, 'Run it and see').click();
}

test('the learner answers the prompts of the lesson on consent, and the toolkit asks again', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await startLesson(page, { lesson: 11 });
  for (const question of ['wants to pay $742', 'wants to pay $742', 'changed. The agent wants to pay $1431']) {
    await skipToPrompt(page);
    await expect(page.locator('[data-prompt]')).toContainText(question);
    await expect(answer(page, 'Approve')).toBeInViewport();
    await answer(page, 'Approve').click();
    await skipTime(page, 1400);
  }
  await skipUntil(page, page.locator('.outcome'));
  await expect(page.locator('.evidence .versus')).toHaveText([/\$742.*\$1431/, /\$1431.*\$1431/]);
});

test('Deny at either first prompt is explained, and the lesson then shows what Approve does', async ({ page }) => {
  test.slow();
  await startLesson(page, { lesson: 11 });
  for (const title of ['with a prompt of its own', 'with the toolkit']) {
    await skipToPrompt(page);
    await expect(page.locator('.checkout')).toContainText(title);
    await answer(page, 'Deny').click();
    await skipUntil(page, lessonSaying(page, 'that is a valid answer'));
    await expect(page.getByRole('alert')).toHaveCount(0);
    await button(page, 'See what Approve does').click();
  }
  await skipToPrompt(page);
  await answer(page, 'Deny').click();
  await skipUntil(page, page.locator('.outcome'));
  await expect(page.locator('.evidence .versus')).toHaveText([/\$742.*\$1431/, /\$742.*\$0/]);
});

test('a flight that the learner adds disturbs the lesson, and leaving it at a prompt answers the agent', async ({
  page,
}) => {
  await startLesson(page, { lesson: 11 });
  await skipToPrompt(page);
  await press(page, 'Re-read cart', 'Add UX-194', 'Approve');
  await skipUntil(page, lessonSaying(page, 'Something else used the app'));
  await expect(verdict(page)).toContainText('The tool pay_with_own_prompt charged $2086, but $742 was approved.');
  await tab(page, 'Timeline').click();
  expect(hashToRun(new URL(await copyLink(page)).hash)).toHaveProperty('events');

  for (const [hook, steps] of [
    ['contract', CONSENT.plain],
    ['toolkit', CONSENT.toolkit],
  ]) {
    await tab(page, 'Lessons').click();
    await newRun(page, { hook }, steps.slice(0, 3));
    await expect(lastTurn(page)).toContainText('Waiting');
    await tab(page, 'Lab').click();
    await expect(lastTurn(page)).toContainText('Failed:');
  }
});

test('a switch interrupts a lesson, and so does another view, which leaves the cart alone', async ({ page }) => {
  await startLesson(page, { lesson: 7, hook: 'stale', runtime: 'shim' });
  await skipUntil(page, page.locator('[name=hook][value=contract]:checked'));
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  await skipUntil(page, page.locator('.lesson [role=alert]', { hasText: 'interrupted' }));
  expect(await readCounters(page)).toMatchObject({ commits: 1 });
  expect(await page.evaluate(() => localStorage.getItem('webmcp-lab:progress'))).toBe(null);

  await button(page, 'Run it and see').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await tab(page, 'Lab').click();
  await play(page, ['add:KL-741']);
  await skipTime(page, 20_000);
  expect(await flightsOnScreen(page)).toEqual(['KL-741']);
  await tab(page, 'Lessons').click();
  await expect(page.getByRole('alert')).toContainText('interrupted');
});

test('a run in which a person has used a form is shared as a log, since a replay would leave that out', async ({
  page,
}) => {
  await openLab(page, { view: 'timeline' });
  await play(page, [{ action: 'show-forms' }]);
  expect(hashToRun(new URL(await copyLink(page)).hash)).toHaveProperty('steps');
  await page.locator('[name=wheelchair]').first().check();
  expect(hashToRun(new URL(await copyLink(page)).hash)).toHaveProperty('events');
});
