/** @import { Log } from '../../meter/log.js' */
/** @import { Recording } from '../../meter/types.ts' */
/** @import { ViewProps } from '../lab.js' */
/** @import { Settings } from '../settings.js' */
import { useMemo, useState } from 'react';
import { buildTimeline } from '../../inspector/timeline/model.js';
import { useLiveTimeline } from '../../inspector/timeline/use-live-timeline.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { Stylesheet } from '../../ui/parts.js';
import { agreesWithCart } from '../cart-view.js';
import { ShareBar } from '../share/share-bar.js';
import { CartTimeline } from './cart-timeline.js';
import { text } from './text.js';

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const { log, runNumber, settings } = lab.useState();
  const [recording, setRecording] = useState(/** @type {Recording | null} */ (null));
  const recorded = useMemo(
    () => recording && buildTimeline(recording, { strict: recording.strict, agrees: agreesWithCart }),
    [recording],
  );

  return html`<section className="card timeline-view" aria-labelledby="timeline-title">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <header>
      <h2 id="timeline-title">${recording ? t.recording(recording.title) : t.title}</h2>
      ${recording && html`<button type="button" onClick=${() => setRecording(null)}>${t.backToLive}</button>`}
      <${ShareBar} lab=${lab} onRecording=${setRecording} />
    </header>
    ${
      recorded
        ? html`<${CartTimeline} model=${recorded} />`
        : active && html`<${LiveTimeline} key=${runNumber} log=${log} settings=${settings} />`
    }
  </section>`;
}

/** @param {{ log: Log, settings: Settings }} props */
function LiveTimeline({ log, settings }) {
  const model = useLiveTimeline(log, { strict: settings.strict, agrees: agreesWithCart });
  return html`<${CartTimeline} model=${model} settings=${settings} />`;
}
