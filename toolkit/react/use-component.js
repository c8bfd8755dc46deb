'use client';
/** @import { ToolComponent } from '../core/types.ts' */
import { useEffect, useState } from 'react';

const createComponent = () => ({ isMounted: true, render: { isPending: false } });

/**
 * An object that stands for this component, so that the registry can tell it from one that replaces it.
 * Suspense cleans up only layout effects when it hides a component, so a passive effect tells hiding from unmounting.
 * @returns {ToolComponent}
 */
export function useComponent() {
  const [component] = useState(createComponent);
  useEffect(() => {
    component.isMounted = true;
    return () => {
      component.isMounted = false;
    };
  }, [component]);
  return component;
}
