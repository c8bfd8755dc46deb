'use client';
/** @import { ComponentProps, RefObject, SyntheticEvent } from 'react' */
import { useLayoutEffect, useRef } from 'react';
import { html } from './html.js';
import { STYLES } from './styles.js';

/**
 * A native modal dialog, open while it is mounted. It first focuses the element marked `data-autofocus`, if any.
 * @param {ComponentProps<'dialog'> & { onDismiss: () => void }} props
 */
export function Modal({ onDismiss, children, ...attributes }) {
  /** @type {RefObject<HTMLDialogElement | null>} */
  const ref = useRef(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    /** @type {HTMLElement | null | undefined} */
    const firstFocus = dialog?.querySelector('[data-autofocus]');
    firstFocus?.focus();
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

  return html`
    <dialog ref=${ref} className="webmcp webmcp-dialog" onClose=${onClose} ...${attributes}>${STYLES}${children}</dialog>
  `;
}
