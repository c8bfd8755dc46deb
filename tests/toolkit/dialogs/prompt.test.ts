// What a prompt shows of a call, and which input approves it.
import AxeBuilder from '@axe-core/playwright';
import { expect, openBlankPage, test } from '../../support/fixtures.ts';
import { holdPrompts } from '../../support/prompt-clock.ts';

const APP = `<input aria-label="Name"><button>Help</button><div role="grid" tabindex="0"></div>
  <form><input type="checkbox"><button type="button">Next</button></form><main></main>`;

test.beforeEach(async ({ page }) => {
  await openBlankPage(page);
  await page.evaluate(holdPrompts);
  await page.evaluate(async (app) => {
    const modules = ['react', 'react-dom', 'react-dom/client', '/toolkit/dialogs/confirm/dialog.js'];
    const [{ createElement }, { flushSync }, { createRoot }, { PromptDialog }] = await Promise.all(
      modules.map((name) => import(name)),
    );
    document.body.innerHTML = app;
    const root = createRoot(document.querySelector('main'));
    const render = (element) => flushSync(() => root.render(element));
    const answer = (verdict) => () => {
      answers.push(verdict);
      render(null);
      globalThis.afterAnswer?.();
    };
    globalThis.answers = [];
    globalThis.ask = (argsPreview, summary = 'Send it') => {
      const expiresAt = new Date(Date.now() + 25_000).toISOString();
      const pendingConfirmation = { callId: `${answers.length}`, toolName: 'send', summary, argsPreview, expiresAt };
      render(createElement(PromptDialog, { pendingConfirmation, approve: answer('approved'), deny: answer('denied') }));
    };
  }, APP);
});

const button = (page, name) => page.getByRole('alertdialog').getByRole('button', { name });
const row = (page, name) => page.locator(`div[data-field="${name}"]`);
const answersOf = (page) => page.evaluate(() => answers);
const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`field${index}`, index]));

async function ask(page, values = {}, summary = undefined) {
  await page.evaluate(([json, summary]) => ask(JSON.parse(json), summary), [JSON.stringify(values), summary]);
  await pause(page);
}

const pause = (page) => page.evaluate(() => arm());

test('values are labelled rows, in which no kind of value passes for another', async ({ page }) => {
  const values = { a: 1, b: '1', c: null, d: 'null', e: '', f: 'empty text', g: ' x', h: [], i: {}, j: false };
  await ask(page, { ...values, 'k\u200b': { city: 'Lima', stops: ['x', 'y\u202e'] } });
  expect(await page.getByRole('group', { name: 'Arguments' }).innerText()).toBe(
    'a|1|b|“1”|c|null|d|“null”|e|empty text|f|“empty text”|g|“ x”|h|empty list|i|no fields|j|false|'
      .concat('k\\u{200b}|city|Lima|stops|1|x|2|y\\u{202e}')
      .replaceAll('|', '\n'),
  );
});

test('a field after long values is in view on a phone, and they open on demand', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const body = `${'word '.repeat(999)}done.`;
  const to = Array.from({ length: 50 }, (_, index) => `${index}@example.com`);
  await ask(page, { mail: { to, body, bcc: 'eve@example.com' } }, `Send ${body}`);
  await expect(row(page, 'bcc')).toBeInViewport({ ratio: 1 });
  await button(page, 'Show all 5,000 characters').click();
  await expect(row(page, 'body')).toContainText('done.');
  await button(page, 'Show 47 more items').click();
  await expect(row(page, 'to')).toHaveCount(50);
  await button(page, 'Approve').click();
  expect(await answersOf(page)).toEqual(['approved']);
});

