// Records the walkthrough from the real lab, and writes everything in `media/`.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveLab } from '../cli/lab-server.ts';
import { findOnPath } from '../common/node/browser.ts';
import { ROOT } from '../common/node/paths.ts';
import { SCENARIOS } from '../lab/scenarios.js';
import { openLab, playSteps } from './lab-page.ts';
import { launchChromium } from './launch.ts';
import { captionFiles } from './video/captions.ts';
import { CHAPTERS } from './video/chapters.ts';
import { encodePreview, encodeVideo, type Frame } from './video/encode.ts';
import { perform } from './video/perform.ts';

const SIZE = { width: 1440, height: 1000 };
const inMedia = (name: string) => join(ROOT, 'media', name);

if (!findOnPath('ffmpeg')) {
  console.error('The video needs ffmpeg on the PATH. On Debian: apt-get install ffmpeg');
  process.exit(2);
}

const [browser, server] = await Promise.all([launchChromium(), serveLab()]);
try {
  const page = await browser.newPage({ viewport: SIZE, locale: 'en-US', colorScheme: 'light' });
  await openLab(page, { hook: 'naive' }, server.url);
  await playSteps(page, SCENARIOS.fiveChanges);
  const screenshot = await page.screenshot({
    animations: 'disabled',
    clip: { x: 0, y: 0, width: SIZE.width, height: 800 },
  });

  console.log('Recording takes as long as the video does. Keep the machine quiet.');
  await openLab(page, {}, server.url);
  const frames: Frame[] = [];
  const began = Date.now();
  const onFrame = ({ data }: { data: Buffer }) => frames.push({ data, seconds: (Date.now() - began) / 1000 });
  await page.screencast.start({ size: SIZE, quality: 95, onFrame });
  const walkthrough = await perform(page, CHAPTERS, { began });
  await page.screencast.stop();

  const cues = walkthrough.flatMap((chapter) => chapter.cues);
  const beats = CHAPTERS.flatMap((chapter) => chapter.beats);
  const previewed = cues.filter((_, index) => beats[index]?.preview);
  const video = inMedia('walkthrough.mp4');
  // Frames from before the first caption are dropped. They have no caption band, so the picture would jump.
  const captioned = frames.slice(frames.findLastIndex(({ seconds }) => seconds < (cues[0]?.start ?? 0) + 1));
  await encodeVideo(captioned, cues.at(-1)?.end ?? 0, video);
  await encodePreview(video, previewed[0]?.start ?? 0, previewed.at(-1)?.end ?? 0, inMedia('preview.gif'));
  await writeFile(inMedia('lab.png'), screenshot);
  for (const [name, text] of Object.entries(captionFiles(walkthrough))) await writeFile(inMedia(name), text);
  console.log(`Wrote ${video}, with its captions, transcript, preview and screenshot.`);
} finally {
  await browser.close();
  server.close();
}
