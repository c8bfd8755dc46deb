'use client';
/** @import { ComponentProps, SyntheticEvent } from 'react' */
import { useLayoutEffect, useRef } from 'react';
import { html } from './html.js';
import { STYLES } from './styles.js';

/**
 * A native modal dialog, open while it is mounted. It first focuses the element marked `data-autofocus`, if any.
 * @param {ComponentProps<'dialog'> & { onDismiss: () => void }} props
 */
export function Modal({ onDismiss, children, ...attributes }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    /** @type {HTMLElement | null | undefined} */ (dialog?.querySelector('[data-autofocus]'))?.focus();
    return () => dialog?.close();
  }, []);

  /** StrictMode's trial unmount also sends a `close`, which finds the dialog open again. @param {SyntheticEvent} event */
  function onClose(event) {
    event.stopPropagation();
    if (!ref.current?.open) onDismiss();
  }

  return html`
    <dialog ref=${ref} className="webmcp webmcp-dialog" onClose=${onClose} ...${attributes}>${STYLES}${children}</dialog>
  `;
}
