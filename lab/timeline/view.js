/** @import { Log } from '../../meter/log.js' */
/** @import { Settings } from '../settings.js' */
/** @import { Recording } from '../../meter/run-format.js' */
/** @import { ViewProps } from '../views.js' */
import { useEffect, useMemo, useState } from 'react';
import { buildTimeline } from '../../inspector/timeline/model.js';
import { text } from '../../inspector/timeline/text.js';
import { Timeline } from '../../inspector/timeline/timeline.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { ShareBar } from '../share/share-bar.js';

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const { log, run, settings } = lab.useState();
  const [recording, setRecording] = useState(/** @type {Recording | null} */ (null));
  const recorded = useMemo(() => recording && buildTimeline(recording), [recording]);

  return html`<section className="card timeline-view" aria-labelledby="timeline-title">
    <header>
      <h2 id="timeline-title">${recording ? t.recording(recording.title) : t.title}</h2>
      ${recording && html`<button type="button" onClick=${() => setRecording(null)}>${t.backToLive}</button>`}
      <${ShareBar} lab=${lab} onRecording=${setRecording} />
    </header>
    ${
      recorded
        ? html`<${Timeline} model=${recorded} />`
        : active && html`<${LiveTimeline} key=${run} log=${log} settings=${settings} />`
    }
  </section>`;
}

/** Long enough for one click's burst of events to be drawn at once. */
const REDRAW_MS = 80;

/** @param {{ log: Log, settings: Settings }} props */
function LiveTimeline({ log, settings }) {
  const [model, setModel] = useState(() => buildTimeline(log));
  useEffect(() => {
    let timer = 0;
    function redrawSoon() {
      timer ||= window.setTimeout(() => {
        timer = 0;
        setModel(buildTimeline(log));
      }, REDRAW_MS);
    }
    redrawSoon();
    const unsubscribe = log.subscribe(redrawSoon);
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [log]);
  return html`<${Timeline} model=${model} settings=${settings} />`;
}
