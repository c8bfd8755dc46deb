'use client';
/** @import { ReactNode } from 'react' */
/** @import { ModelContext } from '../../webmcp-shim.js' */
/** @import { ConnectOptions, ToolRegistry } from '../core/types.ts' */
import { createContext, createElement, useContext, useLayoutEffect, useMemo, useState } from 'react';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { installDefaultShim } from '../../webmcp-shim.js';
import { documentContext, hasOnlyNavigatorContext, TOO_OLD, waitForLateHost } from '../core/host.js';
import { getSharedRegistry } from '../core/shared-registry.js';
import { DefaultDialog } from './default-dialog.js';
import { useHandle } from './use-handle.js';
import { useRenderer } from './use-renderer.js';

/**
 * @typedef {object} ProviderOptions
 * @property {ReactNode} [children]
 * @property {boolean} [initPolyfill] Installs the shim if the browser has no WebMCP. True by default.
 * @property {ToolRegistry} [registry] One of your own, to share with code outside React.
 */

/** @typedef {ProviderOptions & ConnectOptions} WebMCPProviderProps */

/** @type {typeof createContext<ToolRegistry | null>} */
const createRegistryContext = createContext;
export const RegistryContext = createRegistryContext(null);

/**
 * If the document has no `modelContext`, installs the shim, or waits for another polyfill to add one.
 * @param {boolean} usesDocument False if the provider's tools go elsewhere.
 * @param {boolean} initPolyfill
 * @returns The context if it arrived late, so that `useWebMCPTool` runs its effect again.
 */
function useDocumentHost(usesDocument, initPolyfill) {
  /** @type {ReturnType<typeof useState<ModelContext>>} */
  const [lateHost, setLateHost] = useState();
  useLayoutEffect(() => {
    if (!usesDocument || documentContext()) return;
    if (!initPolyfill) return waitForLateHost(setLateHost);
    if (hasOnlyNavigatorContext()) console.warn(TOO_OLD);
    installDefaultShim();
  }, [usesDocument, initPolyfill]);
  return usesDocument ? lateHost : undefined;
}

/**
 * Lets the registry wait for commits. It is a component of its own, so that a call renders nothing else.
 * @param {{ registry: ToolRegistry }} props
 */
function CommitWatcher({ registry }) {
  useHandle(registry.addRenderer, useRenderer());
  return null;
}

/**
 * Put this once near the root. It serves the toolkit's hooks and `useWebMCPTool`.
 * @param {WebMCPProviderProps} props
 * @returns {ReactNode}
 */
export function WebMCPProvider({ children, initPolyfill = true, registry: given, modelContext, ...options }) {
  const outer = useContext(RegistryContext);
  const outerTarget = useContext(WebMCPContext);
  // A nested provider without a registry or `modelContext` of its own uses the outer one's registry and connection.
  const inherited = !given && modelContext === undefined ? outer : null;
  const registry = useMemo(
    () => given ?? inherited ?? getSharedRegistry(modelContext),
    [given, inherited, modelContext],
  );

  const lateHost = useDocumentHost(!inherited && modelContext === undefined, initPolyfill);
  // The connection outlasts a Suspense fallback above the provider, so that calls can wait for their tools' return.
  useHandle(registry.connect, { ...options, modelContext: inherited ? null : modelContext }, true);

  const target = useMemo(() => ({ modelContext: lateHost ?? modelContext }), [lateHost, modelContext]);
  const watcher = createElement(CommitWatcher, { registry });
  // React skips an element that it has seen before, so the dialog doesn't render with the app.
  const dialog = useMemo(() => createElement(DefaultDialog, { gate: registry.gate }), [registry]);
  const app = createElement(WebMCPContext.Provider, { value: inherited ? outerTarget : target }, children);
  return createElement(RegistryContext.Provider, { value: registry }, watcher, app, dialog);
}

/**
 * The nearest provider's registry.
 * @param {string} hookName Named in the error if there is no provider.
 */
export function useRegistry(hookName) {
  const registry = useContext(RegistryContext);
  if (registry) return registry;
  throw new Error(`${hookName} needs a provider. Add <WebMCPProvider> from "webmcp-lab" above this component.`);
}
