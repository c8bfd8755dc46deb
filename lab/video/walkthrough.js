// The shape of `media/walkthrough.json`, which `npm run video` writes and the video view reads.
/** @import { Language } from '../../common/ui/language.js' */

/**
 * One caption. Its times are in seconds.
 * @typedef {{ start: number, end: number, text: Record<Language, string> }} Cue
 */
/** @typedef {{ params: Record<string, string | null>, hash: string }} TryThis */
/** @typedef {{ title: Record<Language, string>, cues: Cue[], tryThis: TryThis }[]} Walkthrough */

/** @param {Walkthrough[number]} chapter */
export const startOf = ({ cues }) => cues[0]?.start ?? 0;

/** @param {number} seconds */
export const formatTime = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;
