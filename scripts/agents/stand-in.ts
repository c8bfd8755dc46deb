// A loopback server in the model's place. It holds each request until the script says which tool to call.
import { EventEmitter, on, once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { portOf } from '../../common/node/port.ts';
import type { ModelApi, ModelRequest } from './model-apis.ts';

export async function serveOnLoopback(listener: RequestListener) {
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${portOf(server)}`, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

export async function startStandIn(api: ModelApi) {
  const events = new EventEmitter();
  const arrivals = on(events, 'request');
  const requests: ModelRequest[] = [];
  let held: ServerResponse | undefined;

  const server = await serveOnLoopback(async (incoming, response) => {
    if (incoming.method !== 'POST') return response.end();
    const request = api.read((await json(incoming)) as never);
    // A program may also ask for a title or a summary. Such a request has no tools, and is refused.
    if (request.tools.length === 0) return response.writeHead(400).end();
    events.emit('request', request, response);
  });

  async function nextRequest() {
    const [request, response]: [ModelRequest, ServerResponse] = (await arrivals.next()).value;
    held = response;
    requests.push(request);
    return request;
  }

  return {
    ...server,
    requests,
    nextRequest,
    /** Makes the wait for a request fail. */
    fail: (error: Error) => events.listenerCount('error') > 0 && events.emit('error', error),

    /** Answers the held request with a call of the tool, whatever its prefix. Resolves to the next request. */
    call(tool: string, input: object = {}) {
      const offered = requests.at(-1)?.tools.map(({ name }) => name) ?? [];
      const name = offered.find((name) => name.endsWith(tool));
      if (!name) throw new Error(`The model was not offered ${tool}, only ${offered.join(', ')}.`);
      const answer = api.call(name, input, `call_${requests.length}`);
      held?.writeHead(200, { 'content-type': 'text/event-stream' });
      held?.end(answer.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
      return nextRequest();
    },
  };
}
