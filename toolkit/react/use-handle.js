'use client';
/** @import { RefObject } from 'react' */
/** @import { Handle } from '../core/types.ts' */
import { useLayoutEffect, useRef } from 'react';

/**
 * Keeps the last committed render's value in the registry while the component is mounted and shown.
 * It uses layout effects because they run within the commit, so a call can never reach an earlier render's value.
 * @template Value
 * @param {(value: Value) => Handle<Value>} add
 * @param {Value} value
 */
export function useHandle(add, value) {
  /** @type {RefObject<Handle<Value> | null>} */
  const handle = useRef(null);
  // The search for stale tools reads this ref, to learn which component offers a tool.
  const committed = useRef(value);
  useLayoutEffect(() => {
    committed.current = value;
    if (handle.current) handle.current.update(value);
    else handle.current = add(value);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `add` means a new registry, so release the old handle
  useLayoutEffect(
    () => () => {
      handle.current?.();
      handle.current = null;
    },
    [add],
  );
}
