/** @import { Counts, Log } from '../meter/log.js' */
/** @import { Lab } from '../lab/lab.js' */
import { useEffect, useState } from 'react';
import { useLog } from '../lab/panels/parts.js';
import { text } from '../lab/text.js';
import { COUNTERS, NO_COUNTS } from '../meter/log.js';
import { html } from '../ui/html.js';
import { useText } from '../ui/language.js';

const REJECTIONS_LISTED = 20;

/** The counters as they stood before the latest action or call. @param {Log} log */
function useCountsBefore(log) {
  const [before, setBefore] = useState(/** @type {{ log: Log, counts: Counts } | null} */ (null));
  useEffect(
    () =>
      log.subscribe(({ type, counts }) => {
        if (type === 'action' || type === 'call') setBefore({ log, counts });
      }),
    [log],
  );
  return before?.log === log ? before.counts : NO_COUNTS;
}

/** @param {{ lab: Lab }} props */
export function Counters({ lab }) {
  const t = useText(text);
  const log = lab.useState((state) => state.log);
  const counts = useLog(log, () => log.counts);
  const before = useCountsBefore(log);

  return html`<section className="counters" aria-label=${t.countersTitle}>
    ${COUNTERS.map((name) => {
      const rise = counts[name] - before[name];
      return html`<div key=${name} className=${name === 'rejections' && counts[name] > 0 ? 'alarm' : undefined}>
        <span className="long">${t.counters[name]}</span>
        <span className="short">${t.shortCounters[name]}</span>
        <b data-counter=${name}>${counts[name]}</b>
        ${before !== NO_COUNTS && rise > 0 && html`<span key=${counts[name]} className="rise" aria-hidden="true">+${rise}</span>`}
      </div>`;
    })}
  </section>`;
}

/** @param {{ lab: Lab }} props */
export function Rejections({ lab }) {
  const t = useText(text);
  const log = lab.useState((state) => state.log);
  if (useLog(log, () => log.counts.rejections) === 0) return null;

  const latest = log.events.filter((event) => event.type === 'unhandled').slice(-REJECTIONS_LISTED);
  return html`<section className="card rejections" aria-labelledby="rejections-title">
    <header><h2 id="rejections-title">${t.rejectionsTitle}</h2></header>
    <ul>
      ${latest.map(({ index, tool, reason }) => html`<li key=${index}>${tool && html`<code>${tool}</code>`} ${reason}</li>`)}
    </ul>
  </section>`;
}
