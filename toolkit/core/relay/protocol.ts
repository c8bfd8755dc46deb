// The messages between a tab and the relay.
// A frame is JSON text. A malformed one closes its own socket, with the reason, and affects nobody else.
//
//   POST /api/sessions         A tab makes a pairing.
//   DELETE /api/sessions/:id   A tab ends it, with `Authorization: Bearer TOKEN`.
//   GET /ws/sessions/:id       The tab's WebSocket.
//   /mcp                       Streamable HTTP for MCP clients, with the same header.
//   GET /ws/bridge             Internal, for `--stdio`.

import type { CALL_STATES, ERROR_CODES } from './wire.js';

export interface ToolInputSchema {
  type?: 'object';
  properties?: Record<string, unknown>;
  required?: string[];
  [keyword: string]: unknown;
}

export interface ToolDefinition {
  name: string;
  title?: string;
  description: string;
  input_schema: ToolInputSchema;
  output_schema?: Record<string, unknown>;
  annotations?: Record<string, unknown>;
  /** A person confirms each call, in the tab. */
  mutation?: boolean;
}

/** The answer to `POST /api/sessions`. */
export interface CreateSessionResponse {
  session_id: string;
  connection_token: string;
  ws_url: string;
  /** ISO 8601. Each accepted `hello` extends it. */
  expires: string;
}

/** What the relay records about a token. The token itself is random and holds nothing. */
export interface ConnectionTokenClaims {
  /** The session's id. */
  sub: string;
  /** When it was issued or last renewed, in seconds since 1970. */
  iat: number;
  /** When it expires, in seconds since 1970. */
  exp: number;
}

/** A tab's first frame. The relay answers with `hello/accepted` or `hello/rejected`. */
export interface HelloMessage {
  type: 'hello';
  tab_id: string;
  origin: string;
  url: string;
  title?: string;
  connection_token: string;
  /** When the tab joined, in ms since 1970, so that the newest is still the newest after a reconnect. */
  opened_at?: number;
  /** True if the tab starts an approved call only after `proceed`. */
  waits_to_proceed?: boolean;
  /** True if the tab takes `tool_activities` in place of a frame for each. */
  takes_activities?: boolean;
}

/** The whole list, once the tab is accepted. */
export interface ToolsListMessage {
  type: 'tools/list';
  tools: ToolDefinition[];
}

/** The whole list again, after a contract has changed. */
export interface ToolsChangedMessage {
  type: 'tools/changed';
  tools: ToolDefinition[];
}

export type CallState = (typeof CALL_STATES)[number];

export interface CallStatusMessage {
  type: 'call_status';
  call_id: string;
  /** A wait for a person stops the call's timeout, and any other state starts it afresh. */
  state: CallState;
}

export interface ResultMessage {
  type: 'result';
  call_id: string;
  result?: unknown;
  error?: string;
  /** The relay takes any other code for `failed`. */
  error_code?: (typeof ERROR_CODES)[number];
}

/** While a page is leaving, the relay holds its clients' requests for the next page. */
export interface NavigationMessage {
  type: 'navigation';
  /** `unloading` is a page's last frame. It comes without `started` if the person reloads or closes the tab. */
  state: 'started' | 'cancelled' | 'unloading';
}

export interface PongMessage {
  type: 'pong';
}

export type BrowserToServerMessage =
  | HelloMessage
  | ToolsListMessage
  | ToolsChangedMessage
  | CallStatusMessage
  | ResultMessage
  | NavigationMessage
  | PongMessage;

export interface HelloAcceptedMessage {
  type: 'hello/accepted';
  session_id: string;
  /** The program and arguments that launch this relay's stdio bridge from any folder. */
  stdio_command?: string[];
  /** The states that this relay accepts. If absent, they are `awaiting_approval` and `running`. */
  call_states?: readonly CallState[];
  /** True if this relay accepts `navigation`. */
  takes_navigation?: boolean;
}

export interface HelloRejectedMessage {
  type: 'hello/rejected';
  reason: string;
}

export interface InvokeMessage {
  type: 'invoke';
  call_id: string;
  tool_name: string;
  args: Record<string, unknown>;
}

/** The answer to `approved`. Until the relay has sent it, the relay knows that the call hasn't run. */
export interface ProceedMessage {
  type: 'proceed';
  call_id: string;
}

/** Nobody waits for the call any more. */
export interface CancelMessage {
  type: 'cancel';
  call_id: string;
}

/** Sent every 5 s. The tab answers with `pong`. */
export interface PingMessage {
  type: 'ping';
}

/** A call has begun or ended. The tab uses this only to show a list of recent calls. */
export interface ToolActivityMessage {
  type: 'tool_activity';
  activity_id: string;
  tool_name: string;
  kind: 'data' | 'ui' | 'mutation';
  status: 'started' | 'ok' | 'error' | 'denied';
  args?: Record<string, unknown>;
  result_preview?: string;
  error?: string;
  /** Absent if the tool itself answered with an `isError` result. */
  error_code?: ResultMessage['error_code'];
}

/** Several of those at once, oldest first. A burst of calls then costs the page one frame and one render. */
export interface ToolActivitiesMessage {
  type: 'tool_activities';
  activities: ToolActivityMessage[];
}

/** Sent after each list, and when a client or a newer tab comes or goes. */
export interface HarnessStatusMessage {
  type: 'harness_status';
  /** Whether an MCP client is there. */
  attached: boolean;
  /** When a client was last heard from, in ms since 1970. */
  last_activity_ms: number | null;
  /** True while a newer tab takes the calls. */
  standby?: boolean;
  /** This tab's tools that are left out of a client's list, each with the cause in English. Absent if there are none. */
  unlisted?: { name: string; reason: string }[];
}

export type ServerToBrowserMessage =
  | HelloAcceptedMessage
  | HelloRejectedMessage
  | InvokeMessage
  | ProceedMessage
  | CancelMessage
  | PingMessage
  | ToolActivityMessage
  | ToolActivitiesMessage
  | HarnessStatusMessage;
