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
  const renders = { watchers: 0 };
  /**
   * It stands for the component, so that the registry can tell it from one that replaces it.
   * @type {ToolComponent & { isMounted: boolean }}
   */
  const component = { isMounted: true, renders };
  /** While a call watches, the renders that have started in this task and haven't been committed. */
  let attempts = 0;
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
      if (!renders.watchers) return;
      attempts++;
      queueMicrotask(() => (attempts = 0));
    },
    /**
     * @param {(value: Value, component: ToolComponent) => Handle<Value>} add
     * @param {Value} value
     */
    commit(add, value) {
      attempts = 0;
      renders.hasCrashed = false;
      // A new `add` means a new registry.
      if (add !== addedWith) release();
      addedWith = add;
      if (handle) handle.update(value);
      else handle = add(value, component);
    },
    // Only an insertion effect is cleaned up within the commit that unmounts, and not when Suspense hides.
    trackCrash: () => () => {
      // React tries a render that has thrown once more. One that it drops because nothing changed, it tries only once.
      renders.hasCrashed = attempts > 1;
    },
    trackShowing() {
      isShown = true;
      return () => {
        isShown = false;
        attempts = 0;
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
