// A proxy between a client and its MCP server, which counts what they say about the tool list.
import { request } from 'node:http';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { serveOnLoopback } from './agents/stand-in.ts';

export async function meterTraffic(serverUrl: string) {
  // The bytes are those of the answers to the list requests.
  const counts = { notifications: 0, lists: 0, bytes: 0 };
  const progress = { isListening: false, listsAnswered: 0 };
  const proxy = await serveOnLoopback(async (incoming, response) => {
    const body = await buffer(incoming);
    const isList = body.includes('"tools/list"');
    if (isList) counts.lists++;
    const { host, ...headers } = incoming.headers;
    const forwarded = request(serverUrl + incoming.url, { method: incoming.method, headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      progress.isListening ||= incoming.method === 'GET';
      answer.on('data', (chunk) => {
        if (isList) counts.bytes += chunk.length;
        counts.notifications += String(chunk).split('notifications/tools/list_changed').length - 1;
      });
      pipeline(answer, response, () => isList && progress.listsAnswered++);
    });
    forwarded.on('error', () => response.destroy()).end(body);
  });
  return { ...proxy, counts, progress };
}
