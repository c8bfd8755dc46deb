'use client';
/** @import { RefObject } from 'react' */
/** @import { FormToolOptions, FormToolProps, SubmitHandler } from './form/types.ts' */
import { useCallback, useContext, useId, useLayoutEffect, useRef } from 'react';
import { builtIn, isTag } from '../../forms/dom.js';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { offerForm, offerFormWithoutProvider } from './form/offer.js';
import { RegistryContext } from './provider.js';

/**
 * Makes a form a tool. Spread the result on the `<form>`. It needs no provider.
 *
 * The form gets no `toolname`. The hook registers an ordinary tool with the schema that the browser would make, because
 * the browser's own form tool ticks boxes behind React's back, hides errors, and fails its call when a field changes.
 * @param {FormToolOptions} options
 * @returns {FormToolProps}
 */
export function useFormTool({ name, description, autoSubmit = false, onSubmit }) {
  const registry = useContext(RegistryContext);
  const { modelContext } = useContext(WebMCPContext) ?? { modelContext: null };
  const id = useId();
  /** @type {RefObject<ReturnType<typeof offerForm> | null>} */
  const offer = useRef(null);

  // React calls a ref with null before it calls a new one, and when the form is removed or hidden.
  const ref = useCallback(
    /** @param {HTMLFormElement | null} form */
    (form) => {
      offer.current?.withdraw();
      offer.current = null;
      if (!form) return;
      const offered = { form, name, description, autoSubmit };
      offer.current = registry ? offerForm(offered, registry) : offerFormWithoutProvider(offered, modelContext);
    },
    [name, description, autoSubmit, registry, modelContext],
  );

  // React never calls that ref if the app gives the form a ref of its own, so the form is then found by its attribute.
  useLayoutEffect(() => {
    const form = offer.current ? null : document.querySelector(`form[data-form-tool-id="${id}"]`);
    if (!isTag(form, 'form')) return;
    ref(form);
    return () => ref(null);
  });

  return {
    ref,
    'data-form-tool': name,
    'data-form-tool-id': id,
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
      if (offer.current) offer.current.submit(handle);
      else handle();
    },
  };
}
