/** @import { Lab, Notice } from '../lab.js' */
/** @import { LabReplay } from '../play-run.js' */
/** @import { Recording } from '../../devtools/meter/types.ts' */
import { hashToRun, RunFormatError } from '../../devtools/meter/run-format.js';
import { playRun } from '../play-run.js';
import { UnavailableAction } from '../player.js';
import { navigate, setSharedHash } from '../url.js';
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
 * Replays a run's steps, or shows its log. Resolves to whether it got to the end.
 * @param {Lab} lab
 * @param {LabReplay | Recording} run
 */
export async function openRun(lab, run) {
  const isLog = 'events' in run;
  if (isLog) lab.useState.setState({ openedLog: run });
  setSharedHash('');
  navigate(isLog ? { view: 'timeline', lesson: null } : { lesson: null }, 'replaceState');
  return isLog || Boolean(await playRun(lab, run).catch((error) => lab.notify(noticeFor(error))));
}

/**
 * @param {Lab} lab
 * @param {string} hash
 */
export async function openLink(lab, hash) {
  try {
    const opened = openRun(lab, hashToRun(hash, LAB_SCHEMAS));
    setSharedHash(hash);
    await opened;
  } catch (error) {
    lab.notify(noticeFor(error));
  }
}
