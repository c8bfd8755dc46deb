// Plays the chapters on the real lab, and checks each caption against what the screen shows.
import { expect, type Page } from '@playwright/test';
import { runToHash } from '../../devtools/meter/run-format.js';
import type { Step } from '../../devtools/meter/types.ts';
import type { ViewName } from '../../lab/settings.js';
import { DEFAULT_SETTINGS, type Settings, settingsToParams } from '../../lab/settings.js';
import { text } from '../../lab/text.js';
import type { Cue, Walkthrough } from '../../lab/video/walkthrough.js';
import { playStep, settle } from '../lab-page.ts';
import { connectClient, type McpClient, pairLab, startPrivateRelay } from '../relay-rig.ts';
import { type Beat, type Chapter, captionOf } from './chapters.ts';
import { addOverlay, type Overlay } from './overlay.ts';

const READING_MS_PER_CHARACTER = 62;
const SHORTEST_CAPTION_MS = 2000;
const PATIENCE = { timeout: 15_000 };

export async function checkClaims(page: Page, { counts = {}, shows = {}, en }: Beat) {
  await settle(page);
  const message = `The caption "${en}" is not what the screen shows`;
  for (const [name, count] of Object.entries(counts)) {
    expect(await page.locator(`[data-counter=${name}]`).textContent(), `${message}: ${name}`).toBe(`${count}`);
  }
  for (const [selector, words] of Object.entries(shows)) {
    await expect(page.locator(selector), message).toContainText(words, PATIENCE);
  }
}

function focusOf({ focus, counts = {}, shows = {} }: Beat): string {
  const counters = Object.keys(counts).map((name) => `div:has(> [data-counter=${name}])`);
  return focus ?? [...counters, ...Object.keys(shows)].join(', ');
}

/** Sets the switches as a person would. With none to change, Reset gives the same clean start. */
async function setSwitches(page: Page, overlay: Overlay, { hook, ...boxes }: Partial<Settings>) {
  const controls = [
    ...(hook ? [`[name=hook][value=${hook}]`] : []),
    ...Object.keys(boxes).map((name) => `[name=${name}]`),
  ];
  for (const control of controls.length > 0 ? controls : ['.switches > button']) {
    await overlay.click(page.locator(`.bench ${control}`));
    await settle(page);
  }
}

async function takeStep(page: Page, overlay: Overlay, step: Step) {
  const action = 'action' in step ? step.action : step.call === 'get_cart_items' && 'reread';
  const control = page.locator(`[data-action="${action}"]`);
  if (action && (await control.count()) > 0) await overlay.click(control);
  else await playStep(page, step);
  await settle(page);
}

async function editHook(page: Page, overlay: Overlay, { find, type }: NonNullable<Beat['edit']>) {
  await overlay.click(page.getByRole('button', { name: 'Edit this hook' }));
  await overlay.click(page.locator('.cm-line', { hasText: find }));
  // `window.find` selects the text, as a person would with the mouse.
  await page.evaluate((text) => Reflect.get(window, 'find')(text, true, false, true), find);
  await overlay.wait(900);
  for (const character of type) await Promise.all([page.keyboard.type(character), overlay.wait(70)]);
  await overlay.click(page.getByRole('button', { name: 'Run my hook' }));
  await page.locator('[name=hook][value=custom]:checked').waitFor();
}

/** Masks the token. It expires with the recording, but showing one would set a bad example. */
const hideToken = (page: Page) =>
  page.locator('[data-view=connect] pre').evaluate((command) => {
    const text = command.firstChild;
    if (!(text instanceof Text)) throw new Error('The connect view shows no command.');
    text.data = text.data.replace(/(?<=Bearer )\w+/, '••••••••');
  });

/** Starts a real relay, and returns the three steps that the last chapter takes with a real MCP client. */
async function startClient(page: Page, overlay: Overlay) {
  const relay = await startPrivateRelay();
  let client: McpClient | undefined;
  let answer: ReturnType<McpClient['call']> | undefined;
  const approveButton = page
    .getByRole('dialog')
    .or(page.getByRole('alertdialog'))
    .getByRole('button', { name: 'Approve' });
  return {
    async connect() {
      await overlay.click(page.locator('[data-view=connect]').getByRole('textbox'));
      const token = await pairLab(page, relay.url);
      await hideToken(page);
      client = await connectClient(relay.url, token);
      await expect
        .poll(async () => (await client?.list())?.map(({ name }) => name), PATIENCE)
        .toContain('add_flight_to_cart');
    },
    async ask() {
      answer = client?.call('add_flight_to_cart', { flightId: 'IB-6584' });
      await expect(approveButton).toBeEnabled(PATIENCE);
    },
    async approve() {
      await overlay.click(approveButton);
      expect(await answer).toMatchObject({ isError: false, text: expect.stringContaining('IB-6584') });
    },
    async close() {
      await client?.close();
      await relay.close();
    },
  };
}

/** Plays the chapters and returns their cues. Cue times are in seconds since `began`, a `Date.now()` value. */
export async function perform(page: Page, chapters: Chapter[], { pace = 1, began = Date.now() } = {}) {
  const overlay = await addOverlay(page, pace);
  const client = await startClient(page, overlay);
  const now = () => Math.round((Date.now() - began) / 100) / 10;
  let scenario: { settings: Settings; steps: Step[] } = { settings: DEFAULT_SETTINGS, steps: [] };
  let view: ViewName | undefined;

  async function play(beat: Beat, heading: string): Promise<Cue> {
    await checkClaims(page, beat);
    const [start, caption, focus] = [now(), captionOf(beat), focusOf(beat)];
    await overlay.caption(heading, caption.en);
    await overlay.outline(focus);
    const read = overlay.wait(Math.max(SHORTEST_CAPTION_MS, caption.en.length * READING_MS_PER_CHARACTER));
    if (beat.shows) await overlay.reveal(page.locator(focus).last());

    if (beat.view) {
      view = beat.view === 'lab' ? undefined : beat.view;
      await overlay.click(page.getByRole('link', { name: text.en.views[beat.view], exact: true }));
    }
    if (beat.settings) {
      scenario = { settings: { ...scenario.settings, ...beat.settings }, steps: [] };
      await setSwitches(page, overlay, beat.settings);
    }
    if (beat.edit) await editHook(page, overlay, beat.edit);
    for (const step of beat.steps ?? []) {
      scenario.steps.push(step);
      await takeStep(page, overlay, step);
    }
    if (beat.toggle) await overlay.click(page.locator(`${beat.toggle} > summary`));
    if (beat.client) await client[beat.client]();
    if (beat.until) await page.locator(beat.until).waitFor();

    await Promise.all([read, overlay.wait(600)]);
    await checkClaims(page, beat);
    return { start, end: now(), text: caption };
  }

  const walkthrough: Walkthrough = [];
  try {
    for (const [index, { title, beats }] of chapters.entries()) {
      const chapter: Walkthrough[number] = { title, cues: [], tryThis: { params: {}, hash: '' } };
      for (const beat of beats) {
        chapter.cues.push(await play(beat, `${index + 1} · ${title.en}`));
        if (!beat.tryThis) continue;
        // A link holds no code, so for an edited hook it opens the editor.
        const params = {
          ...settingsToParams(scenario.settings),
          ...(beat.edit && { hook: 'custom' }),
          view: view ?? null,
        };
        chapter.tryThis = { params, hash: view || scenario.steps.length === 0 ? '' : runToHash(scenario) };
      }
      walkthrough.push(chapter);
    }
  } finally {
    await client.close();
  }
  return walkthrough;
}
