import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { openLab } from '../../scripts/lab-page.ts';
import { connectClient, pairLab } from '../../scripts/relay-rig.ts';
import { expect, test } from '../support/fixtures.ts';
import { INSTALL_TIMEOUT, installedApp, startInstalled, typeCheck } from '../support/packed.ts';

test.describe.configure({ timeout: INSTALL_TIMEOUT });

test('the quick start works from the packed package, over HTTP and with the stdio setup on screen', async ({
  page,
}) => {
  const app = await installedApp();
  const lab = await startInstalled(app, '--port', '0');
  const relay = await startInstalled(app, 'relay', '--port', '0', '--data-dir', mkdtempSync(join(app, 'pairings-')));
  const clients = [];
  try {
    await openLab(page, { view: 'connect' }, lab.url);
    const overHttp = await connectClient(relay.url, await pairLab(page, relay.url));
    clients.push(overHttp);
    const adding = overHttp.call('add_flight_to_cart', { flightId: 'IB-6584' });
    await page.getByRole('button', { name: 'Approve' }).click();
    await adding;
    await expect(page.getByRole('button', { name: 'Remove IB-6584' })).toBeVisible();

    await page.getByRole('radio', { name: 'stdio' }).check();
    const launch = JSON.parse(await page.getByText('WEBMCP_LAB_TOKEN').textContent()).mcpServers['webmcp-lab'];
    expect(launch.args.slice(-2)).toEqual(['--port', new URL(relay.url).port]);
    const overStdio = await connectClient(relay.url, '', { sdk: '1.x', transport: 'stdio', launch });
    clients.push(overStdio);
    expect((await overStdio.call('get_cart_items')).text).toContain('IB-6584');
  } finally {
    await Promise.all([...clients, lab, relay].map((part) => part.close()));
  }
});

test('the hook, the components and the wire protocol come with their types', async () => {
  const source = `
    import type {
      BrowserToServerMessage, ServerToBrowserMessage, HelloMessage, HelloAcceptedMessage, HelloRejectedMessage,
      ToolsListMessage, ToolsChangedMessage, InvokeMessage, ResultMessage, PingMessage, PongMessage,
      ToolActivityMessage, HarnessStatusMessage, ToolDefinition, ToolInputSchema, CreateSessionResponse,
      ConnectionTokenClaims, RelaySessionStatus, UseRelaySessionOptions, UseRelaySessionResult,
    } from 'webmcp-lab';
    import { useConfirmationQueue, useRelaySession } from 'webmcp-lab';
    import { ConfirmationDialog, ConnectDialog, ConnectionStatus } from 'webmcp-lab/connect';

    // @ts-expect-error No frame approves a call.
    export const frame: ServerToBrowserMessage = { type: 'approve', call_id: '1' };

    export function Agent(options: UseRelaySessionOptions) {
      const session: UseRelaySessionResult = useRelaySession(options);
      return [
        <ConnectionStatus session={session} text={{ ready: 'Bereit' }} />,
        <ConnectDialog session={session} open onClose={session.disconnect} />,
        <ConfirmationDialog session={useConfirmationQueue()} text={{ expiresIn: (seconds) => seconds.toFixed() }} />,
        // @ts-expect-error There is no such text.
        <ConnectionStatus session={session} text={{ redy: 'Bereit' }} />,
      ];
    }`;
  await expect(typeCheck(await installedApp(), { 'agent.tsx': source })).resolves.toBeUndefined();
});
