'use client';
/** @import { RefObject } from 'react' */
/** @import { Handle, ToolComponent } from '../core/types.ts' */
import { useEffect, useLayoutEffect, useRef } from 'react';

/**
 * All that the hook keeps for one component. It is made once, because the hook runs for every tool in every render.
 * @template Value
 * @param {boolean} [staysWhileHidden]
 */
function createSlot(staysWhileHidden) {
  /** It stands for the component, so that the registry can tell it from one that replaces it. */
  const component = {
    isMounted: true,
    render: /** @type {NonNullable<ToolComponent['render']>} */ ({ isPending: true }),
  };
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
    render: component.render,
    /**
     * @param {(value: Value, component: ToolComponent) => Handle<Value>} add
     * @param {Value} value
     */
    commit(add, value) {
      component.render.isPending = false;
      // A new `add` means a new registry.
      if (add !== addedWith) release();
      addedWith = add;
      if (handle) handle.update(value);
      else handle = add(value, component);
    },
    trackShowing() {
      isShown = true;
      return () => {
        isShown = false;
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

/**
 * Keeps the last committed render's value in the registry while the component is mounted and shown.
 * It uses layout effects because they run within the commit, so a call can never reach an earlier render's value.
 * @template Value
 * @param {(value: Value, component: ToolComponent) => Handle<Value>} add
 * @param {Value} value
 * @param {boolean} [staysWhileHidden] True keeps the value while Suspense hides the component.
 */
export function useHandle(add, value, staysWhileHidden) {
  /** @type {RefObject<ReturnType<typeof createSlot<Value>> | null>} */
  const ref = useRef(null);
  ref.current ??= createSlot(staysWhileHidden);
  const slot = ref.current;
  // Nothing that React shows depends on this. It lets a call notice a render that crashed before its commit.
  slot.render.isPending = true;
  slot.render.onStart?.();
  useLayoutEffect(() => slot.commit(add, value));
  useLayoutEffect(slot.trackShowing, []);
  useEffect(slot.trackMount, []);
}
