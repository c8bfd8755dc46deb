import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mock } from 'node:test';
import { WebSocket } from 'ws';
import { LIMITS } from '../../relay/limits.ts';
import { connectClient, startPrivateRelay } from '../../scripts/relay-rig.ts';
import { commandPath } from './command.ts';
import { test as base, compatUnless, expect } from './fixtures.ts';
import { installLongClock } from './long-clock.ts';

export { expect };

export const CLIENTS = ['current', '1.x'].flatMap((sdk) => ['http', 'stdio'].map((transport) => ({ sdk, transport })));
/** Two of the four clients cover both SDKs and both transports. */
export const tagOf = ({ sdk, transport }) => compatUnless((sdk === 'current') === (transport === 'http'));
export const FIXED_TOOLS = ['webmcp_list_tools', 'webmcp_call_tool'];

export const tool = (name, more = {}) => ({ name, description: `The tool ${name}.`, input_schema: {}, ...more });
export const namesOf = (tools) => tools.map(({ name }) => name).filter((name) => !FIXED_TOOLS.includes(name));
export const errorCode = (result) => result._meta?.['webmcp-lab/error_code'];

export const pair = async (relay) => (await fetch(`${relay.url}/api/sessions`, { method: 'POST' })).json();

/** A bare socket that writes down what it hears. */
export async function openSocket(url, options = {}) {
  const socket = new WebSocket(url, options);
  const frames = [];
  const taken = new Set();
  socket.on('message', (data) => frames.push(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', (code, reason) => resolve({ code, reason: `${reason}` })));
  await once(socket, 'open');
  return {
    socket,
    closed,
    heard: (type) => frames.filter((frame) => frame.type === type),
    send: (frame) => socket.send(JSON.stringify(frame)),
    /** Resolves once the relay has read all that was sent so far, and this socket all that the relay had sent by then. */
    async roundTrip() {
      socket.ping();
      await once(socket, 'pong');
    },
    /** The first frame of this type that no earlier `next` has returned. */
    async next(type) {
      const find = () => frames.find((frame) => frame.type === type && !taken.has(frame));
      while (!find()) await once(socket, 'message');
      const frame = find();
      taken.add(frame);
      return frame;
    },
  };
}

export const hello = ({ connection_token }, more = {}) => {
  return { type: 'hello', tab_id: randomUUID(), origin: '', url: '', connection_token, ...more };
};

/** A tab without a browser. With `answer` it answers every call; without, the test does. */
export async function openFakeTab(pairing, tools, { answer, silent, ...more } = {}) {
  const tab = await openSocket(pairing.ws_url);
  tab.socket.on('message', (data) => {
    const frame = JSON.parse(data);
    if (frame.type === 'ping' && !silent) tab.send({ type: 'pong' });
    if (frame.type === 'invoke' && answer) tab.send({ type: 'result', call_id: frame.call_id, result: answer(frame) });
  });
  tab.send(hello(pairing, more));
  tab.send({ type: 'tools/list', tools });
  await tab.next('harness_status');
  return tab;
}

/** Options for `test.use`. The relay then looks over its pairings only when the test calls `sweepPairings`. */
export const MANUAL_SWEEP = {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async relayOptions({}, use) {
    mock.timers.enable({ apis: ['setInterval'] });
    await use({});
    mock.timers.reset();
  },
};
export const sweepPairings = () => mock.timers.tick(LIMITS.silenceMs);

export const test = base.extend({
  relayOptions: [{}, { option: true }],
  clientKind: [{ sdk: '1.x', transport: 'http' }, { option: true }],
  async relay({ relayOptions }, use) {
    const relay = await startPrivateRelay(relayOptions);
    await use(relay);
    await relay.close();
  },
  /** Moves the relay's clock on, for limits that are set to an hour or more. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async skipTime({}, use) {
    const clock = installLongClock();
    await use(clock.skip);
    clock.restore();
  },
  pairing: async ({ relay }, use) => use(await pair(relay)),
  /** Connects an official client, given a token or a pairing. */
  async connect({ relay, clientKind }, use) {
    const clients = [];
    await use(async (token, options) => {
      const WEBMCP_LAB_TOKEN = token.connection_token ?? token;
      const args = [commandPath(), 'relay', '--stdio', '--port', String(relay.port)];
      const launch = { command: process.execPath, args, env: { WEBMCP_LAB_TOKEN } };
      clients.push(await connectClient(relay.url, WEBMCP_LAB_TOKEN, { launch, ...clientKind, ...options }));
      return clients.at(-1);
    });
    await Promise.all(clients.map((client) => client.close()));
  },
});
