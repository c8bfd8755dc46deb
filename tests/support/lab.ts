import { DEFAULT_SETTINGS } from '../../lab/settings.js';
import { openLab, settle } from '../../scripts/lab-page.ts';
import { expect, SHIM_160, skipWithoutNative } from './fixtures.ts';

/** The URL parameters that choose a runtime. */
export const runtimeParams = (runtime) => (runtime === SHIM_160 ? { runtime: 'shim', chrome: 160 } : { runtime });

/** Opens the lab on a runtime, and makes sure that it is the one in use. */
export async function openLabOn(page, runtime, params = {}) {
  const chosen = runtimeParams(runtime);
  await openLab(page, { ...params, ...chosen });
  if (runtime === 'native') await skipWithoutNative(page);
  await expect(page.locator('[data-runtime]')).toHaveAttribute('data-runtime', chosen.runtime);
  if (runtime === SHIM_160) expect(await page.evaluate(() => 'waitForToolsUntil' in demo.modelContext)).toBe(true);
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
  await settle(page);
}

/**
 * Plays steps with the lab's own player. A real click costs several times as much, so use this where a click only
 * prepares what the test is about. A string is an action.
 */
export const play = (page, steps) =>
  page.evaluate(async (steps) => {
    for (const step of steps) await demo.lab.playStep(typeof step === 'string' ? { action: step } : step);
  }, steps);

/** Starts a new run on the open lab, with the defaults for the settings that aren't given, and plays its steps. */
export async function newRun(page, settings = {}, steps = []) {
  await page.evaluate((settings) => demo.lab.restart(settings), { ...DEFAULT_SETTINGS, ...settings });
  if (steps.length > 0) await play(page, steps);
}

export const tab = (page, name) => page.locator('.masthead nav').getByRole('link', { name, exact: true });

/** Goes to a run's link as one pasted over the open lab does, without loading the page again. */
export const pasteLink = (page, hash) => page.goto(page.url().replace(/#.*/, '') + hash);

export const openFile = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer: Buffer.from(text) });

export async function copyLink(page, names = { button: 'Copy link', field: 'Link to this run' }) {
  await button(page.locator('.share'), names.button).click();
  return page.locator('.share').getByLabel(names.field).inputValue();
}

/** Calls a tool as an agent in the page would, and parses its result. */
export const callTool = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const { pageTools } = await import(new URL('toolkit/core/page-tools.js', location.href).href);
      return pageTools(window.demo.modelContext).call(name, input);
    },
    [name, input],
  );

export const failure = (text) => ({ isError: true, content: [{ type: 'text', text: expect.stringContaining(text) }] });

export const flightsOnScreen = (page) => page.locator('[data-cart-item] b').allTextContents();

export const toolRow = (page, name) => page.locator(`[data-tool=${name}]`);

export const lastTurn = (page) => page.locator('.agent .turn').last();

export const verdict = (page) => page.locator('[data-run-verdict]');

/** Returns what axe finds in the page, or in the part that `context` describes. A document loads axe only once. */
export async function findViolations(page, context = 'html') {
  if (!(await page.evaluate(() => 'axe' in window)))
    await page.addScriptTag({ url: '/node_modules/axe-core/axe.min.js' });
  return page.evaluate(async (context) => {
    const { violations } = await axe.run(context, { iframes: false, resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  }, context);
}

/** For a test that must allow motion. Without a graphics card, painting the animations would take most of its time. */
export const stopAnimations = (page) =>
  page.addStyleTag({ content: '*, ::before, ::after { animation: none !important; transition: none !important }' });

/** Collects what a developer would see in red or yellow in the console. */
export function watchConsole(page) {
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  return complaints;
}

/** Takes out the pauses that let a person follow a lesson, a scenario or the agent's script. */
export const hurry = (page) => page.evaluate(() => window.demo.lab.useState.setState({ pace: 0 }));

/**
 * From now on, the open lab's pauses and time limits pass only with `skipTime`. Unlike `page.clock`, this ends with the
 * document, so the worker can keep its page. Returns a function that makes later timers real again.
 */
export async function holdTimers(page) {
  await page.evaluate(() => {
    const SHORTEST_PAUSE_MS = 300;
    const real = { setTimeout: setTimeout.bind(window), clearTimeout: clearTimeout.bind(window) };
    const held = new Set();
    let now = 0;
    Object.assign(window, {
      setTimeout(run, delay = 0, ...args) {
        if (delay < SHORTEST_PAUSE_MS) return real.setTimeout(run, delay, ...args);
        const timer = { run: () => run(...args), delay, due: now + delay };
        held.add(timer);
        return timer;
      },
      clearTimeout: (timer) => held.delete(timer) || real.clearTimeout(timer),
      releaseTimers: () => void Object.assign(window, { setTimeout: real.setTimeout }),
      skipPause(delay) {
        const pause = [...held].find((timer) => timer.delay === delay);
        return pause && window.skipTime(pause.due - now);
      },
      async skipTime(milliseconds) {
        const end = now + milliseconds;
        const findNext = () => [...held].sort((a, b) => a.due - b.due).find(({ due }) => due <= end);
        for (let timer = findNext(); timer; timer = findNext()) {
          now = timer.due;
          held.delete(timer);
          timer.run();
          await demo.lab.settled();
        }
        now = end;
      },
    });
  });
  return () => page.evaluate(() => releaseTimers());
}

export const skipTime = (page, milliseconds) => page.evaluate((time) => window.skipTime(time), milliseconds);

const LESSON_PAUSE_MS = 650;

/** Skips a lesson's pauses until the page has this locator's element. While the lesson is busy, no time passes. */
export async function skipUntil(page, locator) {
  const skipPause = () => page.evaluate((delay) => window.skipPause(delay), LESSON_PAUSE_MS);
  await expect.poll(() => skipPause().then(() => locator.count()), { intervals: [20] }).toBe(1);
}

/** Predicts, runs the open lesson, and gives its outcome. */
export async function takeLesson(page, option) {
  await hurry(page);
  await page.locator(`[name=prediction][value="${option}"]`).dispatchEvent('click');
  await page.locator('[data-action=run-lesson]').dispatchEvent('click');
  await page.locator('.outcome, .lesson > [role=alert]').waitFor();
  expect(await page.locator('.lesson > [role=alert]').allTextContents()).toEqual([]);
  return page.locator('.outcome');
}