test('fields that do not fit are named, and Approve waits until the last has been in view', async ({ page }) => {
  await ask(page, { ...fields(40), bcc: 'eve@example.com' });
  await expect(button(page, 'Approve')).toBeDisabled();
  await expect(button(page, 'Approve')).toHaveAccessibleDescription(/^\d+ more below field\d+, .*Scroll to the end/);
  expect((await new AxeBuilder({ page }).setLegacyMode().include('dialog').analyze()).violations).toEqual([]);
  await button(page, 'Approve').click({ force: true });
  await page.locator('.webmcp-request').press('End');
  await expect(row(page, 'bcc')).toBeInViewport();
  await expect(button(page, /more above field0,/)).toBeVisible();
  expect(await answersOf(page)).toEqual([]);
  await button(page, 'Approve').click();
  expect(await answersOf(page)).toEqual(['approved']);
});

test('what is rendered stays small, however large the arguments are', async ({ page }) => {
  const wide = Object.fromEntries(Object.keys(fields(200)).map((name) => [name, fields(200)]));
  const deep = Array.from({ length: 62 }).reduce((inner) => ({ inner }), 'end');
  const text = 'a\u200b'.repeat(500_000);
  await ask(page, { text, list: Array(20_000).fill({ a: 1 }), wide, deep, [text]: 1, last: 1 }, text);
  await page.locator('.webmcp-more', { hasText: 'Show more of 1,000,000 characters' }).first().click();
  await expect(row(page, 'last')).toBeAttached();
  expect(await page.locator('dialog *').count()).toBeLessThan(3000);
  expect(await page.locator('dialog').evaluate(({ textContent }) => textContent.length)).toBeLessThan(200_000);
});

test('no keys of a person who was typing approve, whatever the pauses, until they press Alt+Enter', async ({
  page,
}) => {
  await page.getByLabel('Name').focus();
  for (const keys of [
    ['Tab', 'Enter', 'Enter', 'Space', 'Shift+Enter', 'Control+Enter', 'Meta+Enter'],
    ['Shift+Tab', 'Tab', 'Tab', 'Space'],
    ['Tab', 'Shift+Tab', 'ArrowRight', 'Tab', 'NumpadEnter'],
  ]) {
    await ask(page);
    for (const key of keys) {
      await page.keyboard.press(key);
      await pause(page);
    }
    await expect(button(page, 'Approve')).toBeFocused();
    await expect(button(page, 'Approve')).toHaveAccessibleDescription(/Alt\+Enter/);
    await page.keyboard.press('Alt+Enter');
    await expect(page.getByLabel('Name')).toBeFocused();
  }
  expect(await answersOf(page)).toEqual(['approved', 'approved', 'approved']);
});

test('Tab and Enter approve only if the person was in no field, form or widget, and typed nothing', async ({
  page,
}) => {
  const approves = [];
  for (const [focused, ...typed] of [
    ['[type=checkbox]'],
    ['form button'],
    ['[role=grid]'],
    ['button', 'a'],
    ['button'],
  ]) {
    await page.locator(focused).first().focus();
    await ask(page);
    for (const key of typed) await page.keyboard.press(key);
    await pause(page);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    approves.push(await page.getByRole('alertdialog').isHidden());
    if (!approves.at(-1)) await button(page, 'Approve').click();
  }
  expect(approves).toEqual([false, false, false, false, true]);
});

test('of prompts that follow one another, a double click approves one, and typing none', async ({ page }) => {
  await page.getByLabel('Name').focus();
  await ask(page);
  await page.evaluate(() => Object.assign(globalThis, { afterAnswer: () => ask({}) }) && null);
  const { x, y } = await button(page, 'Approve').boundingBox();
  await page.mouse.click(x + 9, y + 9);
  await pause(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, 'Deny').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await answersOf(page)).toEqual(['approved']);
});

test("where the browser doesn't count edits, a focus that is nowhere may be a typist's", async ({ page }) => {
  await page.evaluate(() => Object.defineProperty(performance, 'eventCounts', { value: undefined }) && null);
  await page.getByLabel('Name').pressSequentially('Ada');
  await page.getByLabel('Name').blur();
  await ask(page);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await answersOf(page)).toEqual([]);
});
