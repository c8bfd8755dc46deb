// The entry `webmcp-lab/core`: everything that needs no React.
/** @import * as Types from './types.ts' */
export { ToolError } from './errors.js';
export { pageTools } from './page-tools.js';
export { createToolRegistry } from './registry.js';

/**
 * @template [Args=Record<string, unknown>]
 * @template [Result=unknown]
 * @typedef {Types.ToolSpec<Args, Result>} ToolSpec
 */
/**
 * @template [Args=Record<string, unknown>]
 * @template [Result=unknown]
 * @typedef {Types.ToolHandler<Args, Result>} ToolHandler
 */
/** @typedef {Types.ConfirmationGate} ConfirmationGate */
/** @typedef {Types.PageTools} PageTools */
/** @typedef {Types.PendingCallPrompt} PendingCallPrompt */
/** @typedef {Types.RegisteredToolSpec} RegisteredToolSpec */
/** @typedef {Types.ToolActivity} ToolActivity */
/** @typedef {Types.ToolCallOptions} ToolCallOptions */
/** @typedef {Types.ToolContract} ToolContract */
/** @typedef {Types.ToolRegistry} ToolRegistry */
/** @typedef {Types.ToolRegistryContextValue} ToolRegistryContextValue */
/** @typedef {Types.ToolRegistryRef} ToolRegistryRef */
/** @typedef {Types.ToolSource} ToolSource */
/** @typedef {Types.ViewState} ViewState */

/**
 * Returns the spec as it is, typed: the handler's arguments come from a Standard Schema, or from `Args`.
 * @template [Args=Record<string, unknown>]
 * @template [Result=unknown]
 * @param {Types.ToolSpec<Args, Result>} spec
 * @returns {Types.ToolSpec<Args, Result>}
 */
export function defineTool(spec) {
  return spec;
}

/** @param {Pick<ToolRegistryRef, 'listTools'>} registry */
export function listTools(registry) {
  return registry.listTools();
}

/** @param {Pick<ToolRegistryRef, 'getViewState'>} registry */
export function getViewState(registry) {
  return registry.getViewState();
}
