import { readFileSync } from 'node:fs';
import { createLog } from '../../devtools/meter/log.js';
import { parseRun, runToHash, serializeRun } from '../../devtools/meter/run-format.js';
import { CONVERSATION, SCENARIOS } from '../../lab/scenarios.js';
import { differenceOf, pictureOf } from '../../lab/sent/picture.js';
import { LAB_SCHEMAS } from '../../lab/share/schemas.js';
import { openLab, readCounters, restartLab } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { copyLink, findViolations, openFile, pasteLink, play, press, verdict } from '../support/lab.ts';

const BLAME = /^The description holds the subtotal\.[^.]+\. Lesson 12 explains why$/;
const ADD = { action: 'add:IB-6584' };
const theSwitch = (page) => page.getByRole('checkbox', { name: 'Subtotal in description' });
const listChanges = (page) => page.locator('[data-list-changes]');
const description = (page) =>
  page.evaluate(
    async () => (await demo.modelContext.getTools()).find(({ name }) => name === 'get_cart_items').description,
  );

test('a request is its tools and then its conversation, in bytes, and a cache stops at the first difference', () => {
  const log = createLog();
  const register = (registration, tool, contract) => log.append({ type: 'register', registration, tool, contract });
  function takeTurn() {
    log.append({ type: 'call', tool: 'a', input: '{}' });
    log.append({ type: 'result', tool: 'a', output: '€' });
  }
  register(1, 'b', '"b1"');
  register(2, 'a', '"é"');
  takeTurn();
  log.append({ type: 'abort', registration: 2 });
  register(3, 'a', '"é"');
  takeTurn();
  log.append({ type: 'abort', registration: 1 });
  register(4, 'b', '"b2"');

  const { agents, changes } = pictureOf(log.events);
  // The tools are ["é","b1"], which is 11 bytes, and 8 of them come before the digit. Each turn adds a{}€, which is 6.
  expect(agents.again.requests).toMatchObject([
    { tools: 11, conversation: 0, reused: 0, lost: 0 },
    { tools: 11, conversation: 6, reused: 11, lost: 0 },
    { tools: 11, conversation: 12, reused: 8, lost: 9 },
  ]);
  expect(agents.once.requests.at(-1)).toMatchObject({ reused: 17, lost: 0 });
  expect(changes).toHaveLength(1);
  expect(differenceOf('It is $742.', 'It is $7420.')).toEqual({ lead: 'It is ', removed: '$742', added: '$7420' });
});

test('under every hook, the verdict blames the description alone once the cart has changed', async ({ page }) => {
  await openLab(page);
  await theSwitch(page).check();
  expect(page.url()).toContain('described=1');

  for (const [hook, toolchange, changes, subtotal] of [
    ['contract', 15, 5, '$2862'],
    ['toolkit', 15, 5, '$2862'],
    ['naive', 45, 5, '$2862'],
    ['stale', 5, 0, '$0'],
  ]) {
    await restartLab(page, { hook });
    await expect(verdict(page), hook).toHaveAttribute('data-run-verdict', 'untested');
    await play(page, SCENARIOS.changeThenRead);
    expect(await readCounters(page), hook).toMatchObject({ commits: 6, toolchange });
    await expect(listChanges(page), hook).toHaveAttribute('data-list-changes', `${changes}`);
    expect(await description(page), hook).toContain(subtotal);
    await expect(verdict(page), hook).toHaveAttribute('data-run-verdict', 'faulty');
    await expect(verdict(page), hook).toHaveText(BLAME);
  }

  await restartLab(page, { hook: 'contract', strict: true });
  await play(page, [ADD, { action: 'remove:IB-6584' }]);
  await expect(verdict(page)).toHaveText(BLAME);
  await expect(listChanges(page)).toHaveText('2');
  await verdict(page).getByRole('link').click();
  await expect(page.getByRole('heading', { name: '12. The description that keeps changing' })).toBeVisible();
});

test('the Naive hook never changes the list, and a tool that comes and goes does', async ({ page }) => {
  await openLab(page, { hook: 'naive', strict: 1, described: 0, runtime: 'shim' });
  await page.getByText('What the model is sent').click();
  await play(page, CONVERSATION);
  await expect(listChanges(page)).toHaveText('0');
  await expect(page.locator('[data-agent=again]')).toContainText('Each request begins with the whole previous one');

  await play(page, [{ action: 'open-seats' }, { action: 'close-seats' }]);
  await expect(listChanges(page)).toHaveText('2');
  await expect(page.locator('.differences li')).toHaveText([/select_seat was added/, /select_seat was removed/]);
  await press(page, 'Reset');
  await expect(listChanges(page)).toHaveText('0');
  await expect(page.locator('[data-agent=again] .request')).toHaveCount(1);
});

test('the picture shows what each agent pays, and fits a phone with no axe violation', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await openLab(page, { described: 1, lang: 'es' });
  await play(page, CONVERSATION);
  await page.getByText('Lo que se envía al modelo').click();
  await expect(page.locator('[data-agent=once]')).toContainText(
    'El modelo lee $0 en la descripción, pero la pantalla muestra $1431',
  );
  await expect(page.locator('[data-agent=once] [data-part=lost]')).toHaveCount(0);
  await expect(page.locator('[data-agent=again] [data-part=lost]')).toHaveCount(2);
  await expect(page.locator('.differences del')).toHaveText(['$0', '$742']);
  await expect(page.locator('.differences ins')).toHaveText(['$742', '$1431']);

  expect(await findViolations(page, '.sent')).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
});

test('links, files and logs keep the switch, and a run that lacks it turns it off', async ({ page }) => {
  const settings = { hook: 'contract', strict: false, catch: true };
  await openLab(page, { view: 'timeline', described: 1 });
  await play(page, [ADD]);
  const events = await page.evaluate(() => demo.lab.useState.getState().log.events);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save run')]);
  const file = readFileSync(await download.path(), 'utf8');
  const link = new URL(await copyLink(page));
  expect(link.searchParams.get('described')).toBe('1');

  for (const open of [
    () => openFile(page, file),
    () => pasteLink(page, link.hash),
    () => openFile(page, serializeRun({ title: 'contract', strict: false, events, total: events.length })),
  ]) {
    await pasteLink(page, runToHash({ settings, steps: [ADD, { call: 'get_cart_items' }] }));
    await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'clean');
    await expect(theSwitch(page)).not.toBeChecked();
    await open();
    await expect(verdict(page)).toHaveText(BLAME);
  }
  expect(() => parseRun(file.replace('"described":true', '"described":7'), LAB_SCHEMAS)).toThrow('/settings/described');
});
