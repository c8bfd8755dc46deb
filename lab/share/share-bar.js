/** @import { Lab, Notice } from '../lab.js' */
/** @import { Recording } from '../../meter/types.ts' */
/** @import { LabReplay } from '../play-run.js' */
import { useRef, useState } from 'react';
import { LIMITS, parseRun, RunFormatError, runToHash, serializeRun } from '../../meter/run-format.js';
import { html } from '../../ui/html.js';
import { useLanguage, useText } from '../../ui/language.js';
import { settingsToParams } from '../settings.js';
import { hrefWith } from '../url.js';
import { noticeFor, replay } from './replay.js';
import { LAB_SCHEMAS } from './schemas.js';
import { stepsOf } from './steps.js';
import { text } from './text.js';

/**
 * Returns the live run as steps, or null if those steps would be too large to open again.
 * @param {Lab} lab
 */
function replayableRun(lab) {
  const { settings, log } = lab.useState.getState();
  const steps = stepsOf(log);
  try {
    if (!steps) return null;
    parseRun(serializeRun({ settings, steps }));
    return { settings, steps };
  } catch {
    return null;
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

/** @param {{ lab: Lab, onRecording(recording: Recording | null): void }} props */
export function ShareBar({ lab, onRecording }) {
  const t = useText(text);
  const { language } = useLanguage();
  const [outcome, setOutcome] = useState(
    /** @type {{ notice: Notice, link?: string, failed?: boolean } | null} */ (null),
  );
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  async function copyLink() {
    const run = replayableRun(lab);
    const hash = run && runToHash(run);
    if (!hash || hash.length > LIMITS.linkCharacters) {
      return setOutcome({ notice: (language) => text[language].tooLongForLink, failed: true });
    }
    const link = location.origin + hrefWith(settingsToParams(run.settings)) + hash;
    try {
      await navigator.clipboard.writeText(link);
      setOutcome({ notice: (language) => text[language].copied, link });
    } catch {
      setOutcome({ notice: (language) => text[language].copyByHand, link });
    }
  }

  function save() {
    const { settings, log } = lab.useState.getState();
    const run = replayableRun(lab) ?? {
      title: settings.hook,
      events: log.events,
      total: log.total,
      strict: settings.strict,
    };
    download(`webmcp-lab-${settings.hook}.json`, serializeRun(run));
    setOutcome({ notice: (language) => text[language]['steps' in run ? 'saved' : 'savedAsLog'] });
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
      onRecording('events' in run ? run : null);
      setOutcome(null);
      if ('steps' in run && !(await replay(lab, run))) return;
      setOutcome({ notice: (language) => text[language].opened(file.name) });
    } catch (error) {
      setOutcome({ notice: noticeFor(error), failed: true });
    }
  }

  return html`<div className="share row">
    <p role="status" className=${outcome?.failed ? 'bad' : 'muted'}>${outcome?.notice(language)}</p>
    ${outcome?.link && html`<input type="text" readOnly aria-label=${t.link} value=${outcome.link} onFocus=${selectAll} />`}
    <button type="button" onClick=${copyLink}>${t.copyLink}</button>
    <button type="button" onClick=${save}>${t.save}</button>
    <button type="button" onClick=${() => picker.current?.click()}>${t.open}</button>
    <input type="file" hidden accept=".json,application/json" ref=${picker} onChange=${open} />
  </div>`;
}

/** @param {{ target: HTMLInputElement }} event */
const selectAll = ({ target }) => target.select();
