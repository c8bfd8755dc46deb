/** @import { ReactNode } from 'react' */
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { html } from '../../ui/html.js';

/**
 * Colours JavaScript with the classes that the editor uses, and returns what to render for each line.
 * @param {{ text: string }[]} lines
 */
export function highlight(lines) {
  const code = lines.map(({ text }) => text).join('\n');
  /** @type {ReactNode[][]} */
  const coloured = [[]];
  let key = 0;
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, classes) => coloured.at(-1)?.push(html`<span key=${key++} className=${classes || undefined}>${text}</span>`),
    () => coloured.push([]),
  );
  return coloured;
}
