/** @import { Mark } from '../types.ts' */
/** @import { TimelineModel } from './model.js' */
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { html } from '../../../common/ui/html.js';
import { useText } from '../../../common/ui/language.js';
import { text } from './text.js';

// Each event gets a column. A time axis wouldn't work, because most related events happen within one millisecond.
const COLUMN = 18;
const LANE = 22;

/**
 * A shape for each kind of event, so that colour is never the only signal.
 * @type {Record<string, string>}
 */
const GLYPHS = {
  action: 'M-6-4h12l-6 9z',
  commit: 'M-5-5h10v10h-10z',
  toolchange: 'M0-6l5 6-5 6-5-6z',
  register: 'M-4-7l9 7-9 7z',
  abort: 'M-2-7h4v14h-4z',
  rejection: 'M-5-5l10 10m0-10l-10 10',
  unhandled: 'M0-8l8 14h-16z',
  call: 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  cancel: 'M-6 0h12',
  result: 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  fault: 'M-7-3l4-4 3 3 3-3 4 4-3 3 3 3-4 4-3-3-3 3-4-4 3-3z',
  failure: 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0m4-3l6 6m0-6l-6 6',
};

/** @param {Mark} mark */
const isFailure = ({ event }) => event.type === 'result' && event.outcome !== 'ok';

const xOf = (/** @type {number} */ column) => (column + 0.5) * COLUMN;
const yOf = (/** @type {Mark} */ mark) => (mark.lane + 0.5) * LANE;

export function Legend() {
  const t = useText(text);
  return html`<ul className="legend">
    ${Object.entries(t.legend).map(
      ([type, name]) => html`<li key=${type}>
        <svg viewBox="-9 -9 18 18" aria-hidden="true"><path className=${type} d=${GLYPHS[type]} /></svg>${name}
      </li>`,
    )}
  </ul>`;
}

/**
 * Draws only the columns in view, so that a long log costs no more than a short one.
 * @param {{ model: TimelineModel, picked: Mark, onPick(column: number): void }} props
 */
export function Picture({ model: { lanes, columns, marksBetween, spansBetween }, picked, onPick }) {
  const t = useText(text);
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const [left, setLeft] = useState(0);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || width === 0) return;
    const x = xOf(picked.column);
    element.scrollLeft = Math.min(Math.max(element.scrollLeft, x + 2 * COLUMN - width), x - 2 * COLUMN);
    setLeft(element.scrollLeft);
  }, [picked.column, width]);

  /** @param {import('react').KeyboardEvent} event */
  function onKeyDown(event) {
    const { column } = picked;
    const target = { ArrowLeft: column - 1, ArrowRight: column + 1, Home: 0, End: columns - 1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    onPick(target);
  }
  /** @param {import('react').MouseEvent} event */
  const onClick = ({ clientX, currentTarget }) =>
    onPick(Math.floor((clientX - currentTarget.getBoundingClientRect().left + left) / COLUMN));

  const [first, last] = [Math.floor(left / COLUMN), Math.ceil((left + width) / COLUMN)];
  const height = lanes.length * LANE;

  return html`<div className="picture" style=${{ '--lane': `${LANE}px` }}>
    <ul className="lanes" aria-hidden="true">
      ${lanes.map((lane, index) =>
        'tool' in lane
          ? html`<li key=${index} title=${lane.tool}><code>${lane.tool}</code></li>`
          : html`<li key=${index} className="muted">${t.lanes[lane.shared]}</li>`,
      )}
    </ul>
    <div
      className="scroller"
      ref=${scroller}
      tabIndex="0"
      role="group"
      aria-label=${t.picture}
      onKeyDown=${onKeyDown}
      onScroll=${() => setLeft(scroller.current?.scrollLeft ?? 0)}
    >
      <div style=${{ width: Math.max(width, (columns + 1) * COLUMN) }}>
        <svg width=${width} height=${height} viewBox="${left} 0 ${width} ${height}" aria-hidden="true" onClick=${onClick}>
          <rect className="picked" x=${picked.column * COLUMN} width=${COLUMN} height=${height} rx="4" />
          ${spansBetween(first, last).map(
            (span) => html`<path
                key=${span.column}
                className=${span.event.type === 'call' ? 'running' : 'life'}
                d="M${xOf(span.column)} ${yOf(span)}H${xOf(span.end?.column ?? columns)}"
              />`,
          )}
          ${
            picked.cause &&
            html`<path
              className="cause"
              d="M${xOf(picked.cause.column)} ${yOf(picked.cause)}H${xOf(picked.column)}V${yOf(picked)}"
            />`
          }
          ${marksBetween(first, last).map(
            (mark) => html`<path
              key=${mark.column}
              className=${isFailure(mark) ? 'result failure' : mark.event.type}
              data-column=${mark.column}
              d=${GLYPHS[isFailure(mark) ? 'failure' : mark.event.type]}
              transform="translate(${xOf(mark.column)} ${yOf(mark)})"
            />`,
          )}
        </svg>
      </div>
    </div>
  </div>`;
}
