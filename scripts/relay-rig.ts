// A relay, a paired lab and a real MCP client, for the tests, the numbers and the video.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioClientTransport1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as StreamableHTTPClientTransport1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Page } from '@playwright/test';
import { CLI_SOURCE } from '../common/node/paths.ts';
import { type RelayOptions, startRelay } from '../relay/server.ts';

/** Arguments for Node that run `webmcp-lab relay` from its source, whatever state `dist/` is in. */
export const RELAY_ARGS = ['--import', import.meta.resolve('tsx'), CLI_SOURCE, 'relay'];

/** A relay in this process, on a free port. Its pairings are in a temporary folder, which `close` removes. */
export async function startPrivateRelay(options: Partial<RelayOptions> = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'webmcp-relay-'));
  let relay = await startRelay({ port: 0, dataDir, ...options });
  const { port, url } = relay;
  async function close() {
    await relay.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
  return {
    port,
    url,
    dataDir,
    stop: () => relay.close(),
    /** Starts the relay again after `stop`, on the same port and with the same folder. */
    async resume() {
      relay = await startRelay({ dataDir, ...options, port });
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** Pairs a lab that shows `?view=connect`, in either language, as a person would. Returns the token on screen. */
export async function pairLab(page: Page, relayUrl: string): Promise<string> {
  const view = page.locator('[data-view=connect]');
  await view.getByRole('textbox').fill(relayUrl);
  await view.getByRole('button', { name: /^(Connect|Conectar)$/ }).click();
  const command = await view.getByText('claude mcp add').textContent();
  return command?.match(/Bearer (\w+)/)?.[1] ?? '';
}

export interface ClientOptions {
  /** The official client: `current` speaks the 2026 revision, and `1.x` the 2025 ones. */
  sdk?: 'current' | '1.x';
  transport?: 'http' | 'stdio';
  /** Called with the new list. The client lists again on each notification, without debouncing. */
  onToolsChanged?(tools: { name: string }[]): void;
  /** For HTTP: replaces the global `fetch`. */
  fetch?: typeof fetch;
  /** For stdio: launches this instead of the relay's bridge. */
  launch?: { command: string; args: string[]; env?: Record<string, string> };
}

export type McpClient = Awaited<ReturnType<typeof connectClient>>;

/** Connects an official MCP client. The result has the same methods for both generations of the SDK. */
export async function connectClient(relayUrl: string, token: string, options: ClientOptions = {}) {
  const { sdk = 'current', transport = 'http', onToolsChanged, fetch } = options;
  const info = { name: 'webmcp-lab-client', version: '1.0.0' };
  const onChanged = (_: Error | null, tools: { name: string }[] | null) => tools && onToolsChanged?.(tools);
  const listChanged = onToolsChanged && { tools: { debounceMs: 0, onChanged } };

  const url = new URL('/mcp', relayUrl);
  const http = { fetch, requestInit: { headers: { authorization: `Bearer ${token}` } } };
  const bridge = [...RELAY_ARGS, '--stdio', '--port', url.port];
  const launch = options.launch ?? { command: process.execPath, args: bridge, env: { WEBMCP_LAB_TOKEN: token } };
  const stdio = { ...launch, stderr: 'ignore' as const };

  let client: Client | Client1;
  if (sdk === 'current') {
    client = new Client(info, { listChanged, versionNegotiation: { mode: { pin: '2026-07-28' } } });
    await client.connect(
      transport === 'http' ? new StreamableHTTPClientTransport(url, http) : new StdioClientTransport(stdio),
    );
  } else {
    client = new Client1(info, { listChanged });
    await client.connect(
      transport === 'http' ? new StreamableHTTPClientTransport1(url, http) : new StdioClientTransport1(stdio),
    );
  }

  return {
    client,
    list: async () => (await client.listTools()).tools,
    /** Resolves to MCP's result, plus the `text` of its first content block. */
    async call(
      name: string,
      args: Record<string, unknown> = {},
      signal?: AbortSignal,
      onprogress?: (progress: { message?: string }) => void,
    ) {
      const request = { name, arguments: args };
      const result = await (client instanceof Client
        ? client.callTool(request, { signal, onprogress })
        : client.callTool(request, undefined, { signal, onprogress }));
      const [firstBlock]: { text?: string }[] = Array.isArray(result.content) ? result.content : [];
      return { ...result, isError: result.isError === true, text: firstBlock?.text ?? '' };
    },
    close: () => client.close(),
  };
}
