import { openLab } from '../../scripts/lab-page.ts';
import { expect } from './fixtures.ts';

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

export const ALL_PASS = {
  passed: ['renders', 'latest', 'unmount', 'inline', 'contract', 'strict', 'refusal', 'signal', 'absent'],
  failed: [],
  obstacle: null,
};
