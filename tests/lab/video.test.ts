import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../common/node/browser.ts';
import { ROOT } from '../../common/node/paths.ts';
import { openLab } from '../../scripts/lab-page.ts';
import { captionFiles } from '../../scripts/video/captions.ts';
import { CHAPTERS } from '../../scripts/video/chapters.ts';
import { checkClaims, perform } from '../../scripts/video/perform.ts';
import { expect, test } from '../support/fixtures.ts';
import { hurry, stopAnimations, tab } from '../support/lab.ts';

const inMedia = (name) => join(ROOT, 'media', name);
const recorded = JSON.parse(readFileSync(inMedia('walkthrough.json'), 'utf8'));
const withoutTimes = (chapters) =>
  chapters.map((chapter) => ({ ...chapter, cues: chapter.cues.map(({ text }) => text) }));

/** Side by side starts by itself only for a visitor who hasn't asked for reduced motion. */
const allowMotion = (page) => page.emulateMedia({ reducedMotion: 'no-preference' });

test("the recording's captions are the script's, and still true of the lab", { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await allowMotion(page);
  await openLab(page);
  await stopAnimations(page);
  await hurry(page);
  expect(withoutTimes(await perform(page, CHAPTERS, { pace: 0 }))).toEqual(withoutTimes(recorded));
  for (const [name, text] of Object.entries(captionFiles(recorded)))
    expect(readFileSync(inMedia(name), 'utf8')).toBe(text);
});

test('the video is H.264 of 720p or more, two to four minutes long, and under 10 MB', { tag: '@compat' }, () => {
  test.skip(!findOnPath('ffprobe'), 'there is no ffprobe on the PATH. It comes with ffmpeg.');
  const report = execFileSync('ffprobe', ['-v', 'error', '-show_streams', '-of', 'json', inMedia('walkthrough.mp4')]);
  const [stream] = JSON.parse(report).streams;
  expect(stream).toMatchObject({ codec_name: 'h264', pix_fmt: 'yuv420p' });
  expect(stream.height).toBeGreaterThanOrEqual(720);
  expect(Number(stream.duration)).toBeCloseTo(recorded.at(-1).cues.at(-1).end, 0);
  expect(Number(stream.duration)).toBeGreaterThan(120);
  expect(Number(stream.duration)).toBeLessThan(240);
  expect(statSync(inMedia('walkthrough.mp4')).size).toBeLessThan(10_000_000);
});

/** Plays a chapter as slowly as the browser can, so that its first caption stays for as long as the test looks. */
async function playChapter(page, name) {
  await page
    .locator('video')
    .evaluate((video) => Object.assign(video, { defaultPlaybackRate: 0.0625, playbackRate: 0.0625 }));
  await page.getByRole('button', { name }).click();
}

test('the lab plays it from a chapter, with Spanish captions, and pauses it on leaving', async ({ page }) => {
  await openLab(page, { view: 'video', lang: 'es' });
  await playChapter(page, 'El worker lento');
  const video = page.locator('video');
  const caption = () =>
    video.evaluate(({ textTracks }) => [...textTracks].find(({ mode }) => mode === 'showing')?.activeCues?.[0]?.text);
  await expect.poll(caption).toBe(recorded[4].cues[0].text.es);
  await expect
    .poll(() => video.evaluate(({ currentTime }) => currentTime))
    .toBeGreaterThan(recorded[4].cues[0].start + 0.02);
  await expect(page.locator('.walkthrough [aria-current]')).toContainText('El worker lento');
  await tab(page, 'Laboratorio').click();
  await expect(video).toHaveJSProperty('paused', true);
});

const tryThis = (page, { title }) => page.getByRole('link', { name: `Try this: ${title.en}` });

async function expectStateOf(page, { beats }) {
  const beat = beats.find(({ tryThis }) => tryThis);
  await page
    .locator(beat.view ? `[data-view=${beat.view}] h2` : '.masthead a[aria-current]:not([href*=video])')
    .first()
    .waitFor();
  await hurry(page);
  await stopAnimations(page);
  if (beat.edit) await expect(page.locator('.cm-content')).toBeVisible();
  await expect(() => checkClaims(page, beat)).toPass({ timeout: 45_000 });
}

test('"try this" leads to its chapter’s state, and Back returns to the same place in the video', async ({ page }) => {
  await openLab(page, { view: 'video', hook: 'toolkit' });
  await playChapter(page, recorded[1].title.en);
  await tryThis(page, CHAPTERS[1]).click();
  await expectStateOf(page, CHAPTERS[1]);
  await page.goBack();
  await expect
    .poll(() => page.locator('video').evaluate(({ currentTime }) => currentTime))
    .toBeGreaterThanOrEqual(recorded[1].cues[0].start);
});

test('"try this" leads to the state of every other chapter', { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await allowMotion(page);
  await openLab(page, { view: 'video', hook: 'toolkit' });
  const chapters = CHAPTERS.toSpliced(1, 1);
  const links = await Promise.all(chapters.map((chapter) => tryThis(page, chapter).getAttribute('href')));
  for (const [index, chapter] of chapters.entries()) {
    await test.step(chapter.title.en, async () => {
      await page.goto(links[index]);
      await expectStateOf(page, chapter);
    });
  }
});

test('a caption that differs from a counter fails the recording', async ({ page }) => {
  await openLab(page);
  const beat = { en: '{toolchange} events', es: '{toolchange} eventos', counts: { toolchange: 6 } };
  await expect(perform(page, [{ title: {}, beats: [beat] }], { pace: 0 })).rejects.toThrow(
    'is not what the screen shows',
  );
});

test('on a phone a caption shows once, beneath the picture', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openLab(page, { view: 'video', lang: 'es' });
  await playChapter(page, 'El worker lento');
  await expect(page.locator('.caption')).toHaveText(recorded[4].cues[0].text.es);
  await page.locator('.walkthrough li button').last().click();
  await expect(page.locator('video')).toBeInViewport({ ratio: 0.95 });
  await expect(page.locator('video')).toHaveCSS('object-fit', 'cover');
  const modes = await page.locator('video').evaluate(({ textTracks }) => [...textTracks].map(({ mode }) => mode));
  expect(modes).not.toContain('showing');
});
