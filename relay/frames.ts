import type { WebSocket } from 'ws';
import { z } from 'zod';
import { isDeeperThan } from '../toolkit/core/depth.js';
import { messageOf } from '../toolkit/core/errors.js';
import type { BrowserToServerMessage, CancelMessage, InvokeMessage } from '../toolkit/core/relay/protocol.ts';
import { CALL_STATES, ERROR_CODES } from '../toolkit/core/relay/wire.js';
import { LIMITS } from './limits.ts';

const record = z.record(z.string(), z.unknown());
const call_id = z.string();

/** An optional field, for which `null` also means absent. */
const optional = <Value>(schema: z.ZodType<Value>) => schema.nullish().transform((value) => value ?? undefined);

/** An optional field that is ignored if it has the wrong type, so that one odd tool doesn't cost a page the others. */
const lenient = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

const Tool = z.object({
  name: z.string().min(1),
  title: lenient(z.string()),
  description: z.string().catch(''),
  // An input schema that isn't an object is replaced by an invalid one, so the page is told that the tool is unlisted.
  input_schema: optional(record)
    .transform((schema) => schema ?? {})
    .catch({ type: 'invalid' }),
  output_schema: lenient(record),
  annotations: lenient(record),
  mutation: lenient(z.boolean()),
});

const tools = z
  .array(z.unknown())
  .max(LIMITS.tools, `a page may offer ${LIMITS.tools} tools at most`)
  .refine((list) => !isDeeperThan(list, LIMITS.depth), `nested deeper than ${LIMITS.depth} levels`)
  .pipe(z.array(Tool))
  .refine((list) => new Set(list.map(({ name }) => name)).size === list.length, 'two tools have the same name');

export const TabFrame: z.ZodType<BrowserToServerMessage> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('hello'),
    tab_id: z.string(),
    origin: z.string(),
    url: z.string(),
    title: optional(z.string()),
    connection_token: z.string(),
    opened_at: optional(z.number()),
    waits_to_proceed: optional(z.boolean()),
    takes_activities: optional(z.boolean()),
  }),
  z.object({ type: z.literal('tools/list'), tools }),
  z.object({ type: z.literal('tools/changed'), tools }),
  z.object({ type: z.literal('call_status'), call_id, state: z.enum(CALL_STATES) }),
  z.object({
    type: z.literal('result'),
    call_id,
    result: z.unknown().optional(),
    error: optional(z.string()),
    error_code: optional(z.enum(ERROR_CODES)).catch('failed'),
  }),
  z.object({ type: z.literal('navigation'), state: z.enum(['started', 'cancelled', 'unloading']) }),
  z.object({ type: z.literal('pong') }),
]);

export const BridgeFrame: z.ZodType<InvokeMessage | CancelMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('invoke'), call_id, tool_name: z.string(), args: record }),
  z.object({ type: z.literal('cancel'), call_id }),
]);

export const describeIssue = ({ issues: [issue] }: z.ZodError) =>
  [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');

/** Passes each valid frame to `receive`. Calls `refuse` with the reason if a frame is invalid or `receive` throws. */
export function readFrames<Frame>(
  socket: WebSocket,
  schema: z.ZodType<Frame>,
  receive: (frame: Frame) => void,
  refuse: (reason: string) => void,
) {
  socket.on('message', (data) => {
    if (socket.readyState !== socket.OPEN) return;
    try {
      receive(schema.parse(JSON.parse(String(data))));
    } catch (error) {
      // A SyntaxError's message isn't passed on, because it quotes the frame, which may hold a token.
      if (error instanceof SyntaxError) refuse('Malformed frame: not JSON.');
      else refuse(error instanceof z.ZodError ? `Malformed frame: ${describeIssue(error)}.` : messageOf(error));
    }
  });
}

/** Closes the socket. The reason is cut to 123 ASCII characters, which is all that a close frame holds. */
export const hangUp = (socket: WebSocket, code: number, reason: string) =>
  socket.close(code, reason.replace(/[^ -~]/g, '?').slice(0, 123));
