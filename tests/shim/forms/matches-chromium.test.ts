import { compatUnless, expect, test } from '../../support/fixtures.ts';
import { PROBES } from '../../support/forms/probes.js';
import { expression } from '../../support/forms/traces.ts';
import { chromiumRunner, pageRunner } from '../../support/shim/traces.ts';

/**
 * Chromium sends its replies and its events down two channels, and either can overtake the other. So each of them is
 * compared in its order among all else.
 */
const byChannel = ({ notes, events }) => ({
  events,
  withReplies: notes.filter((note) => !/^tool(activated|cancel)$/.test(note)),
  withEvents: notes.filter((note) => !/ (gave|rejected) /.test(note)),
});

test.slow();
// In one worker, so that the whole browser starts once.
test.describe.configure({ mode: 'default' });

for (const group of Object.keys(PROBES)) {
  test(`${group}: the shim's form tools leave native's traces`, {
    tag: compatUnless(group !== 'filling'),
  }, async ({ page }) => {
    const run = await chromiumRunner(page);
    const shim = await run(expression('runProbes', { group, runtime: 'shim' }));
    const native = await run(expression('runProbes', { group, runtime: 'native' }));
    for (const name of Object.keys(PROBES[group])) {
      expect(native[name].notes.length, `${name}: the size of the trace`).toBeGreaterThan(0);
      expect.soft(byChannel(shim[name]), name).toEqual(byChannel(native[name]));
    }
  });
}

test("the shim leaves the focus with a person who is typing, and otherwise gives it to the form's button", async ({
  page,
}) => {
  const run = await pageRunner(page);
  await run(expression('startOn', 'shim').concat('.then((recorder) => void Object.assign(globalThis, recorder))'));
  async function fill() {
    await page.evaluate(() => void call('f', { a: 'x' }).catch(() => {}) ?? settle());
    await expect(page.locator('form')).toHaveAttribute('data-tool-form-active');
  }
  await page.evaluate(() =>
    mountAnswering('<form toolname=f tooldescription=F><input name=a><button>Go</button></form><textarea></textarea>'),
  );
  await page.locator('textarea').pressSequentially('a');
  await fill();
  await page.keyboard.type(' b');
  await expect(page.locator('textarea')).toHaveValue('a b');
  await page.locator('textarea').blur();
  await fill();
  await expect(page.getByRole('button')).toBeFocused();
});
