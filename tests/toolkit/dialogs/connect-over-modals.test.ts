import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { expect, test } from '../../support/fixtures.ts';
import { holdPrompts } from '../../support/prompt-clock.ts';

const bundles = {};

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'tests/support', entry)],
    define: { 'process.env.NODE_ENV': '"development"' },
    bundle: true,
    minify: true,
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].text;
}

async function openApp(page, { entry = 'connect-modals-page.js', css = '', headers } = {}) {
  bundles[entry] ??= await bundle(entry);
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="app.css">
    <body><script src="app.js"></script>`;
  const serve = (path, contentType, body) =>
    page.route(`**/modals/${path}`, (route) => route.fulfill({ contentType, body, headers }));
  await serve('', 'text/html', html);
  await serve('app.js', 'text/javascript', bundles[entry]);
  await serve('app.css', 'text/css', css);
  await page.goto('/modals/');
  await page.evaluate(holdPrompts);
}

const promptOf = (page) => page.locator('.webmcp-dialog');
const button = (page, answer) => page.locator(`[data-answer=${answer}]`);
const takeAnswers = (page) => page.evaluate(() => answers.splice(0));

async function arm(page) {
  await expect(button(page, 'deny')).toBeFocused();
  await page.evaluate(() => arm());
}

async function ask(page) {
  await page.evaluate(() => ask());
  await arm(page);
}

/** The names of the alert dialogs in the browser's own accessibility tree, which is what a screen reader gets. */
async function alertDialogNames(devtools) {
  const { nodes } = await devtools.send('Accessibility.getFullAXTree');
  return nodes.filter(({ ignored, role }) => !ignored && role?.value === 'alertdialog').map(({ name }) => name.value);
}

const ANSWERS = [
  ['approved', (page) => button(page, 'approve').dblclick()],
  [
    'denied',
    async (page) => {
      await page.mouse.click(2, 2);
      await button(page, 'deny').click();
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

async function askOver(page, devtools, kind) {
  const draft = page.locator('[aria-label=Draft]');
  await page.evaluate(() => ask());
  await expect(promptOf(page)).toBeVisible();
  await page.evaluate((kind) => openModal(kind), kind);
  await expect(draft).toBeAttached();
  await arm(page);
  expect(await alertDialogNames(devtools)).toEqual(['Allow this action?']);
  await button(page, 'approve').click();
  await expect(promptOf(page)).toBeHidden();
  expect(await draft.evaluate((input) => input.closest('dialog, [role$=dialog]').matches(':focus-within'))).toBe(true);

  await draft.fill('x');
  for (const [, answer] of ANSWERS) {
    await ask(page);
    expect(await alertDialogNames(devtools)).toEqual(['Allow this action?']);
    await answer(page);
    await expect(draft).toBeFocused();
    await page.keyboard.type('x');
  }
  await expect(draft).toHaveValue('xxxxx');
  expect(await takeAnswers(page)).toEqual(['approved', ...ANSWERS.map(([verdict]) => verdict)]);

  await page.keyboard.press('Escape');
  await expect(draft).toHaveCount(0);
}

for (const [kinds, tag, entry] of [
  [['Radix Dialog', 'native dialog'], []],
  [['Radix AlertDialog', 'Radix Sheet', 'Radix Popover', 'Radix modal Popover'], '@compat'],
  [['MUI Dialog', 'MUI Drawer', 'React Aria Modal'], '@compat', 'connect-more-modals-page.js'],
]) {
  test(`a prompt works over ${kinds.join(', ')}, whichever opens first, and leaves the draft alone`, { tag }, async ({
    page,
  }) => {
    await openApp(page, { entry });
    const devtools = await page.context().newCDPSession(page);
    for (const kind of kinds) await test.step(kind, () => askOver(page, devtools, kind));
  });
}

test('typing with Tabs and pauses approves nothing, and the caret goes back to where it was', async ({ page }) => {
  await openApp(page);
  const note = page.locator('[aria-label=Note]');
  await note.pressSequentially('ac');
  await page.keyboard.press('ArrowLeft');
  for (const keys of [
    ['a', 'Tab'],
    ['Tab', 'Space'],
    ['Tab', 'a', 'Enter'],
  ]) {
    await page.evaluate(() => ask());
    await expect(button(page, 'deny')).toBeFocused();
    for (const key of keys) await page.keyboard.press(key);
    await page.evaluate(() => arm());
    await page.keyboard.press('Space');
    await expect(note).toBeFocused();
  }
  expect(await takeAnswers(page)).toEqual(['denied', 'denied', 'denied']);

  await ask(page);
  await promptOf(page).getByText('Buy tea').click();
  await button(page, 'approve').click();
  await expect(note).toBeFocused();
  await page.keyboard.type('b');
  await expect(note).toHaveText('abc');

  await test.step('two mounted dialogs show one prompt, in the theme of the app around them', async () => {
    await page.evaluate(() => render({ dialogs: 2, theme: { '--webmcp-accent': 'rgb(1, 2, 3)' } }));
    await ask(page);
    await expect(page.locator('dialog')).toHaveCount(1);
    await expect(button(page, 'approve')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  });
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
