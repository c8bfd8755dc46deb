import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { isPortTaken, parsePort } from '../common/node/port.ts';
import { parseOrigin } from './access.ts';
import { LIMITS } from './limits.ts';

const DEFAULT_PORT = 7331;
const LONGEST_CALL_SECONDS = 86_400;

const HELP = `Usage: webmcp-lab relay [options]

Lets MCP clients call the WebMCP tools of a page in your browser. It listens on
loopback only, and is meant for one developer's machine.

  --port N                the relay's port (default: ${DEFAULT_PORT}; 0 takes a free one)
  --allow-origin ORIGIN   also let in pages from ORIGIN, such as https://example.com;
                          repeatable (pages on localhost are always let in)
  --call-timeout SECONDS  how long a tool may run, not counting the wait for
                          approval (default: ${LIMITS.callMs / 1000})
  --data-dir FOLDER       where pairings are kept (default: ~/.webmcp-lab)
  --stdio                 bridge a client that launches commands to the relay that
                          runs on --port, with the page's token in WEBMCP_LAB_TOKEN
  -h, --help              show this help`;

function parseCallTimeout(text: string) {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= LONGEST_CALL_SECONDS) return seconds * 1000;
  throw new Error(
    `--call-timeout takes a number of seconds, above 0 and up to ${LONGEST_CALL_SECONDS}, not "${text}".`,
  );
}

function readToken() {
  const token = process.env.WEBMCP_LAB_TOKEN?.trim().replace(/^bearer\s+/i, '') ?? '';
  if (/^\w+$/.test(token)) return token;
  throw new Error("--stdio needs the page's token, and nothing else, in the environment variable WEBMCP_LAB_TOKEN.");
}

export async function main(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: 'string' },
      'allow-origin': { type: 'string', multiple: true },
      'call-timeout': { type: 'string' },
      'data-dir': { type: 'string' },
      stdio: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(HELP);
  const port = values.port === undefined ? DEFAULT_PORT : parsePort(values.port);

  if (values.stdio) {
    const misplaced = Object.keys(values).find((flag) => flag !== 'stdio' && flag !== 'port');
    if (misplaced) throw new Error(`--${misplaced} belongs to the relay itself, not to its --stdio bridge.`);
    return (await import('./stdio.ts')).bridgeStdio(port, readToken());
  }

  const allowedOrigins = (values['allow-origin'] ?? []).flatMap((list) => list.split(',')).map(parseOrigin);
  const callMs = values['call-timeout'] === undefined ? LIMITS.callMs : parseCallTimeout(values['call-timeout']);
  const dataDir = resolve(values['data-dir'] ?? join(homedir(), '.webmcp-lab'));
  const { startRelay } = await import('./server.ts');
  const relay = await startRelay({ port, dataDir, allowedOrigins, limits: { callMs } }).catch((error) => {
    if (!isPortTaken(error)) throw error;
    throw new Error(`Port ${port} is in use, perhaps by another relay. Choose another with --port.`);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, relay.close);

  console.log(`The relay is at ${relay.url}
Pages from ${['localhost', ...allowedOrigins].join(' and ')} may pair. The page then shows how to add your MCP client.
Press Ctrl+C to stop.`);
}
