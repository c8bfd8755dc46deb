'use client';
/** @import { RefObject, SyntheticEvent } from 'react' */
/** @import { FormToolOptions, FormToolProps, HeadlessFormToolOptions, Rendered } from './types.ts' */
import { useCallback, useContext, useEffect, useId, useInsertionEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { builtIn, isTag, windowOf } from '../../shim/dom.js';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { installDefaultShim } from '../../webmcp-shim.js';
import { isDevelopment } from '../core/development.js';
import { getSharedRegistry } from '../core/shared-registry.js';
import { RegistryContext } from '../react/provider.js';
import { useRenderer } from '../react/use-renderer.js';
import { createFormTool, findReplacedTool, isTurnedOn } from './form-tool.js';

const HEADLESS_NEEDS = /** @type {const} */ (['schema', 'fields', 'onSubmit', 'autoSubmit']);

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

/** @param {Rendered['options']} options */
function assertUsable(options) {
  const { name, fields, headless } = options;
  if (fields && (typeof fields.get !== 'function' || typeof fields.set !== 'function')) {
    throw new TypeError(`The fields of the form "${name}" need the functions get() and set(values).`);
  }
  const missing = headless ? HEADLESS_NEEDS.filter((option) => !options[option]) : [];
  if (missing.length > 0) throw new TypeError(`The headless form "${name}" needs ${missing.join(' and ')}.`);
}

/**
 * Explains why there is no tool, if the props seem to have missed a form that a library renders. A hook that has no form
 * yet is not suspect in itself, since its dialog may be closed.
 * @param {Rendered['options']} options
 * @param {string} id
 */
function warnOfMissedForm({ name, fields }, id) {
  const isOnOtherElement = document.querySelector(`:not(form)[data-form-tool-id="${id}"]`);
  if (!isOnOtherElement && !(fields && document.querySelector('form:not([data-form-tool])'))) return;
  console.warn(
    `"${name}" is not a tool yet, because no <form> has the props that useFormTool returned. If a library renders the ` +
      'form, pass headless: true. If the form comes later, pass enabled: false until then to silence this.',
  );
}

/**
 * Makes a tool of a form that a library renders. A call sets the form's state, and runs `onSubmit`.
 * @template {Record<string, any>} [Values=Record<string, any>]
 * @overload
 * @param {HeadlessFormToolOptions<Values>} options
 * @returns {undefined}
 */
/**
 * Makes a form a tool. Spread the result on the `<form>`. It needs no provider.
 *
 * The form gets no `toolname`. The hook registers an ordinary tool, because the browser's own form tool ticks boxes
 * behind React's back, hides errors, and fails its call when a field changes.
 * @template {Record<string, any>} [Values=Record<string, any>]
 * @overload
 * @param {FormToolOptions<Values>} options
 * @returns {FormToolProps}
 */
/**
 * @param {Rendered['options']} options
 * @returns {FormToolProps | undefined}
 */
export function useFormTool(options) {
  assertUsable(options);
  /** @type {Rendered} */
  const rendered = { options, ...useFormRegistry() };
  const committed = useRef(rendered);
  const id = useId();
  /** @type {RefObject<ReturnType<typeof createFormTool> | null>} */
  const tool = useRef(null);

  // React calls a ref with null before it calls it with another form, and when the form is removed or hidden.
  const ref = useCallback((/** @type {HTMLFormElement | null} */ form) => {
    if (!form) return tool.current?.detach();
    // A library's form component may pass its props on to a wrapper.
    if (builtIn(form).localName !== 'form') return;
    tool.current ??= findReplacedTool(committed.current.options.name) ?? createFormTool(form, committed.current);
    tool.current.attach(form);
  }, []);

  useLayoutEffect(() => {
    committed.current = rendered;
    if (options.headless) {
      tool.current ??= createFormTool(undefined, rendered);
      tool.current.onRender(rendered);
      tool.current.attach(undefined);
      return tool.current.detach;
    }
    // React never calls that ref if the app gives the form a ref of its own, so the form is then found by its attribute.
    const form = tool.current?.isAttached() ? null : document.querySelector(`form[data-form-tool-id="${id}"]`);
    if (isTag(form, 'form')) ref(form);
    tool.current?.onRender(rendered);
    return form ? () => ref(null) : undefined;
  });

  useEffect(() => {
    const { options } = committed.current;
    if (isDevelopment() && !tool.current && isTurnedOn(options)) warnOfMissedForm(options, id);
  }, [id]);

  // Only this kind of effect is cleaned up within the commit that unmounts, and not when Suspense hides.
  useInsertionEffect(() => () => tool.current?.onUnmount(), []);

  /**
   * React passes the events of a portal on to the form that renders it, which the DOM doesn't.
   * @param {SyntheticEvent} event
   */
  function onPopupEvent({ currentTarget, nativeEvent }) {
    if (!nativeEvent.composedPath().includes(currentTarget)) tool.current?.onPopupEvent(nativeEvent);
  }

  if (options.headless) return;
  const { name, onSubmit, fields } = options;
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
      const formData = new (windowOf(form).FormData)(form, event.nativeEvent.submitter);
      // A call that waits for this submit makes it its own.
      const submitEvent = Object.assign(event, { formData, agentInvoked: false, signal: new AbortController().signal });
      if (tool.current) tool.current.submit(submitEvent, onSubmit);
      else onSubmit?.(submitEvent);
    },
  };
}
