'use client';
/** @import { ComponentProps, ReactNode, RefObject, SyntheticEvent } from 'react' */
/** @import { UseRelaySessionResult } from '../../react/types.ts' */
/** @import { ConnectText } from './text.js' */
import { useId, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { html } from '../../../common/ui/html.js';
import { adoptStyles } from '../confirm/styles.js';
import { ConnectPanel } from './panel.js';
import { ENGLISH } from './text.js';

const subscribeToNothing = () => () => {};

/**
 * A native modal dialog, open while it is mounted.
 * @param {ComponentProps<'dialog'> & { onDismiss: () => void }} props
 */
function Modal({ onDismiss, ...attributes }) {
  /** @type {RefObject<HTMLDialogElement | null>} */
  const ref = useRef(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    adoptStyles(dialog);
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  /**
   * StrictMode closes and reopens the dialog, which also fires `close`. That event is ignored: the dialog is open.
   * @param {SyntheticEvent} event
   */
  function onClose(event) {
    event.stopPropagation();
    if (!ref.current?.open) onDismiss();
  }

  return html`<dialog ref=${ref} className="webmcp webmcp-dialog" onClose=${onClose} ...${attributes} />`;
}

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
