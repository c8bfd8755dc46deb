import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';

export interface Frame {
  /** A JPEG. */
  data: Buffer;
  seconds: number;
}

const FPS = 15;

async function ffmpeg(args: string[], input: Iterable<Buffer> = []) {
  const child = spawn('ffmpeg', ['-y', '-loglevel', 'error', ...args], { stdio: ['pipe', 'inherit', 'inherit'] });
  const [[status]] = await Promise.all([once(child, 'close'), pipeline(input, child.stdin)]);
  if (status !== 0) throw new Error(`ffmpeg exited with status ${status}.`);
}

/** The browser sends a frame only when the page changes. This repeats each one until the next is due. */
function* atSteadyRate(frames: Frame[], start: number, end: number) {
  let tick = Math.round(start * FPS);
  for (const [index, { data }] of frames.entries()) {
    for (const until = Math.min(frames[index + 1]?.seconds ?? end, end); tick / FPS < until; tick++) yield data;
  }
}

const FROM_PIPE = ['-f', 'image2pipe', '-framerate', `${FPS}`, '-c:v', 'mjpeg', '-i', '-'];

/** Encodes as H.264 in 4:2:0 with the index at the start, which Chrome, Firefox and Safari can all stream. */
export function encodeVideo(frames: Frame[], end: number, path: string) {
  // The package ships the video, and must stay light. Key frames are most of its size, so they may be a minute apart.
  const quality = ['-crf', '30', '-preset', 'veryslow', '-tune', 'animation', '-g', `${60 * FPS}`];
  const codec = ['-c:v', 'libx264', ...quality, '-vf', 'scale=out_range=tv,format=yuv420p'];
  return ffmpeg([...FROM_PIPE, ...codec, '-movflags', '+faststart', path], atSteadyRate(frames, 0, end));
}

export function encodePreview(video: string, start: number, end: number, path: string) {
  const palette = 'split[a][b];[a]palettegen=max_colors=48[p];[b][p]paletteuse=dither=none:diff_mode=rectangle';
  const filter = `setpts=PTS/1.5,fps=5,scale=720:-1:flags=lanczos,${palette}`;
  return ffmpeg(['-ss', `${start}`, '-to', `${end}`, '-i', video, '-vf', filter, path]);
}
