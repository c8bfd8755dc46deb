// The lint rules read whatever is pasted, whether or not it can be run.
/** @import { Light } from '../editor/editor.js' */

import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { withCode } from '../../common/ui/parts.js';
import { lintSource } from '../../devtools/lint/lint-source.js';
import { SOURCE_LIMIT } from './compile.js';
import { codeIn } from './outline.js';
import { text } from './text.js';

/** @typedef {{ findings: ReturnType<typeof lintSource>['findings'], isRead: boolean }} Linted */

/**
 * @param {string} source
 * @returns {Linted | undefined} Nothing for an empty source.
 */
export function lint(source) {
  if (!source.trim()) return undefined;
  if (source.length > SOURCE_LIMIT) return { findings: [], isRead: false };
  const { findings, error } = lintSource(codeIn(source));
  return { findings, isRead: !error };
}

/**
 * Marks each line that has findings with their rules' names.
 * @param {Linted | undefined} linted
 * @returns {Light[]}
 */
export const marksOf = (linted) =>
  [...Map.groupBy(linted?.findings ?? [], ({ line }) => line)].map(([line, findings]) => ({
    line,
    kind: 'lint',
    label: [...new Set(findings.map(({ rule }) => rule))].join(', '),
  }));

/** @param {{ linted: Linted, onLine(line: number): void }} props */
export function Findings({ linted: { findings, isRead }, onLine }) {
  const t = useText(text).lint;
  const { language } = useLanguage();
  if (findings.length === 0) return html`<p className="muted">${isRead ? t.nothing : t.unread}</p>`;

  return html`<section className="findings" aria-labelledby="findings-title">
    <h4 id="findings-title">${t.found(findings.length)}</h4>
    <ul>
      ${findings.map(
        (finding, index) => html`<li key=${index} data-lint=${finding.rule} data-line=${finding.line}>
          <button type="button" onClick=${() => onLine(finding.line)}>${t.line(finding.line)}</button>
          <a href=${finding.link} target="_blank">${finding.rule}</a>
          <p>${withCode(finding.text[language])}</p>
        </li>`,
      )}
    </ul>
  </section>`;
}
