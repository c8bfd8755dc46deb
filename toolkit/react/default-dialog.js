'use client';
/** @import { Prompts } from '../core/types.ts' */
import { createElement, useCallback, useEffect, useState, useSyncExternalStore } from 'react';

const loadDialog = () => import('../dialogs/confirm/dialog.js');

/**
 * Shows the prompts of an app that shows none itself. The dialog is downloaded once a mutation could be called.
 * @param {{ gate: Prompts }} props
 */
export function DefaultDialog({ gate }) {
  // The gate tells the providers' dialogs apart by this function.
  const [load] = useState(() => () => loadDialog());
  /** @type {ReturnType<typeof useState<Awaited<ReturnType<typeof loadDialog>>>>} */
  const [loaded, setLoaded] = useState();
  const subscribe = useCallback((/** @type {() => void} */ listener) => gate.addDialog(load, listener), [gate, load]);
  const isNeeded = useSyncExternalStore(
    subscribe,
    () => gate.getQueue().length > 0 && gate.getDialogLoader() === load,
    () => false,
  );
  useEffect(() => {
    // This can fail only if the app's own dialog has left during a prompt, which then expires.
    if (isNeeded) loadDialog().then(setLoaded, console.error);
  }, [isNeeded]);
  return isNeeded && loaded ? createElement(loaded.GateDialog, { gate }) : null;
}
