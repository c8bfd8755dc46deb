/** @import { Log } from '../../meter/log.js' */
/** @import { Settings } from '../settings.js' */
/** @import { Recording } from '../share/run-format.js' */
/** @import { ViewProps } from '../views.js' */
import { useEffect, useState } from 'react';
import { html } from '../../trip/html.js';
import { useText } from '../../trip/language.js';
import { ShareBar } from '../share/share-bar.js';
import { text } from './text.js';
import { Timeline } from './timeline.js';

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const { log, run, settings } = lab.useState();
  const [recording, setRecording] = useState(/** @type {Recording | null} */ (null));

  return html`<section className="card timeline-view" aria-labelledby="timeline-title">
    <header>
      <h2 id="timeline-title">${recording ? t.recording(recording.title) : t.title}</h2>
      ${recording && html`<button type="button" onClick=${() => setRecording(null)}>${t.backToLive}</button>`}
      <${ShareBar} lab=${lab} onRecording=${setRecording} />
    </header>
    ${
      recording
        ? html`<${Timeline} events=${recording.events} total=${recording.total} />`
        : active && html`<${LiveTimeline} key=${run} log=${log} settings=${settings} />`
    }
  </section>`;
}

/** Redraws once a frame at most, however fast events come. @param {{ log: Log, settings: Settings }} props */
function LiveTimeline({ log, settings }) {
  const [shown, setShown] = useState({ events: [...log.events], total: log.total });
  useEffect(() => {
    let frame = 0;
    function redrawSoon() {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        setShown({ events: [...log.events], total: log.total });
      });
    }
    redrawSoon();
    const unsubscribe = log.subscribe(redrawSoon);
    return () => {
      cancelAnimationFrame(frame);
      unsubscribe();
    };
  }, [log]);
  return html`<${Timeline} ...${shown} settings=${settings} />`;
}
