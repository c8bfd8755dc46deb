'use client';
/** @import { Handle, ToolComponent } from '../core/types.ts' */
import { useEffect, useInsertionEffect, useLayoutEffect, useReducer } from 'react';

/**
 * All that the hook keeps for one component. It is made once, because the hook runs for every tool in every render.
 * @template Value
 * @param {boolean} [staysWhileHidden]
 */
function createSlot(staysWhileHidden) {
  /** @type {NonNullable<ToolComponent['renders']>} */
  const renders = {};
  /**
   * It stands for the component, so that the registry can tell it from one that replaces it.
   * @type {ToolComponent & { isMounted: boolean }}
   */
  const component = { isMounted: true, renders };
  /** @type {Handle<Value> | undefined} */
  let handle;
  /** @type {unknown} */
  let addedWith;
  let isShown = false;

  function release() {
    handle?.();
    handle = undefined;
  }

  return {
    /** @param {() => void} refresh */
    startRender(refresh) {
      component.refresh = refresh;
      renders.watcher?.onStart();
    },
    /**
     * @param {(value: Value, component: ToolComponent) => Handle<Value>} add
     * @param {Value} value
     */
    commit(add, value) {
      renders.watcher?.onCommit();
      // A new `add` means a new registry.
      if (add !== addedWith) release();
      addedWith = add;
      if (handle) handle.update(value);
      else handle = add(value, component);
    },
    // Only an insertion effect is cleaned up within the commit that unmounts, and not when Suspense hides.
    trackCrash: () => () => renders.watcher?.onUnmount(),
    trackShowing() {
      isShown = true;
      return () => {
        isShown = false;
        renders.watcher?.onHide();
        if (!staysWhileHidden) release();
      };
    },
    // Suspense cleans up only layout effects when it hides a component, so a passive effect tells hiding from unmounting.
    trackMount() {
      component.isMounted = true;
      return () => {
        component.isMounted = false;
        // A hot reload runs this clean-up too, after the layout effects have run again.
        if (!isShown) release();
      };
    },
  };
}

/** @type {(slot: ReturnType<typeof createSlot<any>>) => typeof slot} */
const keep = (slot) => slot;

/**
 * Keeps the last committed render's value in the registry while the component is mounted and shown.
 * It uses layout effects because they run within the commit, so a call can never reach an earlier render's value.
 * @template Value
 * @param {(value: Value, component: ToolComponent) => Handle<Value>} add
 * @param {Value} value
 * @param {boolean} [staysWhileHidden] True keeps the value while Suspense hides the component.
 */
export function useHandle(add, value, staysWhileHidden) {
  // The reducer changes nothing, so `refresh` renders this component alone.
  const [slot, refresh] = useReducer(keep, staysWhileHidden, createSlot);
  // Nothing that React shows depends on this. It lets a call notice a render that crashed before its commit.
  slot.startRender(refresh);
  useInsertionEffect(slot.trackCrash, []);
  useLayoutEffect(() => slot.commit(add, value));
  useLayoutEffect(slot.trackShowing, []);
  useEffect(slot.trackMount, []);
}
