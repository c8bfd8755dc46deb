'use client';
/** @import { DependencyList } from 'react' */
/** @import * as Types from '../core/types.ts' */
import { useCallback, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import { IDLE } from '../core/activity.js';
import { createToolList } from '../core/tool-list.js';
import { useRegistry } from './provider.js';
import { useHandle } from './use-handle.js';
import { isActEnvironment } from './use-renderer.js';

// Nothing is registered on a server, so the snapshots for the server and for hydration are empty.
/** @type {never[]} */
const NONE = [];
const getNone = () => NONE;

/**
 * Offers a tool while the component is mounted. The spec may be written inline.
 * @template [Args=Record<string, unknown>]
 * @template [Result=unknown]
 * @template [Schema=unknown]
 * @template [Output=unknown]
 * @param {Types.WrittenSpec<Args, Result, Schema, Output>} spec
 * @param {DependencyList} [_deps] Never needed: a call always runs the last committed render's handler.
 */
export function useRegisterTool(spec, _deps) {
  useHandle(useRegistry('useRegisterTool').registerTool, spec);
}

/**
 * Offers a list of tools, which may differ from one render to the next. Tools are matched by name, not by position.
 * @param {readonly Types.AnyToolSpec[]} specs
 */
export function useRegisterTools(specs) {
  const registry = useRegistry('useRegisterTools');
  const registerList = useMemo(() => createToolList(registry), [registry]);
  useHandle(registerList, specs);
}

/**
 * Says that more tools are coming. Use it in a Suspense fallback, or while data loads. See `registry.waitFor`.
 * @param {boolean} [isPending]
 */
export function useToolsPending(isPending = true) {
  const { waitFor } = useRegistry('useToolsPending');
  useLayoutEffect(() => {
    if (!isPending || isActEnvironment()) return;
    const pending = new AbortController();
    waitFor(new Promise((resolve) => pending.signal.addEventListener('abort', resolve)));
    return () => pending.abort();
  }, [waitFor, isPending]);
}

/**
 * Merges a slice into `getViewState()` while the component is mounted.
 * @param {Types.ViewState} partial
 * @param {DependencyList} [_deps] Never needed: the slice is always the last committed render's.
 */
export function useContributeViewState(partial, _deps) {
  useHandle(useRegistry('useContributeViewState').contributeViewState, partial);
}

/**
 * Renders again when this tool comes, goes or changes its contract.
 * @param {string} name
 */
export function useTool(name) {
  const { subscribe, getTool } = useRegistry('useTool');
  return useSyncExternalStore(
    subscribe,
    () => getTool(name),
    () => null,
  );
}

/**
 * Renders again when any tool comes, goes or changes its contract.
 * @returns {Types.ToolRegistryContextValue}
 */
export function useToolRegistry() {
  const { subscribe, listTools, getViewState } = useRegistry('useToolRegistry');
  const tools = useSyncExternalStore(subscribe, listTools, getNone);
  return useMemo(() => ({ tools, listTools, getViewState }), [tools, listTools, getViewState]);
}

/**
 * Returns a stable object for reading the registry. It never causes a render.
 * @returns {Types.ToolRegistryRef}
 */
export function useToolRegistryRef() {
  const { listTools, getViewState } = useRegistry('useToolRegistryRef');
  return useMemo(() => ({ listTools, getViewState }), [listTools, getViewState]);
}

/**
 * Renders again when a call of this tool starts or ends.
 * @param {string} name
 * @returns {Types.ToolActivity}
 */
export function useToolActivity(name) {
  const { subscribeToActivity, getActivity } = useRegistry('useToolActivity');
  const subscribe = useCallback(
    (/** @type {() => void} */ listener) => subscribeToActivity(name, listener),
    [subscribeToActivity, name],
  );
  return useSyncExternalStore(
    subscribe,
    () => getActivity(name),
    () => IDLE,
  );
}
