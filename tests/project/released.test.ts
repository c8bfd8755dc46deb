// What people have stored must open in every later release. Version 0.1.0 wrote these samples: never edit them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { openSnapshot } from '../../devtools/check/snapshot.ts';
import { parseRun } from '../../devtools/meter/run-format.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { openEndedStore } from '../../toolkit/core/relay/pairing-store.js';
import { editor, openChecker } from '../support/checker.ts';
import { expect, openBlankPage, skipWithOldNative } from '../support/fixtures.ts';
import { flightsOnScreen, lastTurn, takeLesson } from '../support/lab.ts';
import { PLAIN, test } from '../support/watch/app.ts';
import { check } from '../support/watch/command.ts';

const samplePath = (name) => join(import.meta.dirname, '..', 'support', 'released', `${name}.txt`);
const sample = (name) => readFileSync(samplePath(name), 'utf8');

async function store(page, key, text) {
  await openBlankPage(page);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
}

async function openSavedRun(page, name) {
  await openLab(page, { view: 'timeline' });
  await page.locator('input[type=file]').setInputFiles(samplePath(name));
}

test('released progress opens whole, and outlasts the next lesson', async ({ page }) => {
  await store(page, 'webmcp-lab:progress', sample('progress'));
  await openLab(page, { view: 'lessons', lesson: 1 });
  await expect(page.getByRole('link', { name: '1. The Stale hook (predicted wrong)' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'predicted right' })).toHaveCount(6);

  await takeLesson(page, 'empty');
  await page.reload();
  await expect(page.getByRole('link', { name: 'predicted right' })).toHaveCount(7);
});

test('released lesson runs open whole, with their evidence', async ({ page }) => {
  await store(page, 'webmcp-lab:progress', sample('lesson-runs-progress'));
  await store(page, 'webmcp-lab:lesson-runs', sample('lesson-runs'));
  await openLab(page, { view: 'lessons', lesson: 1 });
  await expect(page.locator('.outcome')).toContainText('IB-6584, AV-010 · 2 pax · subtotal $2862');
  await openLab(page, { view: 'lessons', lesson: 10 });
  await expect(page.locator('.outcome')).toContainText('X1234567, wheelchair: false');
  const opened = await page.evaluate(async () => (await import('/lab/lessons/stored.js')).useLessonRuns.getState());
  expect(opened).toMatchObject(JSON.parse(sample('lesson-runs')).value);
});

test('a released pairing that has ended is still there to be revoked', () => {
  const stored = JSON.parse(readFileSync(samplePath('relay-ended').replace(/txt$/, 'json'), 'utf8'));
  const [[url, ended]] = Object.entries(JSON.parse(stored['webmcp-lab:relay:ended']).pairings);
  Object.defineProperty(globalThis, 'localStorage', {
    value: { getItem: (key) => stored[key] ?? null },
    configurable: true,
  });
  // A relay forgets a pairing after 30 days, and so does the page.
  mock.method(Date, 'now', () => ended[0].ended_at + 1000);
  try {
    expect(openEndedStore('webmcp-lab:relay', url).list()).toEqual(ended);
  } finally {
    mock.restoreAll();
    delete globalThis.localStorage;
  }
});

test('a released snapshot opens whole: the same tools pass, and each missing one is noticed', async () => {
  for (const [path, contracts] of Object.entries(JSON.parse(sample('contracts')).pages)) {
    const url = `http://localhost${path}`;
    const compare = async (tools) => (await openSnapshot(samplePath('contracts'), [url], false)).take(url, tools);
    const tools = Object.entries(contracts).map(([name, contract]) => ({ name, ...contract }));
    expect(await compare(tools.map((tool) => ({ ...tool, mutation: tool.name === 'delete_task' })))).toEqual([]);
    expect(await compare([])).toEqual(tools.map(({ name, ...before }) => ({ tool: name, path: '', before })));
  }
});

test("the released checker's drafts open whole, on the sheet that was left open", async ({ page }) => {
  const { sources } = JSON.parse(sample('checker')).value;
  const sheet = (name) => page.getByRole('button', { name });
  const draft = async () => (await editor(page).locator('.cm-line').allTextContents()).join('\n');
  await store(page, 'webmcp-lab:checker', sample('checker'));
  await openChecker(page);
  await expect.poll(draft).toBe(sources.oldCart);
  await expect(sheet('solved')).toHaveText([/Cancel does nothing/]);
  await sheet('Cancel does nothing').click();
  await expect.poll(draft).toBe(sources.deafCancel);
  await sheet('Paste a hook').click();
  await expect.poll(draft).toBe(sources.own);
});

for (const [kind, open] of Object.entries({
  file: (page) => openSavedRun(page, 'lab-run'),
  link: (page) => page.goto(sample('lab-link').replace(/^http:\/\/[^/]+/, '.')),
})) {
  test(`a released run's ${kind} replays to the counts that it had`, async ({ page }) => {
    await open(page);
    await expect(lastTurn(page)).toContainText('Cancelled');
    expect(await readCounters(page)).toEqual({
      commits: 7,
      registrations: 38,
      aborts: 33,
      toolchange: 71,
      rejections: 8,
    });
    expect(await flightsOnScreen(page)).toEqual(['IB-6584', 'AV-010']);
  });
}

test('a run that the released check saved opens in the timeline, with every event', async ({ page }) => {
  const { title, events, total } = JSON.parse(sample('check-run'));
  expect(parseRun(sample('check-run'))).toMatchObject({ title, events, total });
  await openSavedRun(page, 'check-run');
  await expect(page.locator('#timeline-title')).toContainText(title);
  for (const tool of ['churns', 'twice', 'early', 'throws']) {
    await expect(page.locator('.timeline .lanes')).toContainText(tool);
  }
});

/** The app of which `check-output.txt` and `check-run.txt` were made. It has one problem of each kind. */
const FAULTY_APP = `${PLAIN}
  for (let round = 0; round < 3; round++) offer('churns')();
  offer('twice'); offer('twice');
  const early = new AbortController();
  document.modelContext.registerTool({ name: 'early', description: 'A tool.', execute() {} }, early);
  early.abort();
  offer('throws', { execute() { throw new Error('No such flight'); } });
  for (const tool of await document.modelContext.getTools()) {
    await document.modelContext.executeTool(tool, { flightId: 'IB-6584' }).catch(() => {});
  }`;

test('check --json still has every field of its released output', async ({ page, serveApp }) => {
  await skipWithOldNative(page);
  const released = JSON.parse(sample('check-output'));
  const url = await serveApp(FAULTY_APP);
  const { stdout } = await check([url, '--headless', '--json']);
  // The advice may be reworded, and the app's lines may move.
  const prose = { message: expect.any(String), fix: expect.any(String) };
  const place = expect.stringMatching(/^src\/app\.jsx:\d+:\d+$/);
  expect(JSON.parse(stdout)).toMatchObject({
    ...released,
    url,
    problems: released.problems.map((problem) => ({ ...problem, ...prose, place })),
    run: expect.stringMatching(/webmcp-lab-run\.json$/),
  });
});
