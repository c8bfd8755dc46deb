// Starts the peer's server as its own command does, but on any free port, which that command has no option for.
import { writeFileSync } from 'node:fs';
import { LocalRelayMcpServer } from '@mcp-b/webmcp-local-relay';

const relay = new LocalRelayMcpServer({ bridgeOptions: { host: '127.0.0.1', port: 0, allowedOrigins: ['*'] } });
await relay.start();
writeFileSync(String(process.argv[2]), String(relay.bridge.port));
await relay.startStdio();
process.stdin.once('end', () => process.exit());
