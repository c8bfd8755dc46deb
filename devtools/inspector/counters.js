/** @import { Counts } from '../meter/types.ts' */
/** @import { Log } from '../meter/log.js' */
import { memo, useEffect, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { COUNTERS, NO_COUNTS } from '../meter/log.js';
import { text } from './text.js';
import { useLog } from './use-log.js';

const REJECTIONS_LISTED = 20;

/**
 * @param {keyof Counts} name
 * @param {typeof text.en} t
 * @param {string} [component]
 */
export const nameCounter = (name, t, component) =>
  name === 'commits' && component ? t.commitsOf(component) : t.counters[name];

/**
 * The counters as they stood before the latest action or call.
 * @param {Log} log
 */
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

/**
 * @param {object} props
 * @param {Log} props.log
 * @param {string} [props.component] The component whose commits are logged. Without one, commits aren't shown.
 */
export function Counters({ log, component }) {
  const t = useText(text);
  const counts = useLog(log, () => log.counts);
  const before = useCountsBefore(log);
  const shown = COUNTERS.filter((name) => component || name !== 'commits');

  return html`<section className="counters" aria-label=${t.countersTitle}>
    ${shown.map((name) => {
      const rise = before === NO_COUNTS ? 0 : counts[name] - before[name];
      return html`<${Counter} key=${name} name=${name} count=${counts[name]} rise=${rise} component=${component} />`;
    })}
  </section>`;
}

/** An event moves one counter, so the others needn't render. */
const Counter = memo(
  /** @param {{ name: keyof Counts, count: number, rise: number, component?: string }} props */
  function Counter({ name, count, rise, component }) {
    const t = useText(text);
    return html`<div className=${name === 'rejections' && count > 0 ? 'alarm' : undefined}>
      <span className="long">${nameCounter(name, t, component)}</span>
      <span className="short">${t.shortCounters[name]}</span>
      <b data-counter=${name}>${count}</b>
      ${rise > 0 && html`<span key=${count} className="rise" aria-hidden="true">+${rise}</span>`}
    </div>`;
  },
);

/** @param {{ log: Log }} props */
export function Rejections({ log }) {
  const t = useText(text);
  if (useLog(log, () => log.counts.rejections) === 0) return null;

  const latest = log.events.filter((event) => event.type === 'unhandled').slice(-REJECTIONS_LISTED);
  return html`<section className="card rejections" aria-labelledby="rejections-title">
    <header><h2 id="rejections-title">${t.rejectionsTitle}</h2></header>
    <ul>
      ${latest.map(({ index, tool, reason }) => html`<li key=${index}>${tool && html`<code>${tool}</code>`} ${reason}</li>`)}
    </ul>
  </section>`;
}
