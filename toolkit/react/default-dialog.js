'use client';
/** @import { Prompts } from '../core/types.ts' */
import { createElement, useCallback, useEffect, useState, useSyncExternalStore } from 'react';

/**
 * Shows the prompts of an app that shows none itself. The dialog is downloaded for the first one.
 * @param {{ gate: Prompts }} props
 */
export function DefaultDialog({ gate }) {
  const [id] = useState({});
  /** @type {ReturnType<typeof useState<typeof import('../dialogs/confirm/dialog.js')>>} */
  const [loaded, setLoaded] = useState();
  const subscribe = useCallback((/** @type {() => void} */ listener) => gate.addDialog(id, listener), [gate, id]);
  const isNeeded = useSyncExternalStore(
    subscribe,
    () => gate.needsDialog(id),
    () => false,
  );
  useEffect(() => {
    if (isNeeded) import('../dialogs/confirm/dialog.js').then(setLoaded, gate.failAll);
  }, [gate, isNeeded]);
  return isNeeded && loaded ? createElement(loaded.GateDialog, { gate }) : null;
}
