'use client';
/** @import { RefObject } from 'react' */
/** @import { Handle, ToolComponent } from '../core/types.ts' */
import { useLayoutEffect, useRef } from 'react';

/**
 * Keeps the last committed render's value in the registry while the component is mounted and shown.
 * It uses layout effects because they run within the commit, so a call can never reach an earlier render's value.
 * @template Value
 * @param {(value: Value, component?: ToolComponent) => Handle<Value>} add
 * @param {Value} value
 * @param {ToolComponent} [component]
 */
export function useHandle(add, value, component) {
  /** @type {RefObject<Handle<Value> | null>} */
  const handle = useRef(null);
  // Nothing that React shows depends on this. It lets a call notice a render that crashed before its commit.
  const render = component?.render;
  if (render) {
    render.isPending = true;
    render.onStart?.();
  }
  useLayoutEffect(() => {
    if (render) render.isPending = false;
    if (handle.current) handle.current.update(value);
    else handle.current = add(value, component);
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
