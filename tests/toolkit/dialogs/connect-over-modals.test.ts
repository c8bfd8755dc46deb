import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { compatUnless, expect, test } from '../../support/fixtures.ts';

const KINDS = [
  'Radix Dialog',
  'Radix AlertDialog',
  'Radix Sheet',
  'Radix Popover',
  'Radix modal Popover',
  'MUI Dialog',
  'MUI Drawer',
  'React Aria Modal',
  'native dialog',
];

let bundle;

/** Opens the app with a clock that the test can move, so that it needn't wait for a prompt to take answers. */
async function openApp(page, { css = '', headers } = {}) {
  const entryPoints = [join(ROOT, 'tests/support/connect-modals-page.js')];
  bundle ??= (await build({ entryPoints, bundle: true, write: false, logLevel: 'error' })).outputFiles[0].text;
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="app.css">
    <body><script src="app.js"></script>`;
  await page.route('**/modals/', (route) => route.fulfill({ contentType: 'text/html', body: html, headers }));
  await page.route('**/modals/app.js', (route) => route.fulfill({ contentType: 'text/javascript', body: bundle }));
  await page.route('**/modals/app.css', (route) => route.fulfill({ contentType: 'text/css', body: css }));
  await page.clock.install();
  await page.goto('/modals/');
}

const promptOf = (page) => page.getByRole('alertdialog', { name: 'Allow this action?' });
const button = (page, name) => promptOf(page).getByRole('button', { name });
const answersOf = (page) => page.evaluate(() => answers);

async function arm(page) {
  await expect(button(page, 'Deny')).toBeFocused();
  await expect(async () => {
    await page.clock.fastForward(1000);
    await expect(button(page, 'Approve')).toBeEnabled({ timeout: 200 });
  }).toPass();
}

async function ask(page) {
  await page.evaluate(() => ask());
  await arm(page);
}

/** The names of the alert dialogs in the browser's own accessibility tree, which is what a screen reader gets. */
async function alertDialogNames(page) {
  const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
  return nodes.filter(({ ignored, role }) => !ignored && role?.value === 'alertdialog').map(({ name }) => name.value);
}

const ANSWERS = [
  ['approved', (page) => button(page, 'Approve').dblclick()],
  [
    'denied',
    async (page) => {
      await page.mouse.click(2, 2);
      await button(page, 'Deny').click();
    },
  ],
  [
    'approved',
    async (page) => {
      await page.keyboard.press('Tab');
      await page.keyboard.press('Alt+Enter');
    },
  ],
  [
    'denied',
    async (page) => {
      await page.keyboard.down('Escape');
      await expect(promptOf(page)).toBeHidden();
      await page.keyboard.down('Escape');
      await page.keyboard.up('Escape');
    },
  ],
];

for (const kind of KINDS) {
  const tag = compatUnless(['Radix Dialog', 'native dialog'].includes(kind));
  test(`a prompt works over a ${kind}, whichever opens first, and leaves its draft alone`, { tag }, async ({
    page,
  }) => {
    await openApp(page);
    const draft = page.getByLabel('Draft');

    await page.evaluate(() => ask());
    await expect(promptOf(page)).toBeVisible();
    await page.evaluate((kind) => openModal(kind), kind);
    await expect(draft).toBeAttached();
    await arm(page);
    expect(await alertDialogNames(page)).toEqual(['Allow this action?']);
    await button(page, 'Approve').click();
    await expect(promptOf(page)).toBeHidden();
    expect(await draft.evaluate((input) => input.closest('dialog, [role$=dialog]').matches(':focus-within'))).toBe(
      true,
    );

    await draft.fill('x');
    for (const [, answer] of ANSWERS) {
      await ask(page);
      expect(await alertDialogNames(page)).toEqual(['Allow this action?']);
      await answer(page);
      await expect(draft).toBeFocused();
      await page.keyboard.type('x');
    }
    await expect(draft).toHaveValue('xxxxx');
    expect(await answersOf(page)).toEqual(['approved', ...ANSWERS.map(([verdict]) => verdict)]);

    await page.keyboard.press('Escape');
    await expect(draft).toBeHidden();
  });
}

test('typing with Tabs and pauses approves nothing, and the caret goes back to where it was', async ({ page }) => {
  await openApp(page);
  await page.clock.pauseAt(Date.now() + 60_000);
  const note = page.getByRole('textbox', { name: 'Note' });
  await note.pressSequentially('ac');
  await page.keyboard.press('ArrowLeft');
  for (const keys of [
    ['a', 'Tab'],
    ['Tab', 'Space'],
    ['Tab', 'a', 'Enter'],
  ]) {
    await page.evaluate(() => ask());
    await expect(button(page, 'Deny')).toBeFocused();
    for (const key of keys) await page.keyboard.press(key);
    await expect(async () => {
      await page.clock.runFor(1000);
      await expect(button(page, 'Approve')).toBeEnabled({ timeout: 200 });
    }).toPass();
    await page.keyboard.press('Space');
    await expect(note).toBeFocused();
  }
  expect(await answersOf(page)).toEqual(['denied', 'denied', 'denied']);

  await ask(page);
  await promptOf(page).getByText('Buy tea').click();
  await button(page, 'Approve').click();
  await expect(note).toBeFocused();
  await page.keyboard.type('b');
  await expect(note).toHaveText('abc');
});

test('two mounted dialogs show one prompt, in the theme of the app around them', async ({ page }) => {
  await openApp(page);
  await page.evaluate(() => render({ dialogs: 2, theme: { '--webmcp-accent': 'rgb(1, 2, 3)' } }));
  await ask(page);
  await expect(page.locator('dialog')).toHaveCount(1);
  await expect(button(page, 'Approve')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
});

const HOST_CSS = `
  html { font-size: 62.5% }
  body { font: italic 11px/3 serif; text-align: center; text-transform: uppercase; letter-spacing: 2px }
  *, ::backdrop { margin: 0; padding: 0; border: 0 solid; outline: none }
  h2, button, pre, code { all: unset }
  body button[type=button] { display: block; width: 100%; background: red }
  dialog[open] { display: flex; position: static; min-width: 100%; min-height: 100% }`;

test("a prompt looks the same under an app's CSS reset and a strict Content Security Policy", async ({ page }) => {
  const violations = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && violations.push(message.text()));
  async function measure(options) {
    await openApp(page, options);
    await ask(page);
    const all = [];
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 640 });
      const parts = await promptOf(page).evaluate((dialog) =>
        [dialog, ...dialog.querySelectorAll('h2, p, dt, code, pre, button')].map((part) => {
          const { font, color, backgroundColor, textTransform } = getComputedStyle(part);
          return { ...part.getBoundingClientRect().toJSON(), font, color, backgroundColor, textTransform };
        }),
      );
      all.push(parts);
    }
    return all;
  }
  const plain = await measure();
  expect(plain.map(([dialog]) => dialog.width)).toEqual([448, 328]);
  const headers = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
  expect(await measure({ css: HOST_CSS, headers })).toEqual(plain);
  expect(violations).toEqual([]);
});
