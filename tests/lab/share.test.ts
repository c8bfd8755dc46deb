import { readFileSync } from 'node:fs';
import { hashToRun, LIMITS, parseRun, runToHash, serializeRun } from '../../devtools/meter/run-format.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { LAB_SCHEMAS } from '../../lab/share/schemas.js';
import { openLab, playSteps, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { callTool, flightsOnScreen, press } from '../support/lab.ts';

const settings = { hook: 'naive', strict: false, catch: true };
/** As version 1 wrote it. This text must open in every later release. */
const SAVED =
  '{"format":"webmcp-lab-run","version":1,"settings":{"hook":"naive","strict":false,"catch":true},"steps":[{"action":"add:AV-010"},{"call":"add_flight_to_cart","input":{"flightId":"ux-194"}}]}';

const openFile = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer: Buffer.from(text) });

function problemWith(text) {
  try {
    parseRun(text, LAB_SCHEMAS);
  } catch ({ problem, message }) {
    return `${problem}: ${message}`;
  }
}

test('a copied link replays the settings and every kind of step', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openLab(page, { view: 'timeline', hook: 'naive', catch: 0 });
  const steps = [
    ...SCENARIOS.fiveChanges,
    ...SCENARIOS.fastUnmount,
    ...SCENARIOS.seatMap.slice(0, -1),
    { action: 'toggle-slow' },
    { call: 'quote_fare', during: 'cancel' },
  ];
  await playSteps(page, steps);
  const counts = await readCounters(page);
  await press(page, 'Copy link');
  await expect(page.getByText('Copied.')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(hashToRun(new URL(link).hash)).toEqual({ settings: { ...settings, catch: false }, steps });

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator('.turn').last()).toContainText('Cancelled');
  expect(await readCounters(other)).toEqual(counts);
  expect(counts.rejections).toBe(1);
});

test('a link pasted over the open lab replays too', async ({ page }) => {
  await openLab(page);
  await page.goto(page.url() + runToHash({ settings, steps: SCENARIOS.fiveChanges }));
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('45');
});

test('a run is saved as versioned JSON, and opens again, with a BOM and CRLF too', async ({ page }) => {
  await openLab(page, { view: 'timeline', hook: 'naive' });
  await press(page, 'Add AV-010');
  await callTool(page, 'add_flight_to_cart', { flightId: 'ux-194' });
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save run')]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(SAVED);

  await openLab(page, { view: 'timeline' });
  await openFile(page, `\uFEFF${JSON.stringify(JSON.parse(SAVED), null, 2).replaceAll('\n', '\r\n')}\r\n`);
  await expect(page.getByText('Opened run.json.')).toBeVisible();
  expect(await flightsOnScreen(page)).toEqual(['AV-010', 'UX-194']);
  expect(await readCounters(page)).toMatchObject({ toolchange: 21 });
});

test('a bad file gets a clear message, and the live run is kept', async ({ page }) => {
  await openLab(page, { view: 'timeline' });
  await press(page, 'Add KL-741');
  for (const [text, message] of [
    [SAVED.slice(0, -9), 'damaged or cut short'],
    [SAVED.replace('"version":1', '"version":2'), 'newer version of the lab'],
    [serializeRun({ settings, steps: Array(LIMITS.steps + 1).fill({ action: 'quote' }) }), 'too large'],
  ]) {
    await openFile(page, text);
    await expect(page.locator('.share [role=status]')).toContainText(message);
  }
  expect(await flightsOnScreen(page)).toEqual(['KL-741']);
});

test('a bad link gets a clear message, and its steps are never code or selectors', async ({ page }) => {
  for (const [hash, message] of [
    [runToHash({ settings, steps: [] }).slice(0, -12), 'damaged or cut short'],
    [`#run=${'x'.repeat(LIMITS.linkCharacters)}`, 'too large'],
    [runToHash({ settings, steps: [{ action: '"],<img src=x>' }] }), '“"],<img src=x>” can’t be done'],
    [runToHash({ settings, steps: [{ action: 'constructor' }] }), '“constructor” can’t be done'],
  ]) {
    await page.goto(`./${hash}`);
    await expect(page.getByRole('alert')).toContainText(message);
    await press(page, 'Dismiss');
  }
});

test('a replay never leaves a render held back', async ({ page }) => {
  await page.goto(`./${runToHash({ settings, steps: [{ action: 'hold-render' }, { action: 'add:AV-010' }] })}`);
  await expect(page.locator('[data-cart-item]')).toHaveCount(1);
});

