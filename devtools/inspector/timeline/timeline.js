/** @import { AppParts } from '../types.ts' */
/** @import { TimelineModel } from './model.js' */
import { useState } from 'react';
import { html } from '../../../common/ui/html.js';
import { useText } from '../../../common/ui/language.js';
import { Details, useMarkName } from './details.js';
import { Legend, Picture } from './picture.js';
import { text } from './text.js';

/**
 * Any meter's log as a picture. It follows the newest event until one is picked. It needs `timeline.css`.
 * @param {{ model: TimelineModel, app?: AppParts }} props
 */
export function Timeline({ model, app = {} }) {
  const t = useText(text);
  const nameOf = useMarkName(app);
  const [chosen, setChosen] = useState(Number.POSITIVE_INFINITY);

  const last = model.columns - 1;
  const picked = model.markAt(Math.min(chosen, last));
  if (!picked) return html`<p className="muted">${t.empty}</p>`;

  /** @param {number} column */
  const pick = (column) => setChosen(column >= last ? Number.POSITIVE_INFINITY : Math.max(0, column));
  const position = t.position(picked.column + 1, last + 1);

  return html`<div className="timeline">
    <${Picture} model=${model} picked=${picked} onPick=${pick} />
    <div className="scrubber row">
      <button type="button" aria-label=${t.previous} onClick=${() => pick(picked.column - 1)}>←</button>
      <button type="button" aria-label=${t.next} onClick=${() => pick(picked.column + 1)}>→</button>
      <input
        type="range"
        aria-label=${t.event}
        aria-valuetext="${position}: ${nameOf(picked)}"
        max=${last}
        value=${picked.column}
        onChange=${(/** @type {{ target: HTMLInputElement }} */ event) => pick(event.target.valueAsNumber)}
      />
      <span className="muted">${position}</span>
      <${Legend} />
    </div>
    ${model.eventsInAll > model.eventsKept && html`<p className="notice">${t.capped(model.eventsKept, model.eventsInAll)}</p>`}
    <${Details} mark=${picked} app=${app} onPick=${pick} />
  </div>`;
}
