/** @import { Lab, Notice } from '../lab.js' */
/** @import { LabReplay } from '../play-run.js' */

import { hashToRun, RunFormatError } from '../../meter/run-format.js';
import { playRun } from '../play-run.js';
import { UnavailableAction } from '../player.js';
import { LAB_SCHEMAS } from './schemas.js';
import { text } from './text.js';

/**
 * @param {unknown} error
 * @returns {Notice}
 */
export const noticeFor = (error) => (language) => {
  const t = text[language];
  if (error instanceof UnavailableAction) return t.stuck(error.message);
  return error instanceof RunFormatError ? t[error.problem](error.message) : t.damaged(String(error));
};

/**
 * @param {Lab} lab
 * @param {LabReplay} run
 */
export const replay = (lab, run) => playRun(lab, run).catch((error) => lab.notify(noticeFor(error)));

/**
 * @param {Lab} lab
 * @param {string} hash
 */
export async function replayLink(lab, hash) {
  try {
    await replay(lab, hashToRun(hash, LAB_SCHEMAS));
  } catch (error) {
    lab.notify(noticeFor(error));
  }
}
