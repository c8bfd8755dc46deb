'use client';
/** @import { RefObject } from 'react' */
/** @import { ConnectText } from './text.js' */
import { useRef, useState } from 'react';
import { html } from '../confirm/html.js';

/**
 * Code with a Copy button. Give it the code as its `key`, so that "Copied" is cleared when the code changes.
 * @param {{ code: string, text: ConnectText }} props
 */
export function Snippet({ code, text }) {
  /** @type {ReturnType<typeof useState<'copied' | 'copyFailed'>>} */
  const [outcome, setOutcome] = useState();
  /** @type {RefObject<HTMLElement | null>} */
  const block = useRef(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      setOutcome('copied');
    } catch {
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome('copyFailed');
    }
  }

  return html`
    <div className="webmcp-snippet">
      <pre ref=${block} className="webmcp-code" tabIndex="0">${code}</pre>
      <button type="button" className="webmcp-button" onClick=${copy}>${text.copy}</button>
      <output className="webmcp-note">${outcome && text[outcome]}</output>
    </div>
  `;
}
