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

/** Collects what a developer would see in red or yellow in the console. */
export function watchConsole(page) {
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  return complaints;
}

/** Takes out the pauses that let a person follow a lesson, a scenario or the agent's script. */
export const hurry = (page) => page.evaluate(() => window.demo.lab.useState.setState({ pace: 0 }));

/** Predicts, runs the open lesson, and gives its outcome. */
export async function takeLesson(page, option) {
  await hurry(page);
  await page.locator(`[name=prediction][value="${option}"]`).check();
  await page.locator('[data-action=run-lesson]').click();
  await page.locator('.outcome, .lesson > [role=alert]').waitFor();
  expect(await page.locator('.lesson > [role=alert]').allTextContents()).toEqual([]);
  return page.locator('.outcome');
}
