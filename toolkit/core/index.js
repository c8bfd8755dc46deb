// The entry `webmcp-lab/core`: everything that needs no React.
/** @import * as Wire from './relay/protocol.ts' */
/** @import * as Relay from './relay/types.ts' */
/** @import * as Types from './types.ts' */

export { pageTools } from './page-tools.js';
export { createToolRegistry } from './registry.js';
export { createRelaySession } from './relay/session.js';
export { getSharedRegistry } from './shared-registry.js';
export { ToolError } from './tool-error.js';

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
/** @typedef {Types.ToolCallEvent} ToolCallEvent */
/** @typedef {Types.ToolCallOptions} ToolCallOptions */
/** @typedef {Types.ToolContract} ToolContract */
/** @typedef {Types.ToolRegistry} ToolRegistry */
/** @typedef {Types.ToolRegistryContextValue} ToolRegistryContextValue */
/** @typedef {Types.ToolRegistryRef} ToolRegistryRef */
/** @typedef {Types.ToolSource} ToolSource */
/** @typedef {Types.ViewState} ViewState */

/** @typedef {Relay.RelayActivity} RelayActivity */
/** @typedef {Relay.RelayOffer} RelayOffer */
/** @typedef {Relay.RelayProblem} RelayProblem */
/** @typedef {Relay.RelaySession} RelaySession */
/** @typedef {Relay.RelaySessionOptions} RelaySessionOptions */
/** @typedef {Relay.RelaySessionStatus} RelaySessionStatus */
/** @typedef {Relay.RelayState} RelayState */
/** @typedef {Relay.UnlistedTool} UnlistedTool */

/** @typedef {Wire.BrowserToServerMessage} BrowserToServerMessage */
/** @typedef {Wire.CallStatusMessage} CallStatusMessage */
/** @typedef {Wire.CancelMessage} CancelMessage */
/** @typedef {Wire.ConnectionTokenClaims} ConnectionTokenClaims */
/** @typedef {Wire.CreateSessionResponse} CreateSessionResponse */
/** @typedef {Wire.HarnessStatusMessage} HarnessStatusMessage */
/** @typedef {Wire.HelloAcceptedMessage} HelloAcceptedMessage */
/** @typedef {Wire.HelloMessage} HelloMessage */
/** @typedef {Wire.HelloRejectedMessage} HelloRejectedMessage */
/** @typedef {Wire.InvokeMessage} InvokeMessage */
/** @typedef {Wire.PingMessage} PingMessage */
/** @typedef {Wire.PongMessage} PongMessage */
/** @typedef {Wire.ProceedMessage} ProceedMessage */
/** @typedef {Wire.ResultMessage} ResultMessage */
/** @typedef {Wire.ServerToBrowserMessage} ServerToBrowserMessage */
/** @typedef {Wire.ToolActivityMessage} ToolActivityMessage */
/** @typedef {Wire.ToolDefinition} ToolDefinition */
/** @typedef {Wire.ToolInputSchema} ToolInputSchema */
/** @typedef {Wire.ToolsChangedMessage} ToolsChangedMessage */
/** @typedef {Wire.ToolsListMessage} ToolsListMessage */

/**
 * Returns the spec as it is, typed: the handler's arguments and result come from its schemas, or from `Args` and `Result`.
 * @template [Args=Record<string, unknown>]
 * @template [Result=unknown]
 * @template [Schema=unknown]
 * @template [Output=unknown]
 * @overload
 * @param {Types.WrittenSpec<Args, Result, Schema, Output>} spec
 * @returns {Types.DefinedSpec<Args, Result, Schema, Output>}
 */
/** @param {unknown} spec */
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
