import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../common/node/paths.ts';
import { LANGUAGES } from '../../common/ui/language.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { lastTurn, play } from '../support/lab.ts';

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

test("the lab speaks the browser's language unless the URL says otherwise, and a switch registers nothing and keeps the cart", async ({
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'languages', { value: ['es-CO'] }));
  await openLab(page);
  await expect(page.getByRole('radio', { name: 'Hook de contrato' })).toBeChecked();
  await openLab(page, { lang: 'EN', hook: 'naive' });
  await expect(page.getByRole('radio', { name: 'Naive hook' })).toBeChecked();

  await play(page, ['add:AV-010', 'open-seats', { call: 'get_cart_items' }]);
  const { registrations, toolchange } = await readCounters(page);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('es');

  await expect(page.getByRole('button', { name: 'Quitar AV-010' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
  await expect(lastTurn(page)).toContainText('AV-010 · 1 pax');
  expect(page.url()).toContain('lang=es');
  expect(await readCounters(page)).toMatchObject({ registrations, toolchange });
});
