import { LANGUAGES, type Language } from '../../common/ui/language.js';
import type { Walkthrough } from '../../lab/video/walkthrough.js';
import { formatTime, startOf } from '../../lab/video/walkthrough.js';

const timestamp = (seconds: number) => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
const escapeCue = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function toWebVtt(walkthrough: Walkthrough, language: Language): string {
  const cues = walkthrough.flatMap(({ cues }) => cues);
  const blocks = cues.map(
    ({ start, end, text }) => `${timestamp(start)} --> ${timestamp(end)}\n${escapeCue(text[language])}\n`,
  );
  return ['WEBVTT\n', ...blocks].join('\n');
}

function toTranscript(walkthrough: Walkthrough): string {
  const chapters = walkthrough.map(
    (chapter) =>
      `## ${formatTime(startOf(chapter))} ${chapter.title.en}\n\n${chapter.cues.map(({ text }) => text.en).join('\n')}\n`,
  );
  return ['# Transcript of [the walkthrough](walkthrough.mp4)\n', ...chapters].join('\n');
}

/** The text files that go with the video, by name. */
export function captionFiles(walkthrough: Walkthrough): Record<string, string> {
  const languages = Object.keys(LANGUAGES).filter((code): code is Language => code in LANGUAGES);
  return {
    'walkthrough.json': `${JSON.stringify(walkthrough, null, 2)}\n`,
    'transcript.md': toTranscript(walkthrough),
    ...Object.fromEntries(languages.map((code) => [`walkthrough.${code}.vtt`, toWebVtt(walkthrough, code)])),
  };
}
