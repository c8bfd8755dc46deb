import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import { isDeeperThan } from '../toolkit/core/depth.js';
import type {
  BrowserToServerMessage,
  CallState,
  HarnessStatusMessage,
  HelloMessage,
  NavigationMessage,
  ServerToBrowserMessage,
  ToolActivityMessage,
  ToolDefinition,
} from '../toolkit/core/relay/protocol.ts';
import { CLOSE } from '../toolkit/core/relay/wire.js';
import { hangUp } from './frames.ts';
import type { Limits } from './limits.ts';
import { unlistedAmong } from './mcp-tools.ts';
import { CANCELLED, type CallOptions, failure, lost, notSent, type Outcome } from './page.ts';
import { asText, readResult } from './results.ts';

const CLOSED = 'The tab closed or reloaded.';
const NAVIGATED = 'The tab loaded a new page before the tool had answered.';

const WAITS_FOR_PERSON: CallState[] = ['behind_prompt', 'awaiting_approval', 'awaiting_submit'];

const PREVIEW_LENGTH = 500;
/** Activity frames are only for display, so they are delayed to let the call's own frames go first. */
const ACTIVITY_DELAY_MS = 50;

interface Call {
  /** The last state that the tab reported. */
  state?: CallState;
  enter(state: CallState): void;
  finish(outcome: Outcome): void;
}

const kindOf = ({ mutation, annotations }: ToolDefinition) =>
  mutation ? 'mutation' : annotations?.readOnlyHint ? 'data' : 'ui';

function timedOut(state: CallState | undefined, seconds: number) {
  const message =
    state === 'approved'
      ? `The call was approved, but was still waiting for its turn after ${seconds} s, so it was cancelled.`
      : `The tool gave no answer in ${seconds} s.`;
  return failure(message, 'timeout');
}

function summarize({ result, error, error_code }: Outcome) {
  if (error !== undefined) return { status: error_code === 'denied' ? 'denied' : 'error', error, error_code } as const;
  const { content, isError } = readResult(result);
  const preview = asText(content[0]?.type === 'text' ? content[0].text : result).slice(0, PREVIEW_LENGTH);
  return isError
    ? ({ status: 'error', error: preview } as const)
    : ({ status: 'ok', result_preview: preview } as const);
}

/** One tab whose `hello` was accepted, and its calls. It emits `change` when it has listed its tools, or has gone. */
export class Tab extends EventEmitter<{ change: []; navigation: [NavigationMessage['state']] }> {
  readonly id: string;
  readonly openedAt: number;
  readonly title?: string;
  /** Undefined until the tab has listed them. */
  tools?: Map<string, ToolDefinition>;
  unlisted: HarnessStatusMessage['unlisted'];
  isGone = false;

  #socket: WebSocket;
  #limits: Limits;
  #hello: HelloMessage;
  #closeReason = CLOSED;
  #hasUnloaded = false;
  #calls = new Map<string, Call>();
  #activity: ToolActivityMessage[] = [];
  #pings: NodeJS.Timeout;
  #silence: NodeJS.Timeout;

