import { openLab, playSteps, restartLab, settle } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, hurry, lastTurn, press } from '../support/lab.ts';

const verdict = (page) => page.locator('[data-run-verdict]');
const expectVerdict = (page, state, message) =>
  expect(verdict(page), message).toHaveAttribute('data-run-verdict', state);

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
    if (state === 'untested') await expect(verdict(page)).toContainText('Re-read cart');
  }
});

const hookWith = ({ call = 'latest.current.execute(input, options)', guard = '', body = '' }) => `
  import { useEffect, useRef } from 'react';
  export function useTool(tool) {
    const latest = useRef(tool);
    const memo = useRef();
    useEffect(() => { latest.current = tool; });
    ${body}
    useEffect(() => {
      ${guard}
      const controller = new AbortController();
      const execute = async (input, options) => ${call};
      document.modelContext.registerTool({ ...tool, execute }, controller).catch(() => {});
      return () => controller.abort();
    }, []);
  }`;

const CALL = 'await latest.current.execute(input, options)';
const OWN_HOOKS = [
  [{}, 'clean', 'A clean run'],
  [{ call: `({ content: [{ type: 'text', text: JSON.stringify(${CALL}) }] })` }, 'clean', 'A clean run'],
  [{ guard: 'if (memo.current) return; memo.current = true;' }, 'faulty', '4 of the cart’s 4 tools are missing'],
  [
    { body: "useEffect(() => { if (document.querySelector('[data-cart-item]')) null.name; });" },
    'faulty',
    'Your hook crashed',
  ],
  [{ call: 'latest.current.execute({}, options)' }, 'faulty', 'lost the agent’s input in 1 call'],
  [{ call: `void (${CALL})` }, 'faulty', 'lost the tool’s result in 3 calls'],
  [{ call: `(${CALL}, 'ok')` }, 'faulty', 'lost the tool’s result in 3 calls'],
  [{ call: `({ ...(${CALL}), passengers: 7 })` }, 'faulty', 'lost the tool’s result'],
];

test('Your hook is faulty for whatever it loses, and the catch switch adds no blame', async ({ page }) => {
  test.slow();
  await openLab(page, { strict: 1, catch: 0 });
  await hurry(page);
  await button(page, 'Edit this hook').click();
  await button(page, 'Close the editor').click();
  await expect(button(page, 'Edit this hook')).toBeFocused();
  await button(page, 'Edit this hook').click();

  for (const [parts, state, words] of OWN_HOOKS) {
    const { runNumber } = await page.evaluate(() => ({ runNumber: window.demo.lab.useState.getState().runNumber }));
    await page.locator('.cm-content').fill(hookWith(parts));
    await button(page, 'Run my hook').click();
    await page.waitForFunction((before) => window.demo.lab.useState.getState().runNumber > before, runNumber);
    await page.evaluate(() => window.demo.lab.agent.runScript());
    await expectVerdict(page, state, JSON.stringify(parts));
    await expect(verdict(page)).toContainText(words);
    await expect(verdict(page)).not.toContainText('unhandled');
  }

  await page.getByRole('link', { name: 'Timeline' }).click();
  await page.locator('.scroller').press('Home');
  await page.locator('.scroller .register').first().click();
  await expect(page.locator('.details mark')).toContainText('document.modelContext.registerTool(');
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
