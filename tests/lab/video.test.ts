import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../common/node/browser.ts';
import { ROOT } from '../../common/node/paths.ts';
import { openLab } from '../../scripts/lab-page.ts';
import { captionFiles } from '../../scripts/video/captions.ts';
import { CHAPTERS } from '../../scripts/video/chapters.ts';
import { checkClaims, perform } from '../../scripts/video/perform.ts';
import { compatUnless, expect, test } from '../support/fixtures.ts';
import { hurry } from '../support/lab.ts';

// Side by side starts by itself only for a visitor who hasn't asked for reduced motion.
test.use({ reducedMotion: 'no-preference' });

const inMedia = (name) => join(ROOT, 'media', name);
const recorded = JSON.parse(readFileSync(inMedia('walkthrough.json'), 'utf8'));
const withoutTimes = (chapters) =>
  chapters.map((chapter) => ({ ...chapter, cues: chapter.cues.map(({ text }) => text) }));

test("the recording's captions are the script's, and still true of the lab", { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await openLab(page);
  expect(withoutTimes(await perform(page, CHAPTERS, { pace: 0 }))).toEqual(withoutTimes(recorded));
  for (const [name, text] of Object.entries(captionFiles(recorded)))
    expect(readFileSync(inMedia(name), 'utf8')).toBe(text);
});

test('a caption that differs from a counter fails the recording', async ({ page }) => {
  await openLab(page);
  const beat = { en: '{toolchange} events', es: '{toolchange} eventos', counts: { toolchange: 6 } };
  await expect(perform(page, [{ title: {}, beats: [beat] }], { pace: 0 })).rejects.toThrow(
    'is not what the screen shows',
  );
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

test('the lab plays it from a chapter, with Spanish captions, and pauses it on leaving', async ({ page }) => {
  await openLab(page, { view: 'video', lang: 'es' });
  await page.getByRole('button', { name: 'El worker lento' }).click();
  const video = page.locator('video');
  const caption = () =>
    video.evaluate(({ textTracks }) => [...textTracks].find(({ mode }) => mode === 'showing')?.activeCues?.[0]?.text);
  await expect.poll(caption).toBe(recorded[4].cues[0].text.es);
  await expect.poll(() => video.evaluate(({ currentTime }) => currentTime)).toBeGreaterThan(recorded[4].cues[0].start);
  await expect(page.locator('.walkthrough [aria-current]')).toContainText('El worker lento');
  await page.getByRole('link', { name: 'Laboratorio' }).click();
  await expect(video).toHaveJSProperty('paused', true);
});

for (const [index, { title, beats }] of CHAPTERS.entries()) {
  test(`"try this" leads to the state of the chapter "${title.en}"`, { tag: compatUnless(index === 1) }, async ({
    page,
  }) => {
    await openLab(page, { view: 'video', hook: 'toolkit' });
    await hurry(page);
    await page.getByRole('link', { name: `Try this: ${title.en}` }).click();
    const beat = beats.find(({ tryThis }) => tryThis);
    await page
      .locator(beat.view ? `[data-view=${beat.view}] h2` : '.masthead a[aria-current]:not([href*=video])')
      .first()
      .waitFor();
    if (beat.edit) await expect(page.locator('.cm-content')).toBeVisible();
    await expect(() => checkClaims(page, beat)).toPass({ timeout: 45_000 });
  });
}

test('Back from "try this" returns to the same place in the video', async ({ page }) => {
  await openLab(page, { view: 'video' });
  const { title, cues } = recorded[2];
  await page.getByRole('button', { name: title.en }).click();
  await page.getByRole('link', { name: `Try this: ${title.en}` }).click();
  await page.locator('.bench:visible').waitFor();
  await page.goBack();
  await expect
    .poll(() => page.locator('video').evaluate(({ currentTime }) => currentTime))
    .toBeGreaterThanOrEqual(cues[0].start);
});

test('on a phone a caption shows once, beneath the picture', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openLab(page, { view: 'video', lang: 'es' });
  await page.getByRole('button', { name: 'El worker lento' }).click();
  await expect(page.locator('.caption')).toHaveText(recorded[4].cues[0].text.es);
  await page.locator('.walkthrough li button').last().click();
  await expect(page.locator('video')).toBeInViewport({ ratio: 0.95 });
  await expect(page.locator('video')).toHaveCSS('object-fit', 'cover');
  const modes = await page.locator('video').evaluate(({ textTracks }) => [...textTracks].map(({ mode }) => mode));
  expect(modes).not.toContain('showing');
});
