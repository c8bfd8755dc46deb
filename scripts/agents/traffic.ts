// A proxy between an agent program and its MCP server, which counts what they say about the tool list.
import { request } from 'node:http';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { serveOnLoopback } from './stand-in.ts';

/** Gemini CLI lists a second time half a second after a notification. */
const QUIET_MS = 1000;

export async function meterTraffic(serverUrl: string) {
  const counts = { notifications: 0, lists: 0 };
  const proxy = await serveOnLoopback(async (incoming, response) => {
    const body = await buffer(incoming);
    if (body.includes('"tools/list"')) counts.lists++;
    const { host, ...headers } = incoming.headers;
    const forwarded = request(serverUrl + incoming.url, { method: incoming.method, headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.on('data', (chunk) => {
        counts.notifications += String(chunk).split('notifications/tools/list_changed').length - 1;
      });
      pipeline(answer, response, () => {});
    });
    forwarded.on('error', () => response.destroy()).end(body);
  });

  return {
    ...proxy,
    /** Resolves to the counts once they have stopped moving. */
    async settled() {
      for (;;) {
        const before = { ...counts };
        await delay(QUIET_MS);
        if (before.lists === counts.lists && before.notifications === counts.notifications) return before;
      }
    },
  };
}
