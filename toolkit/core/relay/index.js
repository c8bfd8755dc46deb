// What `webmcp-lab` makes public of the relay's browser side.
/** @import * as Wire from './protocol.ts' */
/** @import * as Types from './types.ts' */
export { useRelaySession } from '../../react/use-relay-session.js';

/** @typedef {Types.RelayActivity} RelayActivity */
/** @typedef {Types.RelayProblem} RelayProblem */
/** @typedef {Types.RelaySessionStatus} RelaySessionStatus */
/** @typedef {Types.UnlistedTool} UnlistedTool */
/** @typedef {Types.UseRelaySessionOptions} UseRelaySessionOptions */
/** @typedef {Types.UseRelaySessionResult} UseRelaySessionResult */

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
/** @typedef {Wire.ResultMessage} ResultMessage */
/** @typedef {Wire.ServerToBrowserMessage} ServerToBrowserMessage */
/** @typedef {Wire.ToolActivityMessage} ToolActivityMessage */
/** @typedef {Wire.ToolDefinition} ToolDefinition */
/** @typedef {Wire.ToolInputSchema} ToolInputSchema */
/** @typedef {Wire.ToolsChangedMessage} ToolsChangedMessage */
/** @typedef {Wire.ToolsListMessage} ToolsListMessage */
