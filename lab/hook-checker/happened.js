/** @import { Fault } from './protocol.js' */
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { withCode } from '../../common/ui/parts.js';
import { text } from './text.js';

/**
 * A fault in words, with a button that goes to its line.
 * @param {{ fault: Fault, onLine(line: number): void }} props
 */
export function Happened({ fault: { kind, count = 0, detail, line }, onLine }) {
  const t = useText(text);
  const sentence = t.faults[kind];
  return html`<div className="happened">
    <p>${withCode(typeof sentence === 'string' ? sentence : sentence(count))}</p>
    ${detail && html`<code>${detail}</code>`}
    ${line && html`<button type="button" onClick=${() => onLine(line)}>${t.goToLine(line)}</button>`}
  </div>`;
}