  constructor(socket: WebSocket, hello: HelloMessage, limits: Limits) {
    super();
    this.id = hello.tab_id;
    this.openedAt = hello.opened_at ?? Date.now();
    this.title = hello.title;
    this.#socket = socket;
    this.#limits = limits;
    this.#hello = hello;
    this.#pings = setInterval(() => this.send({ type: 'ping' }), limits.silenceMs / 3);
    this.#silence = setTimeout(() => this.drop('The tab stopped answering.', 1001), limits.silenceMs);
    socket.on('close', () => this.#end(this.#closeReason, true));
    socket.on('error', (error) => this.drop(`The tab's connection failed: ${error.message}.`));
  }

  send(frame: ServerToBrowserMessage) {
    // Calls are refused long before the buffer is this full, so only a tab that sends without ever reading reaches this
    // limit.
    if (this.#socket.bufferedAmount > 4 * this.#limits.unreadBytes) this.drop('The tab stopped reading.', 1001);
    else this.#socket.send(JSON.stringify(frame));
  }

  /** While a tab is paused, what it sends waits in the browser. */
  setPaused(isPaused: boolean) {
    if (isPaused) this.#socket.pause();
    else this.#socket.resume();
  }

  receive(frame: BrowserToServerMessage) {
    this.#silence.refresh();
    if (frame.type === 'hello') {
      this.drop('The tab said hello twice.');
    } else if (frame.type === 'tools/list' || frame.type === 'tools/changed') {
      const sorted = frame.tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
      this.tools = new Map(sorted.map((tool) => [tool.name, tool]));
      const unlisted = unlistedAmong(sorted);
      this.unlisted = unlisted.length > 0 ? unlisted : undefined;
      this.emit('change');
    } else if (frame.type === 'navigation') {
      if (frame.state === 'unloading') this.#hasUnloaded = true;
      else this.#closeReason = frame.state === 'started' ? NAVIGATED : CLOSED;
      this.emit('navigation', frame.state);
    } else if (frame.type === 'call_status') {
      this.#calls.get(frame.call_id)?.enter(frame.state);
    } else if (frame.type === 'result') {
      const { result, error_code, error = error_code && 'The page gave no reason.' } = frame;
      const { depth } = this.#limits;
      const tooDeep = isDeeperThan(result, depth) && failure(`The result is nested deeper than ${depth} levels.`);
      this.#calls.get(frame.call_id)?.finish(error === undefined ? tooDeep || { result } : failure(error, error_code));
    }
  }

  async call(tool_name: string, args: Record<string, unknown>, { signal, onStatus }: CallOptions): Promise<Outcome> {
    const { callsPerTab, callMs, unreadBytes } = this.#limits;
    const tool = this.tools?.get(tool_name);
    if (!tool) return failure(`The page no longer has a tool named "${tool_name}".`);
    if (signal.aborted) return CANCELLED;
    if (this.#calls.size >= callsPerTab) return failure(`${callsPerTab} calls are under way. Wait for one to finish.`);
    if (this.#socket.bufferedAmount > unreadBytes) return notSent('tab');

    const call_id = randomUUID();
    const activity = { type: 'tool_activity', activity_id: call_id, tool_name, kind: kindOf(tool) } as const;
    this.send({ type: 'invoke', call_id, tool_name, args });
    this.#report({ ...activity, status: 'started', args });

    return new Promise((resolve) => {
      const giveUp = (outcome: Outcome) => {
        this.send({ type: 'cancel', call_id });
        call.finish(outcome);
      };
      const cancel = () => giveUp(CANCELLED);
      const timeOut = () => giveUp(timedOut(call.state, callMs / 1000));
      let clock = setTimeout(timeOut, callMs);
      const call: Call = {
        enter: (state) => {
          call.state = state;
          clearTimeout(clock);
          if (!WAITS_FOR_PERSON.includes(state)) clock = setTimeout(timeOut, callMs);
          if (state === 'approved') this.send({ type: 'proceed', call_id });
          onStatus?.(state);
        },
        finish: (outcome) => {
          clearTimeout(clock);
          signal.removeEventListener('abort', cancel);
          this.#calls.delete(call_id);
          resolve(outcome);
          this.#report({ ...activity, ...summarize(outcome) });
        },
      };
      this.#calls.set(call_id, call);
      signal.addEventListener('abort', cancel);
    });
  }

  #report(activity: ToolActivityMessage) {
    if (this.#activity.push(activity) > 1) return;
    setTimeout(() => {
      const activities = this.#activity.splice(0);
      if (this.#hello.takes_activities) this.send({ type: 'tool_activities', activities });
      else for (const frame of activities) this.send(frame);
    }, ACTIVITY_DELAY_MS);
  }

  /** Fails the tab's calls at once, without waiting for it to acknowledge the close. */
  drop(reason: string, code = CLOSE.refused) {
    if (this.isGone) return;
    this.setPaused(false);
    hangUp(this.#socket, code, reason);
    this.#end(reason, false);
  }

  #end(reason: string, wasClosedByTab: boolean) {
    if (this.isGone) return;
    this.isGone = true;
    clearInterval(this.#pings);
    clearTimeout(this.#silence);
    // A tab that the relay hangs up on may still take an approval, or have sent one that the relay hasn't read.
    const knowsOfEveryApproval = this.#hello.waits_to_proceed || wasClosedByTab;
    for (const { state, finish } of this.#calls.values()) {
      const didNotRun = (because: string) => finish(failure(`${reason} The call ${because}, so it did not run.`));
      if (state === 'awaiting_approval' && knowsOfEveryApproval) didNotRun('was never approved');
      // A page cancels its calls as it says that it unloads, so the relay has heard of every one that started.
      else if (state === 'behind_prompt' && this.#hasUnloaded) didNotRun('was still waiting for its turn');
      else finish(lost(reason));
    }
    this.emit('change');
  }
}
