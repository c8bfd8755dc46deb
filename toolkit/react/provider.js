'use client';
/** @import { ReactNode } from 'react' */
/** @import { ConnectOptions, ToolRegistry } from '../core/types.ts' */
import { createContext, createElement, useContext, useLayoutEffect, useMemo, useState } from 'react';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { installShim } from '../../webmcp-shim.js';
import { documentContext, hasOnlyNavigatorContext, TOO_OLD, waitForLateHost } from '../core/host.js';
import { createToolRegistry } from '../core/registry.js';
import { useHeld } from './use-held.js';

/**
 * @typedef {object} ProviderOptions
 * @property {ReactNode} [children]
 * @property {boolean} [initPolyfill] Installs the shim if the browser has no WebMCP. True by default.
 * @property {ToolRegistry} [registry] One of your own, to share with code outside React.
 */

/** @typedef {ProviderOptions & ConnectOptions} WebMCPProviderProps */

export const RegistryContext = createContext(/** @type {ToolRegistry | null} */ (null));

/** Names are unique within a `modelContext`, so its providers share a registry. @type {WeakMap<object, ToolRegistry>} */
const registries = new WeakMap();

/** @param {object} key */
function sharedRegistry(key) {
  const registry = registries.get(key) ?? createToolRegistry();
  registries.set(key, registry);
  return registry;
}

/**
 * Sees to it that the document has a `modelContext`: installs the shim, or else waits for somebody else's.
 * @param {boolean} usesDocument False if the provider's tools go elsewhere.
 * @param {boolean} initPolyfill
 * @returns The context if it arrived late, so that `useWebMCPTool` runs its effect again.
 */
function useDocumentHost(usesDocument, initPolyfill) {
  const [lateHost, setLateHost] = useState(/** @type {ReturnType<typeof documentContext>} */ (undefined));
  useLayoutEffect(() => {
    if (!usesDocument || documentContext()) return;
    if (!initPolyfill) return waitForLateHost(setLateHost);
    if (hasOnlyNavigatorContext()) console.warn(TOO_OLD);
    installShim();
  }, [usesDocument, initPolyfill]);
  return usesDocument ? lateHost : undefined;
}

/**
 * Put this once near the root. It serves the toolkit's hooks and `useWebMCPTool`.
 * @param {WebMCPProviderProps} props
 * @returns {ReactNode}
 */
export function WebMCPProvider({ children, initPolyfill = true, registry: given, modelContext, ...options }) {
  const outer = useContext(RegistryContext);
  const outerTarget = useContext(WebMCPContext);
  // Beneath another provider, and with no target of its own, this one leaves the browser to the outer one.
  const inherited = !given && modelContext === undefined ? outer : null;
  const [privateKey] = useState({});
  const key = modelContext === undefined ? globalThis.document : modelContext;
  const registry = given ?? inherited ?? sharedRegistry(key ?? privateKey);

  const lateHost = useDocumentHost(!inherited && modelContext === undefined, initPolyfill);
  useHeld(registry.connect, { ...options, modelContext: inherited ? null : modelContext });

  const target = useMemo(() => ({ modelContext: lateHost ?? modelContext }), [lateHost, modelContext]);
  return createElement(
    RegistryContext,
    { value: registry },
    createElement(WebMCPContext, { value: inherited ? outerTarget : target }, children),
  );
}

/** The nearest provider's registry. @param {string} hookName For the error. */
export function useRegistry(hookName) {
  const registry = useContext(RegistryContext);
  if (registry) return registry;
  throw new Error(`${hookName} needs a provider. Add <WebMCPProvider> from "webmcp-lab" above this component.`);
}
