import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../common/node/paths.ts';
import { LANGUAGES } from '../../common/ui/language.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { lastTurn, press } from '../support/lab.ts';

const TEXT_FILES = ['cart', 'devtools/inspector', 'devtools/lint', 'lab'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => basename(file) === 'text.js')
    .map((file) => join(folder, file)),
);

/** Every message, by its path. */
const flatten = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${path}/${key}`))
    : [[path, value]];

/** Names and terms may be the same in two languages. A sentence may not. */
const isSentence = (message) => typeof message === 'string' && /\p{L}+ \p{L}+ \p{L}+/u.test(message);

for (const file of TEXT_FILES) {
  test(`${file} has every message in every language`, async () => {
    const { text } = await import(pathToFileURL(join(ROOT, file)).href);
    expect(Object.keys(text)).toEqual(Object.keys(LANGUAGES));
    const english = new Map(flatten(text.en));
    const shapeOf = (messages) => [...messages].map(([path, message]) => `${path}: ${typeof message}`).sort();
    for (const language of Object.keys(LANGUAGES).slice(1)) {
      const messages = flatten(text[language]);
      expect(shapeOf(messages)).toEqual(shapeOf(english));
      expect(
        messages.filter(([path, message]) => !message || (isSentence(message) && message === english.get(path))),
      ).toEqual([]);
    }
  });
}

test('switching language registers nothing, even under the Naive hook, and keeps the cart', async ({ page }) => {
  await openLab(page, { hook: 'naive' });
  await press(page, 'Add AV-010', 'Open seat map', 'Re-read cart');
  const { registrations, toolchange } = await readCounters(page);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('es');

  await expect(page.getByRole('button', { name: 'Quitar AV-010' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
  await expect(lastTurn(page)).toContainText('AV-010 · 1 pax');
  expect(page.url()).toContain('lang=es');
  expect(await readCounters(page)).toMatchObject({ registrations, toolchange });
});

test.describe('in a browser set to Spanish', () => {
  test.use({ locale: 'es-CO' });

  test('the lab is in Spanish, unless the URL says otherwise', async ({ page }) => {
    await openLab(page);
    await expect(page.getByRole('radio', { name: 'Hook de contrato' })).toBeChecked();
    await openLab(page, { lang: 'EN' });
    await expect(page.getByRole('radio', { name: 'Contract hook' })).toBeChecked();
  });
});
