import { openLab, readCounters, restartLab, settle } from '../../scripts/lab-page.ts';
import { endChecks, holdWatchdog, runOwnHook } from '../support/checker.ts';
import { hookWith } from '../support/checker-hooks.ts';
import { compatUnless, expect, test } from '../support/fixtures.ts';
import { button, hurry, lastTurn, press } from '../support/lab.ts';

const verdict = (page) => page.locator('[data-run-verdict]');
const expectVerdict = (page, state, message) =>
  expect(verdict(page), message).toHaveAttribute('data-run-verdict', state);

/** The lab's own player presses the same controls as Playwright would, for much less. */
const playSteps = (page, steps) =>
  page.evaluate(async (steps) => {
    for (const step of steps) await window.demo.lab.playStep(step);
  }, steps);

const READ = { call: 'get_cart_items' };
const READ_TRIP = { call: 'get_trip_state' };
const ADD = { action: 'add:IB-6584' };
const TAKE_SEAT = [{ action: 'open-seats' }, { action: 'seat:10A' }];

test('a run is clean only after a right read, since the last change, that the first render would get wrong', async ({
  page,
}) => {
  await openLab(page);
  for (const [hook, steps, state] of [
    ['contract', [], 'untested'],
    ['contract', [ADD], 'untested'],
    ['contract', [ADD, READ], 'clean'],
    ['contract', [ADD, READ, { action: 'language' }], 'clean'],
    ['contract', [ADD, READ, { action: 'add-passenger' }], 'untested'],
    ['contract', [...TAKE_SEAT, READ_TRIP], 'clean'],
    ['contract', [{ call: 'add_flight_to_cart', input: { flightId: 'nowhere' } }, ADD, READ], 'clean'],
    ['toolkit', [{ call: 'add_flight_to_cart', input: { flightId: 'av 010' } }, READ], 'clean'],
    ['stale', [READ, ADD, { action: 'add-passenger' }], 'untested'],
    ['stale', [ADD, { action: 'remove:IB-6584' }, READ], 'untested'],
    ['stale', [...TAKE_SEAT, READ], 'untested'],
    ['stale', [...TAKE_SEAT, READ_TRIP], 'faulty'],
    ['stale', [ADD, READ, { action: 'remove:IB-6584' }, READ], 'faulty'],
  ]) {
    await restartLab(page, { hook });
    await playSteps(page, steps);
    await expectVerdict(page, state, `${hook}: ${JSON.stringify(steps)}`);
    if (state === 'untested' && steps[0] !== TAKE_SEAT[0]) await expect(verdict(page)).toContainText('Re-read cart');
  }
});

test('after a choice of seat alone, the verdict asks for what would test it', async ({ page }) => {
  await openLab(page);
  await hurry(page);
  await playSteps(page, [...TAKE_SEAT, READ]);
  await expect(verdict(page)).toContainText('Press Run agent');
  await expect(verdict(page)).not.toContainText('Re-read cart');
  await press(page, 'Run agent');
  await expectVerdict(page, 'clean');
});

const CALL = 'await ref.current.execute(...args)';
/** Each of these gives a right answer to a read of the changed cart, or fails without a fault in the log. */
const OWN_HOOKS = {
  'drops the input': [{ execute: '() => ref.current.execute()' }, 'The call’s input and signal arrive'],
  'has no clean-up': [{ cleanUp: '' }, 'Unmounting removes the tool'],
  'drops the schema': [
    { contract: 'name: tool.name, description: tool.description' },
    'A changed contract is announced',
  ],
  'shares one tool': [
    { head: 'let latest;\nexport', body: 'latest = tool;', execute: '(...args) => latest.execute(...args)' },
    'A call sees the latest state',
  ],
  'loses the result': [{ execute: `async (...args) => (${CALL}, 'ok')` }, 'A call sees the latest state'],
};

const [FIRST_HOOK, ...OTHER_HOOKS] = Object.keys(OWN_HOOKS);

for (const faults of [[FIRST_HOOK], OTHER_HOOKS]) {
  const tag = compatUnless(faults !== OTHER_HOOKS);
  test(`Your hook is faulty if it ${faults.join(' or ')}, and the verdict leads to the steps`, { tag }, async ({
    page,
  }) => {
    test.slow();
    await holdWatchdog(page);
    await openLab(page, { hook: 'custom' });
    for (const [parts, title] of faults.map((fault) => OWN_HOOKS[fault])) {
      await runOwnHook(page, hookWith(parts));
      await playSteps(page, [ADD, READ]);
      await endChecks(page);
      await expectVerdict(page, 'faulty');
      await expect(verdict(page)).toContainText(`Your hook fails the check “${title}”`);
      await verdict(page).getByRole('link', { name: 'See the steps' }).click();
      await page.waitForURL((url) => url.searchParams.has('view') && !url.searchParams.has('report'));
      const failed = page.locator('[data-check][data-status=failed]').first();
      await expect(failed).toContainText(title);
      await expect(failed.locator('[data-sequence]').first()).toBeInViewport();
      await page.goBack();
    }
  });
}

