'use client';
/** @import { RefObject, SyntheticEvent } from 'react' */
/** @import { FormToolOptions, FormToolProps, Rendered, SubmitHandler } from './types.ts' */
import { useCallback, useContext, useId, useInsertionEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { builtIn, isTag } from '../../shim/dom.js';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { installDefaultShim } from '../../webmcp-shim.js';
import { getSharedRegistry } from '../core/shared-registry.js';
import { RegistryContext } from '../react/provider.js';
import { useRenderer } from '../react/use-renderer.js';
import { createFormTool, findReplacedTool } from './form-tool.js';

/** Gives the provider's registry. Without a provider, it does for one form what a provider does for its children. */
function useFormRegistry() {
  const provided = useContext(RegistryContext);
  const { modelContext } = useContext(WebMCPContext) ?? { modelContext: null };
  const registry = useMemo(() => provided ?? getSharedRegistry(modelContext), [provided, modelContext]);
  const renderer = useRenderer();
  useLayoutEffect(() => {
    if (provided) return;
    if (modelContext === undefined) installDefaultShim();
    const handles = [registry.connect({ modelContext }), registry.addRenderer(renderer)];
    return () => {
      for (const release of handles) release();
    };
  }, [provided, modelContext, registry, renderer]);
  return { registry, renderer };
}

/**
 * Makes a form a tool. Spread the result on the `<form>`. It needs no provider.
 *
 * The form gets no `toolname`. The hook registers an ordinary tool, because the browser's own form tool ticks boxes
 * behind React's back, hides errors, and fails its call when a field changes.
 * @template {Record<string, any>} [Values=Record<string, any>]
 * @param {FormToolOptions<Values>} options
 * @returns {FormToolProps}
 */
export function useFormTool(options) {
  const { name, onSubmit, fields } = options;
  if (fields && (typeof fields.get !== 'function' || typeof fields.set !== 'function')) {
    throw new TypeError(`The fields of the form "${name}" need the functions get() and set(values).`);
  }
  /** @type {Rendered} */
  const rendered = { options, ...useFormRegistry() };
  const committed = useRef(rendered);
  const id = useId();
  /** @type {RefObject<ReturnType<typeof createFormTool> | null>} */
  const tool = useRef(null);

  // React calls a ref with null before it calls it with another form, and when the form is removed or hidden.
  const ref = useCallback((/** @type {HTMLFormElement | null} */ form) => {
    if (!form) return tool.current?.detach();
    tool.current ??= findReplacedTool(committed.current.options.name) ?? createFormTool(form, committed.current);
    tool.current.attach(form);
  }, []);

  useLayoutEffect(() => {
    committed.current = rendered;
    // React never calls that ref if the app gives the form a ref of its own, so the form is then found by its attribute.
    const form = tool.current?.isAttached() ? null : document.querySelector(`form[data-form-tool-id="${id}"]`);
    if (isTag(form, 'form')) ref(form);
    tool.current?.onRender(rendered);
    return form ? () => ref(null) : undefined;
  });

  // Only this kind of effect is cleaned up within the commit that unmounts, and not when Suspense hides.
  useInsertionEffect(() => () => tool.current?.onUnmount(), []);

  /**
   * React passes the events of a portal on to the form that renders it, which the DOM doesn't.
   * @param {SyntheticEvent} event
   */
  function onPopupEvent({ currentTarget, nativeEvent }) {
    if (!nativeEvent.composedPath().includes(currentTarget)) tool.current?.onPopupEvent(nativeEvent);
  }

  return {
    ref,
    'data-form-tool': name,
    'data-form-tool-id': id,
    'data-form-tool-fills': fields && options.schema ? 'state' : 'controls',
    onPointerDownCapture: onPopupEvent,
    onPointerUpCapture: onPopupEvent,
    onClickCapture: onPopupEvent,
    onKeyDownCapture: onPopupEvent,
    onInputCapture: onPopupEvent,
    onSubmit(event) {
      const form = event.currentTarget;
      // React also bubbles the submit of another form that is rendered in a portal inside this one.
      if (event.target !== form) return;
      if (onSubmit) event.preventDefault();
      const { FormData } = builtIn(form).ownerDocument.defaultView ?? globalThis;
      const formData = new FormData(form, event.nativeEvent.submitter);
      /** @type {SubmitHandler} */
      function handle(agentSignal) {
        const signal = agentSignal ?? new AbortController().signal;
        return onSubmit?.(Object.assign(event, { formData, agentInvoked: Boolean(agentSignal), signal }));
      }
      if (tool.current) tool.current.submit(handle);
      else handle();
    },
  };
}
