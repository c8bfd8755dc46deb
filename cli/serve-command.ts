import { parseArgs } from 'node:util';
import { isPortTaken, parsePort } from '../common/node/port.ts';
import { serveLab } from './lab-server.ts';

const DEFAULT_PORT = 8080;

const HELP = `Usage: webmcp-lab [--port N]    serve the lab on loopback (default: ${DEFAULT_PORT}, or a free port)
       webmcp-lab relay         connect MCP clients to a page's tools
       webmcp-lab check URL     report WebMCP problems in your own app

Each command takes --help.`;

export async function main(args: string[]) {
  const { values } = parseArgs({ args, options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } } });
  if (values.help) return console.log(HELP);

  const port = values.port === undefined ? DEFAULT_PORT : parsePort(values.port);
  const { url } = await serveLab(port).catch((error) => {
    if (!isPortTaken(error)) throw error;
    if (values.port === undefined) return serveLab();
    throw new Error(`Port ${port} is in use. Choose another with --port.`);
  });
  console.log(`WebMCP Lab is at ${url}\nPress Ctrl+C to stop.`);
}
