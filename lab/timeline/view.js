/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { Recording } from '../../devtools/meter/types.ts' */
/** @import { Notice, ViewProps } from '../lab.js' */
/** @import { Settings } from '../settings.js' */
import { useCallback, useEffect, useMemo, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { buildTimeline } from '../../devtools/inspector/timeline/model.js';
import { useLiveTimeline } from '../../devtools/inspector/timeline/use-live-timeline.js';
import { ShownValues } from '../extras/shown-values.js';
import { LESSONS } from '../lessons/lessons.js';
import { useLessonRuns } from '../lessons/stored.js';
import { Link } from '../panels/link.js';
import { factsOf } from '../run.js';
import { runOf, settingsOf } from '../saved-run.js';
import { ShareBar } from '../share/share-bar.js';
import { nameSettings } from '../step-names.js';
import { text as labText } from '../text.js';
import { navigate, readParam, setSharedHash, useSearch } from '../url.js';
import { CartTimeline } from './cart-timeline.js';
import { text } from './text.js';

/**
 * Shows the run of the lesson that the URL names, or else a log that was opened, or else the live run.
 * @param {ViewProps} props
 */
export function View({ lab, active }) {
  const t = useText(text);
  const labWords = useText(labText);
  const { log, runNumber, settings, ownHook, openedLog: opened } = lab.useState();
  const number = useSearch((search) => Number(readParam(search, 'lesson')));
  const lesson = LESSONS[number - 1];
  const lessonRuns = useLessonRuns((runs) => runs[lesson?.id ?? '']) ?? [];
  const [chosen, setChosen] = useState(lessonRuns[0]);
  const lessonRun = lessonRuns.find((run) => run === chosen) ?? lessonRuns[0];
  const recording = lessonRun?.recording ?? opened;
  const savedSettings = lessonRun?.settings ?? (opened ? settingsOf(opened) : undefined);

  /** @type {Notice} */
  const title = useCallback(
    (language) => (lessonRun ? text[language].lessonRun(number) : text[language].recording(opened?.title ?? '')),
    [lessonRun, number, opened],
  );
  useEffect(() => {
    if (!active || !recording) return;
    /** @type {Notice} */
    const label = (language) => text[language].onTop(title(language));
    lab.useState.setState({ onScoreboard: { run: runOf(recording), label } });
    // When the lab goes back to the live run, the address must stop naming this one.
    const unsubscribe = lab.useState.subscribe(({ onScoreboard }, before) => {
      if (onScoreboard || !before.onScoreboard) return;
      setSharedHash('');
      navigate({ lesson: null }, 'replaceState');
    });
    return () => {
      unsubscribe();
      lab.useState.setState({ onScoreboard: undefined });
    };
  }, [lab, active, recording, title]);

  function backToLiveRun() {
    lab.showLiveRun();
    document.getElementById('timeline-title')?.focus();
  }

  const { language } = useLanguage();
  return html`<section className="card timeline-view" aria-labelledby="timeline-title" data-hook=${savedSettings?.hook}>
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <header>
      <h2 id="timeline-title" tabIndex="-1">${recording ? title(language) : t.title}</h2>
      ${
        lessonRuns.length > 1 &&
        lessonRuns.map(
          (
            run,
            index,
          ) => html`<button key=${index} type="button" aria-pressed=${run === lessonRun} onClick=${() => setChosen(run)}>
            ${index + 1}. ${nameSettings(run.settings, labWords)}
          </button>`,
        )
      }
      ${recording && html`<button type="button" onClick=${backToLiveRun}>${t.backToLive}</button>`}
      <${ShareBar}
        lab=${lab}
        recording=${recording}
        replayWith=${lesson?.play ? undefined : lessonRun?.settings}
        part=${lessonRun && { number: lessonRuns.indexOf(lessonRun) + 1, total: lessonRuns.length }}
      />
    </header>
    ${
      lesson &&
      !recording &&
      html`<p className="notice" role="alert">
        <span>${t.notHere(number)}</span> <${Link} to=${{ view: 'lessons' }}>${t.takeLesson(number)}<//>
      </p>`
    }
    ${lessonRun && html`<${ShownValues} shown=${lessonRun.shown} />`}
    ${
      recording
        ? html`<${RecordedTimeline} recording=${recording} settings=${savedSettings} />`
        : active && html`<${LiveTimeline} key=${runNumber} log=${log} settings=${settings} draft=${ownHook?.source} />`
    }
  </section>`;
}

/** @param {{ recording: Recording, settings?: Settings }} props */
function RecordedTimeline({ recording, settings }) {
  const model = useMemo(() => buildTimeline(recording, factsOf(recording)), [recording]);
  return html`<${CartTimeline} model=${model} settings=${settings} />`;
}

/** @param {{ log: Log, settings: Settings, draft?: string }} props */
function LiveTimeline({ log, settings, draft }) {
  const model = useLiveTimeline(log, factsOf(settings));
  return html`<${CartTimeline} model=${model} settings=${settings} own=${draft && { log, draft }} />`;
}
