/** @import { Linted } from './findings.js' */
/** @import { ViewProps } from '../lab.js' */
/** @import { OwnHook } from './protocol.js' */
/** @import { Report } from './report.js' */
/** @import { Sheet } from './drafts.js' */
/** @import { EditorHandle } from '../editor/editor.js' */
import { useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf, Stylesheet, withCode } from '../../common/ui/parts.js';
import { Editor } from '../editor/editor.js';
import { navigate, readParam, useSearch } from '../url.js';
import { SOLUTION } from './challenges.js';
import { checkHook } from './check-hook.js';
import { STARTERS, saveDraft, updateDrafts, useDrafts } from './drafts.js';
import { lint, marksOf } from './findings.js';
import { hasPassed, ReportCard } from './report.js';
import { text } from './text.js';

const SHEETS = keysOf(STARTERS);
const TYPING_PAUSE_MS = 400;

/** @param {ViewProps} props */
export function View({ lab }) {
  const t = useText(text);
  const { sheet, solved } = useDrafts();
  const ownHook = lab.useState((state) => state.ownHook);
  // The verdict's link asks for the report on the hook that is running.
  const wantsReport = useSearch((search) => readParam(search, 'report') === 'own');
  useEffect(() => {
    if (wantsReport) updateDrafts(() => ({ sheet: 'own' }));
  }, [wantsReport]);

  return html`<div className="checker">
    <${Stylesheet} url=${new URL('view.css', import.meta.url)} />
    <header>
      <h2>${t.title}</h2>
      <p className="muted">${t.intro}</p>
    </header>
    <div className="sheets" role="group" aria-label=${t.whatToCheck}>
      ${SHEETS.map(
        (
          name,
          index,
        ) => html`<button key=${name} type="button" aria-pressed=${name === sheet} onClick=${() => updateDrafts(() => ({ sheet: name }))}>
          <small>${index === 0 ? t.yourCode : t.challenge(index)}${solved.includes(name) && ` · ✓ ${t.solved}`}</small>
          ${t.sheets[name].title}
        </button>`,
      )}
    </div>
    <${Desk} key=${sheet} sheet=${sheet} reportOn=${wantsReport && sheet === 'own' ? ownHook : undefined} />
  </div>`;
}

/**
 * The editor and its report.
 * @param {{ sheet: Sheet, reportOn?: OwnHook }} props
 */
function Desk({ sheet, reportOn }) {
  const t = useText(text);
  const source = useDrafts(({ sources }) => sources[sheet] ?? STARTERS[sheet]);
  const replaced = useDrafts((drafts) => drafts.replaced?.[sheet]);
  const isSaved = useDrafts((drafts) => drafts.isSaved);
  const [report, setReport] = useState(/** @type {Report | undefined} */ (undefined));
  const editor = useRef(/** @type {EditorHandle | null} */ (null));
  const currentCheck = useRef(/** @type {AbortController | null} */ (null));
  useEffect(() => () => currentCheck.current?.abort(), []);

  useEffect(() => {
    reportOn?.checks.then((answer) => {
      currentCheck.current?.abort();
      flushSync(() => setReport({ ...answer, source: reportOn.source, isDone: true }));
      navigate({ report: null }, 'replaceState');
      document.querySelector('.report :is(.obstacle, [data-status=failed])')?.scrollIntoView({ block: 'nearest' });
    });
  }, [reportOn]);

  /** @param {string} edited */
  const edit = (edited) => saveDraft(sheet, edited);

  const [linted, setLinted] = useState(/** @type {Linted | undefined} */ (undefined));
  const marks = useMemo(() => marksOf(linted), [linted]);
  // A finding would give a challenge's answer away, so a challenge is linted only once it has been checked.
  const isLinted = sheet === 'own' || report !== undefined;
  useEffect(() => {
    if (!isLinted) return;
    const timer = setTimeout(() => setLinted(lint(source)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [isLinted, source]);

  async function check(preferredHook = report?.hook) {
    currentCheck.current?.abort();
    currentCheck.current = new AbortController();
    const { signal } = currentCheck.current;
    // The last list of hooks is kept meanwhile, so that its menu doesn't lose the focus.
    setReport({ source, isDone: false, usages: report?.usages, hook: preferredHook });
    setLinted(lint(source));
    // On a narrow screen the report is below the editor.
    document.getElementById('report-title')?.scrollIntoView({ block: 'nearest' });

    const answer = await checkHook(source, { preferredHook, signal });
    if (signal.aborted) return;
    setReport({ ...answer, source, isDone: true });
    if (sheet !== 'own' && hasPassed(answer))
      updateDrafts(({ solved }) => ({ solved: [...new Set([...solved, sheet])] }));
  }

  const isOwnWork = source !== STARTERS[sheet] && source !== SOLUTION && source.trim() !== '';
  /** @param {string} code */
  function load(code) {
    if (isOwnWork) updateDrafts((drafts) => ({ replaced: { ...drafts.replaced, [sheet]: source } }));
    editor.current?.replace(code);
  }
  function undo() {
    if (replaced) editor.current?.replace(replaced);
    editor.current?.focus();
  }
  /**
   * @param {string} label
   * @param {string} code
   */
  const loadButton = (label, code) => html`<button type="button" onClick=${() => load(code)}>${label}</button>`;

  return html`<div className="desk">
    <section className="card" aria-label=${t.sheets[sheet].title}>
      <p>${withCode(t.sheets[sheet].brief)}</p>
      <${Editor} ref=${editor} value=${source} lights=${marks} onChange=${edit} onSubmit=${() => check()} />
      <div className="row">
        <button type="button" className="primary" onClick=${() => check()}>${t.check}</button>
        ${sheet === 'own' ? !source.trim() && loadButton(t.example, SOLUTION) : loadButton(t.startOver, STARTERS[sheet])}
        <small>${t.shortcut}</small>
      </div>
      ${
        replaced &&
        !isOwnWork &&
        html`<p className="notice" role="status">${t.replaced} <button type="button" onClick=${undo}>${t.undo}</button></p>`
      }
      ${!isSaved && html`<p className="notice" role="status">${t.notSaved}</p>`}
      ${
        sheet !== 'own' &&
        html`<div>
          <details><summary>${t.hint}</summary><p>${withCode(t.sheets[sheet].hint)}</p></details>
          <details>
            <summary>${t.solution}</summary>
            <p>${withCode(t.sheets[sheet].solution)}</p>
            ${loadButton(t.useSolution, SOLUTION)}
          </details>
        </div>`
      }
    </section>
    <${ReportCard}
      report=${report}
      linted=${linted}
      isOutdated=${report !== undefined && report.source !== source}
      onHook=${check}
      onLine=${(/** @type {number} */ line) => editor.current?.showLine(line)}
    />
  </div>`;
}
