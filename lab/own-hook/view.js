/** @import { RefObject } from 'react' */
/** @import { EditorHandle } from '../editor/editor.js' */
/** @import { Fault } from '../hook-checker/protocol.js' */
/** @import { Lab, ViewProps } from '../lab.js' */
/** @import { Settings } from '../settings.js' */
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { draftOf, HOOKS_FILE } from '../code/hook-source.js';
import { text as codeText } from '../code/text.js';
import { Editor } from '../editor/editor.js';
import { tryDraft } from '../hook-checker/check-hook.js';
import { saveDraft, updateDrafts, useDrafts } from '../hook-checker/drafts.js';
import { Happened } from '../hook-checker/happened.js';
import { text as checkerText } from '../hook-checker/text.js';
import { Link } from '../panels/link.js';
import { TEACHING_HOOKS } from '../settings.js';
import { useFile } from '../source/files.js';
import { text as labText } from '../text.js';
import { lightsOf } from './lights.js';
import { text } from './text.js';

/** @typedef {{ heading: 'refused' | 'warning' | 'crashed' | 'threw', fault: Fault }} Problem */

/** @type {{ isRunning?: boolean, problem?: Problem }} */
const NO_TRIAL = {};

/**
 * Makes the chosen teaching hook the draft, unless the draft holds somebody's work. With Your hook chosen, only an empty
 * draft is filled, with the Contract hook.
 * @param {string} source The text of the teaching hooks' file.
 * @param {Settings} settings
 * @returns {{ hook: (typeof TEACHING_HOOKS)[number], draft: string } | undefined} What it held back, if anything.
 */
function openDraft(source, settings) {
  const hook = TEACHING_HOOKS.find((name) => name === settings.hook);
  const draft = draftOf(source, { ...settings, hook: hook ?? 'contract' });
  const unedited = TEACHING_HOOKS.flatMap((name) =>
    [true, false].map((catches) => draftOf(source, { hook: name, catch: catches })),
  );

  updateDrafts(({ sources }) => {
    const { own = '' } = sources;
    const canReplace = !own.trim() || (hook && unedited.includes(own));
    return canReplace ? { sources: { ...sources, own: draft } } : {};
  });
  return hook && useDrafts.getState().sources.own !== draft ? { hook, draft } : undefined;
}

/**
 * Returns the function behind "Run my hook", and what its latest trial found.
 * @param {Lab} lab
 */
function useTrial(lab) {
  const [trial, setTrial] = useState(NO_TRIAL);
  const current = useRef(new AbortController());
  useEffect(() => () => current.current.abort(), []);

  /** @param {string} source */
  async function run(source) {
    current.current.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setTrial({ isRunning: true });
    const { ownHook, fault } = await tryDraft(source, signal);
    if (signal.aborted) return;
    setTrial({ problem: fault && { heading: ownHook ? 'warning' : 'refused', fault } });
    if (!ownHook) return;
    lab.useState.setState({ ownHook });
    lab.restart({ hook: 'custom' });
  }
  return { ...trial, run };
}

/**
 * Returns the lines that did something in the latest step.
 * @param {Lab} lab
 */
function useLights(lab) {
  const { lights } = useText(codeText);
  const { log, latestEffects } = lab.useState();
  const effects = useLog(log, latestEffects);
  return useMemo(
    () => lightsOf(log, effects).map(({ line, kind, count }) => ({ line, kind, label: lights[kind](count) })),
    [log, effects, lights],
  );
}

/**
 * The editor in the first screen's code card.
 * @param {ViewProps} props
 */
export function View({ lab, active }) {
  const t = useText(text);
  const { hooks } = useText(labText);
  const { notSaved } = useText(checkerText);
  const { settings, ownHook, ownFault } = lab.useState();
  const source = useDrafts(({ sources }) => sources.own ?? '');
  const isSaved = useDrafts((drafts) => drafts.isSaved);
  /** @type {RefObject<EditorHandle | null>} */
  const editor = useRef(null);
  const trial = useTrial(lab);
  const lights = useLights(lab);

  const hooksFile = useFile(HOOKS_FILE);
  /** @type {ReturnType<typeof useState<ReturnType<typeof openDraft>>>} */
  const [heldBack, setHeldBack] = useState();
  useLayoutEffect(() => {
    const { settings, editing = 'custom' } = lab.useState.getState();
    if (typeof hooksFile === 'string') setHeldBack(openDraft(hooksFile, { ...settings, hook: editing }));
  }, [hooksFile, lab]);

  // The button that opened the editor has gone, so the focus moves here. An address that opens it moves no focus.
  useEffect(() => {
    if (lab.useState.getState().editing !== 'custom') editor.current?.focus();
  }, [lab]);

  function replaceDraft() {
    if (heldBack) editor.current?.replace(heldBack.draft);
    editor.current?.focus();
    setHeldBack(undefined);
  }
  function run() {
    setHeldBack(undefined);
    trial.run(source);
  }

  const isChosen = settings.hook === 'custom' && ownHook !== undefined;
  const isUnchanged = isChosen && ownHook.source === source;
  useEffect(() => {
    lab.useState.setState({ showsIdleDraft: active && !isUnchanged });
    return () => lab.useState.setState({ showsIdleDraft: false });
  }, [lab, active, isUnchanged]);
  /** @type {Problem | undefined} */
  const inPage = ownFault && { heading: ownFault.isFatal ? 'crashed' : 'threw', fault: ownFault.fault };
  const problem = trial.isRunning || trial.problem?.heading === 'refused' ? trial.problem : (inPage ?? trial.problem);
  const state = isUnchanged ? t.running : t.changed;

  return html`<div className="own-hook" data-hook="custom">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    ${
      heldBack &&
      html`<p className="notice" role="status">
        ${t.kept} <button type="button" onClick=${replaceDraft}>${t.replaceWith(hooks[heldBack.hook])}</button>
      </p>`
    }
    <${Editor}
      ref=${editor}
      value=${source}
      lights=${isUnchanged ? lights : undefined}
      onSubmit=${run}
      onChange=${(/** @type {string} */ edited) => saveDraft('own', edited)}
    />
    ${
      problem &&
      html`<div className="obstacle" role="alert">
        <b>${t.problems[problem.heading]}</b>
        <${Happened} fault=${problem.fault} onLine=${(/** @type {number} */ line) => editor.current?.showLine(line)} />
      </div>`
    }
    ${!isSaved && html`<p className="notice" role="status">${notSaved}</p>`}
    <div className="row">
      <button type="button" className="primary" aria-describedby="own-hook-rights" onClick=${run}>${t.run}</button>
      ${!isChosen && html`<button type="button" onClick=${() => lab.useState.setState({ editing: undefined })}>${t.close}</button>`}
      <span role="status">${trial.isRunning ? t.trying : isChosen && !ownFault?.isFatal && state}</span>
      <${Link} to=${{ view: 'checker' }} onClickCapture=${() => updateDrafts(() => ({ sheet: 'own' }))}>${t.check}<//>
    </div>
    <small id="own-hook-rights">${t.rights}</small>
  </div>`;
}
