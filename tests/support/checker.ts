import { CHECK_NAMES } from '../../lab/hook-checker/protocol.js';
import { text } from '../../lab/hook-checker/text.js';
import { openLab } from '../../scripts/lab-page.ts';
import { expect, openBlankPage } from './fixtures.ts';

export const editor = (page) => page.locator('.checker .cm-content');

export async function openChecker(page, params = {}, labUrl = './') {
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
  await expect(page.locator('.report')).toHaveAttribute('data-done', 'true', { timeout: 120_000 });
  const named = (status) =>
    page.locator(`[data-check][data-status=${status}]`).evaluateAll((rows) => rows.map((row) => row.dataset.check));
  const [obstacle = null] = await page.locator('.report .obstacle').allInnerTexts();
  return { passed: await named('passed'), failed: await named('failed'), obstacle };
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

/**
 * Returns a function that judges a source as the checker does, on one page and without the editor. Its result has the
 * fields of `ALL_PASS`, and `said`: each failure as "steps → what happened".
 */
export async function openJudge(page) {
  await openBlankPage(page);
  // An idle sandbox saves Chromium from starting a process for each hook.
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('iframe'), { sandbox: '', srcdoc: '' })),
  );

  return async (source, preferredHook) => {
    const { results, fault, compared } = await page.evaluate(
      async ([source, preferredHook]) =>
        (await import('/lab/hook-checker/check-hook.js')).checkHook(source, { preferredHook }),
      [source, preferredHook],
    );
    const failures = CHECK_NAMES.flatMap((name) => results[name] ?? []);
    return {
      passed: CHECK_NAMES.filter((name) => results[name]?.length === 0),
      failed: CHECK_NAMES.filter((name) => results[name]?.length > 0),
      obstacle: fault ? inWords(fault) : null,
      compared,
      said: failures
        .map(
          ({ mode, steps, fault }) => `${mode ? `${mode}: ` : ''}${steps.map(nameStep).join(' ')} → ${inWords(fault)}`,
        )
        .join('\n'),
    };
  };
}
