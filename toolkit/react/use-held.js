'use client';
/** @import { Handle } from '../core/types.ts' */
import { useLayoutEffect, useRef } from 'react';

/**
 * Keeps the last committed render's value in the registry while the component is mounted and shown.
 * Layout effects run within the commit, so no call can slip in and reach an earlier render.
 * @template Value
 * @param {(value: Value) => Handle<Value>} add
 * @param {Value} value
 */
export function useHeld(add, value) {
  const handle = useRef(/** @type {Handle<Value> | null} */ (null));
  useLayoutEffect(() => {
    if (handle.current) handle.current.update(value);
    else handle.current = add(value);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: another `add` is another registry, so leave this one
  useLayoutEffect(
    () => () => {
      handle.current?.();
      handle.current = null;
    },
    [add],
  );
}