test('Your hook is clean only once every check has passed, and a draft that isn’t running is named', async ({
  page,
}) => {
  test.slow();
  await holdWatchdog(page);
  await openLab(page, { hook: 'custom', strict: 1, catch: 0 });
  await playSteps(page, [ADD, READ]);
  await expect(verdict(page)).toContainText('Your draft isn’t running. This verdict is on “Contract hook”.');

  const onRejection = '.catch((error) => signal.aborted || log(error))';
  await runOwnHook(page, hookWith({ head: "import { log } from './log';\nexport", onRejection }));
  await playSteps(page, [ADD, READ]);
  await endChecks(page);
  await expectVerdict(page, 'untested');
  await expect(verdict(page)).toHaveText(/^Your hook is not tested: some of the checks couldn’t be run/);
  await expect(page.getByRole('checkbox', { name: 'Catch registration promise' })).toBeDisabled();

  const body = "useEffect(() => { if (document.querySelector('[data-cart-item=AV-010]')) null.name; });";
  const execute = `async (...args) => ({ content: [{ type: 'text', text: JSON.stringify(${CALL}) }] })`;
  await runOwnHook(page, hookWith({ body, execute }));
  await playSteps(page, [ADD, READ]);
  await endChecks(page);
  await expectVerdict(page, 'clean');
  // The catch switch is off, and a hook with its own catch is blamed for no rejection.
  expect(await readCounters(page)).toMatchObject({ rejections: 0, aborts: 5 });

  // The same hook again, with checks that never end.
  await page.evaluate(() => {
    const { useState, restart } = window.demo.lab;
    useState.setState(({ ownHook }) => ({ ownHook: { ...ownHook, checks: new Promise(() => {}) } }));
    return restart();
  });
  await playSteps(page, [ADD, READ]);
  await expectVerdict(page, 'untested');
  await expect(verdict(page)).toContainText('the checks are still running');
  await playSteps(page, [{ action: 'add:AV-010' }]);
  await expectVerdict(page, 'faulty');
  await expect(verdict(page)).toHaveText(/^Your hook crashed/);
  await page.locator('.cm-content').press('Enter');
  await expect(verdict(page)).toContainText('Your edited draft isn’t running');

  await page.getByRole('link', { name: 'Timeline' }).click();
  await page.locator('.scroller').press('Home');
  await page.locator('.scroller .register').first().click();
  await expect(page.locator('.details mark')).toContainText('document.modelContext?.registerTool(');
  await press(page, 'Save run');
  await expect(page.getByText('can’t replay Your hook')).toBeVisible();
});

test('the agent waits for a hook that is still loading', async ({ page }) => {
  const held = [];
  await page.route('**/toolkit-adapter.js', (route) => held.push(route));
  await openLab(page);
  await hurry(page);
  await page.getByRole('radio', { name: 'Toolkit' }).check();
  await button(page, 'Run agent').click();
  await expect(lastTurn(page)).toContainText('Waiting');
  await expectVerdict(page, 'pending');

  await page.unrouteAll({ behavior: 'ignoreErrors' });
  for (const route of held) await route.continue().catch(() => {});
  await settle(page);
  await expect(lastTurn(page)).toContainText('total $901');
  await expectVerdict(page, 'clean');
});

test('on a phone the rejections are listed right beneath the verdict', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openLab(page, { strict: 1, catch: 0 });
  await expect(page.locator('.rejections li')).toHaveCount(5);
  const [above, below] = [await verdict(page).boundingBox(), await page.locator('.rejections').boundingBox()];
  expect(below.y - (above.y + above.height)).toBeLessThan(30);
});

test('the verdict stays in view, is announced, and leaves a small screen to the cart', async ({ page }) => {
  await openLab(page, { hook: 'naive', lang: 'es' });
  await expect(verdict(page)).toHaveAttribute('aria-live', 'polite');
  await press(page, 'Añadir IB-6584', 'Abrir el mapa');
  for (const [width, height] of [
    [1366, 768],
    [390, 844],
    [320, 568],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(verdict(page)).toBeInViewport({ ratio: 1 });
    const box = await verdict(page).boundingBox();
    expect(box.y + box.height, `${width} px`).toBeLessThan(height / 6);
  }
});
