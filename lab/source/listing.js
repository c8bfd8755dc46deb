/** @import { ReactNode } from 'react' */

import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { useMemo } from 'react';
import { html } from '../../common/ui/html.js';
import { Stylesheet } from '../../common/ui/parts.js';

/**
 * A line that `isOff` is struck out. `light` says what the line has just done. A new `id` makes it flash again.
 * @typedef {{ text: string, isMarked?: boolean, isOff?: boolean, light?: { id: number, kind: string, label: string } }} ListedLine
 */

/**
 * Numbered and coloured lines of code.
 * @param {{ lines: ListedLine[] } & import('react').ComponentProps<'pre'>} props
 */
export function Listing({ lines, ...rest }) {
  const code = lines.map(({ text }) => text).join('\n');
  // The lit lines change with every event, but the code rarely does, so it is parsed only when it changes.
  const coloured = useMemo(() => highlight(code), [code]);
  return html`<pre className="listing" lang="en" tabIndex="0" ...${rest}>
    <${Stylesheet} url=${new URL('./source.css', import.meta.url)} />
    ${lines.map(
      ({ isMarked, isOff, light }, index) => html`<${isMarked ? 'mark' : 'span'}
        key="${index} ${light?.id}"
        data-line=${index + 1}
        data-off=${isOff || undefined}
        data-lit=${light?.kind}
        data-label=${light?.label}
      >${coloured[index]}<//>`,
    )}
  </pre>`;
}

/**
 * Colours JavaScript with the classes that the editor uses, and returns what to render for each line.
 * @param {string} code
 */
function highlight(code) {
  /** @type {ReactNode[][]} */
  const coloured = [[]];
  let key = 0;
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, classes) =>
      coloured.at(-1)?.push(classes ? html`<span key=${key++} className=${classes}>${text}</span>` : text),
    () => coloured.push([]),
  );
  return coloured.map((tokens) => html`<code>${tokens}<span className="line-end">${'\n'}</span></code>`);
}
