/** @import { Lab, Notice } from '../lab.js' */
/** @import { Recording } from '../../devtools/meter/types.ts' */
/** @import { LabReplay } from '../play-run.js' */
/** @import { Settings } from '../settings.js' */
import { useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { LIMITS, parseRun, RunFormatError, runToHash, serializeRun } from '../../devtools/meter/run-format.js';
import { recordingOf } from '../run.js';
import { settingsToParams } from '../settings.js';
import { hrefWith } from '../url.js';
import { noticeFor, openRun } from './replay.js';
import { LAB_SCHEMAS } from './schemas.js';
import { stepsOf } from './steps.js';
import { text } from './text.js';

/**
 * A message about the last button pressed. One with a `subject` holds only while that is what the timeline shows.
 * @typedef {{ notice: Notice, link?: string, failed?: boolean, subject?: object }} Outcome
 */

/**
 * Returns a run as steps, or as its log if they couldn't be replayed: they are too large, overlapped, or ran on Your
 * hook.
 * @param {Recording} recording
 * @param {Settings} [settings] Without them, the run can only be looked at.
 * @returns {LabReplay | Recording}
 */
function toShared(recording, settings) {
  const steps = settings && stepsOf(recording);
  try {
    if (!steps) return recording;
    // An optional switch is written only while it is on, as in the address.
    const replay = { settings: { ...settings, described: settings.described || undefined }, steps };
    parseRun(serializeRun(replay), LAB_SCHEMAS);
    return replay;
  } catch {
    return recording;
  }
}

/**
 * @param {string} name
 * @param {string} json
 */
function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * Shares what the timeline shows: a recording if there is one, and otherwise the live run.
 * @param {object} props
 * @param {Lab} props.lab
 * @param {Recording} [props.recording]
 * @param {Settings} [props.replayWith] The recording's switches, if its steps can be played again.
 * @param {{ number: number, total: number }} [props.part] Which of a lesson's runs the recording is.
 */
export function ShareBar({ lab, recording, replayWith, part }) {
  const t = useText(text);
  const { language } = useLanguage();
  const { log, settings } = lab.useState();
  const latestStep = useLog(log, () => log.events.findLast(({ type }) => type === 'action' || type === 'call'));
  const subject = recording ?? latestStep ?? log;
  const [lastOutcome, setOutcome] = useState(/** @type {Outcome | null} */ (null));
  const outcome = (lastOutcome?.subject ?? subject) === subject ? lastOutcome : null;
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  const sharedRun = () =>
    recording ? toShared(recording, replayWith) : toShared(recordingOf({ settings, log }), settings);

  async function copyLink() {
    const run = sharedRun();
    const hash = runToHash(run);
    if (hash.length > LIMITS.linkCharacters) {
      return setOutcome({ notice: (language) => text[language].tooLongForLink, failed: true, subject });
    }
    const switches =
      'steps' in run ? settingsToParams(run.settings) : { hook: null, strict: null, catch: null, described: null };
    // The link names no language, so it opens in the reader's own.
    const link = location.origin + hrefWith({ ...switches, lang: null, lesson: null }) + hash;
    try {
      await navigator.clipboard.writeText(link);
      setOutcome({ notice: (language) => text[language]['steps' in run ? 'copied' : 'copiedLog'], link, subject });
    } catch {
      setOutcome({ notice: (language) => text[language].copyByHand, link, subject });
    }
  }

  function save() {
    const run = sharedRun();
    download(`webmcp-lab-${'steps' in run ? run.settings.hook : 'log'}.json`, serializeRun(run));
    const whyLog = settings.hook === 'custom' ? 'savedOwnHook' : 'savedAsLog';
    setOutcome({ notice: (language) => text[language][recording || 'steps' in run ? 'saved' : whyLog], subject });
  }

  /** @param {{ target: HTMLInputElement }} event */
  async function open({ target }) {
    const [file] = target.files ?? [];
    // The input is cleared, so that the same file can be opened twice.
    target.value = '';
    if (!file) return;
    try {
      if (file.size > LIMITS.fileBytes)
        throw new RunFormatError('tooLarge', `${file.size} bytes > ${LIMITS.fileBytes}`);
      /** @type {LabReplay | Recording} */
      const run = parseRun(await file.text(), LAB_SCHEMAS);
      setOutcome(null);
      if (!(await openRun(lab, run))) return;
      setOutcome({ notice: (language) => text[language].opened(file.name) });
    } catch (error) {
      setOutcome({ notice: noticeFor(error), failed: true });
    }
  }

  const leftOut =
    part && part.total > 1 && outcome?.subject && !outcome.failed ? `${t.leftOut(part.number, part.total)} ` : '';
  return html`<div className="share row">
    <p role="status" className=${outcome?.failed ? 'bad' : 'muted'}>${outcome && leftOut + outcome.notice(language)}</p>
    ${outcome?.link && html`<input type="text" readOnly aria-label=${t.link} value=${outcome.link} onFocus=${selectAll} />`}
    <button type="button" onClick=${copyLink}>${t.copyLink}</button>
    <button type="button" onClick=${save}>${t.save}</button>
    <button type="button" onClick=${() => picker.current?.click()}>${t.open}</button>
    <input type="file" hidden accept=".json,application/json" ref=${picker} onChange=${open} />
  </div>`;
}

/** @param {{ target: HTMLInputElement }} event */
const selectAll = ({ target }) => target.select();
