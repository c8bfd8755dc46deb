'use client';
/** @import { ConnectText } from './text.js' */
import { useRef, useState } from 'react';
import { html } from './html.js';

/** Code with a Copy button. Key it by its code, so that "Copied" never stands beside other text. @param {{ code: string, text: ConnectText }} props */
export function Snippet({ code, text }) {
  const [outcome, setOutcome] = useState(/** @type {'copied' | 'copyFailed' | null} */ (null));
  const block = useRef(/** @type {HTMLElement | null} */ (null));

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
