import { readFileSync } from 'node:fs';
import { hashToRun, LIMITS, parseRun, runToHash, serializeRun } from '../../devtools/meter/run-format.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { LAB_SCHEMAS } from '../../lab/share/schemas.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  callTool,
  copyLink,
  flightsOnScreen,
  newRun,
  openFile,
  pasteLink,
  play,
  press,
  tab,
  verdict,
} from '../support/lab.ts';

const settings = { hook: 'naive', strict: false, catch: true };
/** As version 1 wrote it. This text must open in every later release. */
const SAVED =
  '{"format":"webmcp-lab-run","version":1,"settings":{"hook":"naive","strict":false,"catch":true},"steps":[{"action":"add:AV-010"},{"call":"add_flight_to_cart","input":{"flightId":"ux-194"}}]}';

function problemWith(text) {
  try {
    parseRun(text, LAB_SCHEMAS);
  } catch ({ problem, message }) {
    return `${problem}: ${message}`;
  }
}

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

test('punctuation that a chat program left on a link is ignored', () => {
  const run = { settings, steps: SCENARIOS.fiveChanges };
  for (const end of ['.', ')', ').', ',', '!', '>', '"', '%22', '%20'])
    expect(hashToRun(runToHash(run) + end)).toEqual(run);
});

async function saveRun(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save run')]);
  return readFileSync(await download.path(), 'utf8');
}

test("a copied link replays the settings and every kind of step, in the reader's language", async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openLab(page, { view: 'timeline', hook: 'naive', catch: 0 });
  const steps = [
    ...SCENARIOS.fiveChanges,
    ...SCENARIOS.fastUnmount,
    ...SCENARIOS.seatMap.slice(0, -1),
    { action: 'toggle-slow' },
  ];
  await play(page, steps);
  await copyLink(page);
  await expect(page.getByText('Copied.')).toBeVisible();

  // "Copied" goes when the run changes.
  await page.getByRole('combobox', { name: 'Language' }).selectOption('es');
  await expect(page.locator('.share [role=status]')).toBeEmpty();
  await expect(page.locator('.share input[type=text]')).toBeHidden();

  const cancelled = { call: 'quote_fare', during: 'cancel' };
  await play(page, [cancelled]);
  const counts = await readCounters(page);
  expect(counts.rejections).toBe(1);
  await copyLink(page, { button: 'Copiar enlace', field: 'Enlace a esta ejecución' });
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(hashToRun(new URL(link).hash)).toEqual({
    settings: { ...settings, catch: false },
    steps: [...steps, { action: 'language' }, cancelled],
  });

  await page.goto(link);
  await expect(page.locator('.turn').last()).toContainText('Cancelled');
  expect(await readCounters(page)).toEqual(counts);
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
});

test('a link pasted over the open lab replays, and survives a reload until the reader starts a run', async ({
  page,
}) => {
  await openLab(page);
  await pasteLink(page, runToHash({ settings, steps: SCENARIOS.fiveChanges }));
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('45');
  await tab(page, 'Timeline').click();
  await page.reload();
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('45');
  await press(page, 'Reset');
  expect(new URL(page.url()).hash).toBe('');
});

test('a bad link gets a clear message, its steps are never code or selectors, and no render stays held back', async ({
  page,
}) => {
  for (const [index, [hash, message]] of [
    [runToHash({ settings, steps: [] }).slice(0, -12), 'damaged or cut short'],
    [`#run=${'x'.repeat(LIMITS.linkCharacters)}`, 'too large'],
    [runToHash({ settings, steps: [{ action: '"],<img src=x>' }] }), '“"],<img src=x>” can’t be done'],
    [runToHash({ settings, steps: [{ action: 'constructor' }] }), '“constructor” can’t be done'],
  ].entries()) {
    await (index === 0 ? page.goto(`./${hash}`) : pasteLink(page, hash));
    await expect(page.getByRole('alert')).toContainText(message);
    await press(page, 'Dismiss');
  }
  await pasteLink(page, runToHash({ settings, steps: [{ action: 'hold-render' }, { action: 'add:AV-010' }] }));
  await expect(page.locator('[data-cart-item]')).toHaveCount(1);
});

test('a run is saved as versioned JSON and opens again, with a BOM and CRLF too, and a bad file changes nothing', async ({
  page,
}) => {
  await openLab(page, { view: 'timeline', hook: 'naive' });
  await play(page, ['add:AV-010']);
  await callTool(page, 'add_flight_to_cart', { flightId: 'ux-194' });
  expect(await saveRun(page)).toBe(SAVED);

  await newRun(page, {}, ['add:KL-741']);
  for (const [text, message] of [
    [SAVED.slice(0, -9), 'damaged or cut short'],
    [SAVED.replace('"version":1', '"version":2'), 'newer version of the lab'],
    [serializeRun({ settings, steps: Array(LIMITS.steps + 1).fill({ action: 'quote' }) }), 'too large'],
  ]) {
    await openFile(page, text);
    await expect(page.locator('.share [role=status]')).toContainText(message);
  }
  expect(await flightsOnScreen(page)).toEqual(['KL-741']);

  await openFile(page, `\uFEFF${JSON.stringify(JSON.parse(SAVED), null, 2).replaceAll('\n', '\r\n')}\r\n`);
  await expect(page.getByText('Opened run.json.')).toBeVisible();
  expect(await flightsOnScreen(page)).toEqual(['AV-010', 'UX-194']);
  expect(await readCounters(page)).toMatchObject({ toolchange: 21 });
});

test('an opened log has labelled counters and is what gets saved and linked, until a new run takes its place', async ({
  page,
}) => {
  const counts = { commits: 0, registrations: 0, aborts: 0, toolchange: 1, rejections: 0 };
  const log = { title: 'My app', total: 1, events: [{ type: 'toolchange', index: 0, time: 0, counts }] };
  await openLab(page, { view: 'timeline' });
  await openFile(page, serializeRun(log));
  await expect(page.locator('.scoreboard')).toContainText('Saved log: My app');
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('1');
  await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'untested');
  expect(parseRun(await saveRun(page))).toMatchObject(log);
  const link = await copyLink(page);

  await tab(page, 'Lab').click();
  await newRun(page, settings, ['add:AV-010']);
  await tab(page, 'Timeline').click();
  expect(hashToRun(new URL(await copyLink(page)).hash)).toEqual({ settings, steps: [{ action: 'add:AV-010' }] });

  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'Saved log: My app' })).toBeVisible();
  await press(page, 'Back to the live run');
  await expect(page.getByRole('heading', { name: 'What happened, in order' })).toBeFocused();
  expect(new URL(page.url()).hash).toBe('');
});
