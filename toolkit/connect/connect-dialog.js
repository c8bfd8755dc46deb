'use client';
/** @import { ReactNode } from 'react' */
/** @import { UseRelaySessionResult } from '../react/types.ts' */
/** @import { ConnectText } from './text.js' */
import { useId, useSyncExternalStore } from 'react';
import { html } from '../confirm/html.js';
import { Modal } from '../confirm/modal.js';
import { ConnectPanel } from './panel.js';
import { ENGLISH } from './text.js';

const subscribeToNothing = () => () => {};

/**
 * Shows how to start the relay and what to give each MCP client, and can end the pairing.
 * @param {object} props
 * @param {UseRelaySessionResult} props.session
 * @param {boolean} props.open
 * @param {() => void} props.onClose
 * @param {string} [props.name] What the client calls this page. `webmcp` by default.
 * @param {Partial<ConnectText>} [props.text]
 * @returns {ReactNode}
 */
export function ConnectDialog({ session, open, onClose, name = 'webmcp', text: given }) {
  const id = useId();
  // The commands depend on the page's address, which a server doesn't know.
  const isInBrowser = useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
  if (!open || !isInBrowser) return null;
  const text = { ...ENGLISH, ...given };
  return html`
    <${Modal} aria-labelledby=${id} onDismiss=${onClose}>
      <div className="webmcp-row">
        <h2 id=${id}>${text.connectTitle}</h2>
        <button type="button" className="webmcp-button" onClick=${onClose}>${text.close}</button>
      </div>
      <${ConnectPanel} session=${session} name=${name} text=${text} />
    <//>
  `;
}
