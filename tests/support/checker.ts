import { CHECK_NAMES } from '../../lab/hook-checker/protocol.js';
import { text } from '../../lab/hook-checker/text.js';
import { openLab, settle } from '../../scripts/lab-page.ts';
import { test as base, openBlankPage } from './fixtures.ts';

export const editor = (page) => page.locator('.checker .cm-content');

/** Stops the clock by which the checker gives up on a silent sandbox, so that a slow machine is no endless loop. */
export function stopWatchdog() {
  if (window !== top) return;
  const { setInterval } = window;
  window.setInterval = (callback, ...rest) => {
    if (!new Error().stack.includes('hook-checker/frame.js')) return setInterval(callback, ...rest);
    window.tickWatchdog = callback;
  };
}

export const holdWatchdog = (page) => page.addInitScript(stopWatchdog);

/** Moves that clock on until the checker gives up. */
export const outwaitSandbox = (page) =>
  page.waitForFunction(() => document.querySelector('.report[data-done=true]') ?? void window.tickWatchdog());

/** A statement after which the sandbox takes a loop to have run for three seconds. */
export const SKIP_SECONDS = 'performance.now = Number.bind(null, performance.now() + 3000);';

export async function openChecker(page, params = {}, labUrl = './') {
  await holdWatchdog(page);
  await openLab(page, { ...params, view: 'checker' }, labUrl);
  await editor(page).waitFor();
}

/** Replaces what the editor holds, by a paste. */
export async function paste(page, source, target = editor(page)) {
  await target.press('ControlOrMeta+a');
  await target.press('Delete');
  await target.evaluate((element, source) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', source);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, source);
}

/** Waits for the checks to end. `obstacle` is the message for a hook that couldn't be checked. */
export async function readReport(page) {
  await page.locator('.report[data-done=true]').waitFor({ timeout: 120_000 });
  return page.evaluate(() => {
    const named = (status) =>
      [...document.querySelectorAll(`[data-check][data-status=${status}]`)].map((row) => row.dataset.check);
    const obstacle = document.querySelector('.report .obstacle')?.textContent ?? null;
    return { passed: named('passed'), failed: named('failed'), obstacle };
  });
}

export async function pressCheck(page) {
  await page.locator('.checker .primary').click();
  return readReport(page);
}

/** Pastes a hook into the checker, which it opens if need be, and presses Check. Compare the result with `ALL_PASS`. */
export async function checkHook(page, source) {
  if (!(await editor(page).isVisible())) await openChecker(page);
  await paste(page, source);
  return pressCheck(page);
}

/**
 * Presses "Run my hook", and waits for the new run. With `isChecked` off, the sandbox is removed once the trial is over,
 * so the checks cost nothing and never end.
 */
export async function runOwnHook(page, source, { isChecked = true } = {}) {
  if (source) await paste(page, source, page.locator('[data-code] .cm-content'));
  await page.evaluate((isChecked) => {
    window.hasRestarted = new Promise((resolve) => {
      const stop = window.demo.lab.useState.subscribe((now, before) => {
        if (now.runNumber === before.runNumber) return;
        if (!isChecked) for (const frame of document.querySelectorAll('iframe.sandboxes')) frame.remove();
        resolve(stop());
      });
    });
  }, isChecked);
  await page.locator('[data-code] button', { hasText: 'Run my hook' }).click();
  await page.evaluate('hasRestarted');
  await settle(page);
}

/** Waits for the checks that "Run my hook" has started. */
export const endChecks = (page) =>
  page.evaluate(async () => void (await window.demo.lab.useState.getState().ownHook.checks));

export const ALL_PASS = {
  passed: ['renders', 'latest', 'unmount', 'inline', 'contract', 'strict', 'refusal', 'signal', 'absent'],
  failed: [],
  obstacle: null,
};

function inWords({ kind, count, detail, line }) {
  const sentence = text.en.faults[kind];
  return [typeof sentence === 'string' ? sentence : sentence(count), detail, line && `line ${line}`]
    .filter(Boolean)
    .join(' ');
}

const nameStep = ({ type, tool, part, isAtOnce }) =>
  `${isAtOnce ? '!' : ''}${tool === 'cart' ? '' : `${tool}.`}${type}${part ? `:${part}` : ''}`;

async function openJudgePage(browser, baseURL) {
  const page = await browser.newPage({ baseURL });
  await openBlankPage(page);
  const imports = { '/lab/hook-checker/frame.js': '/tests/support/checker-frame.js' };
  await page.addScriptTag({ type: 'importmap', content: JSON.stringify({ imports }) });
  await page.evaluate(async () => void (await import('/lab/hook-checker/check-hook.js')));
  return page;
}

let keptJudgePage;

export const test = base.extend({
  /** A page that is its own sandbox. A worker keeps it, since a hook costs a third as much once the code is warm. */
  async judgePage({ browser, baseURL }, use) {
    keptJudgePage ??= await openJudgePage(browser, baseURL);
    await use(keptJudgePage);
  },
  /**
   * Judges a source as the checker does, without the editor or the frame. The result has the fields of `ALL_PASS`, and
   * `said`: each failure as "steps → what happened".
   */
  judge: ({ judgePage }, use) =>
    use(async (source) => {
      const { results, fault } = JSON.parse(
        await judgePage.evaluate(
          async (source) => JSON.stringify(await (await import('/lab/hook-checker/check-hook.js')).checkHook(source)),
          source,
        ),
      );
      const failures = CHECK_NAMES.flatMap((name) => results[name] ?? []);
      return {
        passed: CHECK_NAMES.filter((name) => results[name]?.length === 0),
        failed: CHECK_NAMES.filter((name) => results[name]?.length > 0),
        obstacle: fault ? inWords(fault) : null,
        failures,
        said: failures
          .map(
            ({ mode, steps, fault }) =>
              `${mode ? `${mode}: ` : ''}${steps.map(nameStep).join(' ')} → ${inWords(fault)}`,
          )
          .join('\n'),
      };
    }),
});