test('the format names what is wrong, and where', () => {
  const withSteps = (steps) => SAVED.replace(/"steps":.*/, `"steps":${steps}}`);
  const recording = (event) => serializeRun({ title: '', total: 1, events: [event] });
  const counts = { commits: 0, registrations: 0, aborts: 0, toolchange: 0, rejections: 0 };

  for (const text of ['', 'null', '[]', '{"name":"webmcp-lab"}']) expect(problemWith(text)).toMatch(/^damaged/);
  expect(parseRun(SAVED.replace('naive', ' Naive '))).toEqual(parseRun(SAVED));
  expect(parseRun(`\uFEFF${SAVED}\r\n`)).toEqual(parseRun(SAVED));
  expect(problemWith(SAVED.replace('naive', 'clever'))).toMatch(/^damaged: \/settings\/hook/);
  expect(problemWith(withSteps('[{"call":7}]'))).toMatch(/^damaged: \/steps\/0\/call/);
  expect(problemWith(withSteps('[{}]'))).toMatch(/^damaged: \/steps\/0/);
  expect(problemWith(withSteps(`[{"call":"a","input":{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}}]`))).toMatch(
    /^tooLarge/,
  );
  expect(problemWith(recording({ type: 'abort', index: 0, time: 0, counts }))).toMatch(/^damaged: \/events\/0/);
  expect(problemWith(recording({ type: 'toolchange', index: 0, time: 0, counts }))).toBe(undefined);
});

async function copyLink(page, names = { button: 'Copy link', field: 'Link to this run' }) {
  await press(page, names.button);
  return page.getByLabel(names.field).inputValue();
}

test('a shared run survives a reload, until the reader starts a run of their own', async ({ page }) => {
  await page.goto(`./${runToHash({ settings, steps: SCENARIOS.fiveChanges })}`);
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('45');
  await page.getByRole('link', { name: 'Timeline' }).click();
  await page.reload();
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('45');
  await press(page, 'Reset');
  expect(new URL(page.url()).hash).toBe('');
});

test("a run with a change of language gives the same counters, in the reader's language", async ({ page, context }) => {
  await openLab(page, { view: 'timeline', hook: 'naive' });
  await press(page, 'Add AV-010');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('es');
  const link = await copyLink(page, { button: 'Copiar enlace', field: 'Enlace a esta ejecución' });

  const reader = await context.newPage();
  await reader.goto(link);
  await expect(reader.locator('[data-counter=commits]')).toHaveText('3');
  expect(await readCounters(reader)).toEqual(await readCounters(page));
  await expect(reader.locator('html')).toHaveAttribute('lang', 'en');
});

test('punctuation that a chat program left on a link is ignored', async ({ page }) => {
  const run = { settings, steps: SCENARIOS.fiveChanges };
  for (const end of ['.', ')', ').', ',', '!', '>', '"', '%22', '%20'])
    expect(hashToRun(runToHash(run) + end)).toEqual(run);
  await page.goto(`./?hook=stale).`);
  await expect(page.getByRole('radio', { name: 'Stale closure' })).toBeChecked();
});

test('an opened log is what gets saved and linked', async ({ page, context }) => {
  const counts = { commits: 0, registrations: 0, aborts: 0, toolchange: 1, rejections: 0 };
  const log = { title: 'My app', total: 1, events: [{ type: 'toolchange', index: 0, time: 0, counts }] };
  await openLab(page, { view: 'timeline' });
  await openFile(page, serializeRun(log));
  await page.getByRole('heading', { name: 'Saved log: My app' }).waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save run')]);
  expect(parseRun(readFileSync(await download.path(), 'utf8'))).toMatchObject(log);

  const reader = await context.newPage();
  await reader.goto(await copyLink(page));
  await expect(reader.getByRole('heading', { name: 'Saved log: My app' })).toBeVisible();
});

test('"Copied" goes when the run changes', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-write']);
  await openLab(page, { view: 'timeline' });
  await copyLink(page);
  await expect(page.getByText('Copied.')).toBeVisible();
  await press(page, 'Add AV-010');
  await expect(page.getByText('Copied.')).toBeHidden();
  await expect(page.getByLabel('Link to this run')).toBeHidden();
});

test('a new run takes the place of an opened log, whose counters were labelled', async ({ page }) => {
  const counts = { commits: 0, registrations: 0, aborts: 0, toolchange: 1, rejections: 0 };
  const log = { title: 'My app', total: 1, events: [{ type: 'toolchange', index: 0, time: 0, counts }] };
  await openLab(page, { view: 'timeline' });
  await openFile(page, serializeRun(log));
  await expect(page.locator('.scoreboard')).toContainText('Saved log: My app');
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('1');
  await expect(page.locator('[data-run-verdict]')).toHaveAttribute('data-run-verdict', 'untested');

  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  await press(page, 'Add AV-010');
  await page.getByRole('link', { name: 'Timeline' }).click();
  expect(hashToRun(new URL(await copyLink(page)).hash)).toEqual({ settings, steps: [{ action: 'add:AV-010' }] });
});
