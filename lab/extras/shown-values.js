import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf } from '../../common/ui/parts.js';
import { text } from './text.js';

/**
 * What an extra part of the app showed at the end of a run.
 * @param {{ shown: Record<string, string> }} props
 */
export function ShownValues({ shown }) {
  const t = useText(text);
  const names = keysOf(t.shown).filter((name) => name in shown);
  if (names.length === 0) return null;
  return html`<dl className="versus">
    ${names.map((name) => html`<div key=${name}><dt>${t.shown[name]}</dt><dd>${shown[name]}</dd></div>`)}
  </dl>`;
}
