// What `toolchange` costs an MCP client that lists the tools again on each notification.
import { expect, type Page } from '@playwright/test';
import { formatTable } from '../common/node/table.ts';
import type { Step } from '../devtools/meter/types.ts';
import type { Lab } from '../lab/lab.js';
import { SCENARIOS } from '../lab/scenarios.js';
import { HOOKS } from '../lab/settings.js';
import { text } from '../lab/text.js';
import type { ToolSource } from '../toolkit/core/types.ts';
import { openLab, playSteps, readCounters, restartLab } from './lab-page.ts';
import { connectClient, startPrivateRelay } from './relay-rig.ts';
import { meterTraffic } from './traffic.ts';

declare const window: { demo: { lab: Lab } };

/**
 * Pairs the lab with the relay. The handle has the `token`, and `stop` ends the pairing.
 * The tab and the relay both drop a list that hasn't changed. To measure a bridge that doesn't, `sendsEveryList` hands
 * them one list for each event, and makes it differ from the last in a field that no client is shown.
 */
function pair(page: Page, relayBaseUrl: string, sendsEveryList: boolean) {
  const modules = ['toolkit/core/relay/session.js', 'lab/connect/source.js'].map(
    (path) => new URL(path, page.url()).href,
  );
  return page.evaluateHandle(
    async ({ modules, relayBaseUrl, sendsEveryList }) => {
      const [{ createRelaySession }, { createLabSource }] = await Promise.all(modules.map((url) => import(url)));
      const lab: ToolSource = createLabSource(window.demo.lab);
      let tools = await lab.list();
      let events = 0;
      let forwarded = Promise.resolve();
      const unfiltered: ToolSource = {
        list() {
          return tools.map((tool) => ({ ...tool, mutation: tool.mutation || (events % 2 ? false : undefined) }));
        },
        subscribe(listener) {
          return lab.subscribe(() => {
            const listed = lab.list();
            forwarded = forwarded.then(async () => {
              tools = await listed;
              events++;
              listener();
              await new Promise((resolve) => setTimeout(resolve));
            });
          });
        },
        async call(...call) {
          await forwarded;
          return lab.call(...call);
        },
      };
      const session = createRelaySession({ relayBaseUrl, storageKey: relayBaseUrl });
      session.serve({ source: sendsEveryList ? unfiltered : lab });
      const stop = session.start();
      while (session.getState().status !== 'ready') {
        if (session.getState().problem) throw new Error(`The lab couldn't pair: ${session.getState().problem.code}.`);
        await new Promise((resolve) => session.subscribe(resolve));
      }
      return { token: String(session.getState().connectionToken), stop };
    },
    { modules, relayBaseUrl, sendsEveryList },
  );
}

/** What some steps in the open lab cost a client. */
export async function measureSteps(page: Page, sendsEveryList: boolean, steps: readonly Step[]) {
  await using relay = await startPrivateRelay();
  using traffic = await meterTraffic(relay.url);
  let listsSent = 0;
  page.once('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => payload.includes('"tools/changed"') && listsSent++),
  );
  const pairing = await pair(page, relay.url, sendsEveryList);
  const token = await pairing.evaluate(({ token }) => token);
  const client = await connectClient(traffic.url, token, { sdk: '1.x', onToolsChanged() {} });
  const patience = { timeout: 30_000 };
  await expect.poll(() => traffic.progress.isListening, patience).toBe(true);

  const before = await readCounters(page);
  await playSteps(page, steps);
  // The tab sends messages in order, so once this call is answered, all earlier tool lists have been sent.
  await client.call('get_cart_items');
  const toolchange = (await readCounters(page)).toolchange - before.toolchange;
  await expect.poll(() => traffic.progress.listsAnswered, patience).toBe(listsSent);
  await client.close();
  await pairing.evaluate(({ stop }) => stop());
  return { toolchange, ...traffic.counts };
}

/** The five changes under each hook, with every event forwarded and with the normal filter. */
export async function clientCostTable(page: Page, labUrl?: string) {
  await openLab(page, { lang: 'en' }, labUrl);
  const rows = [];
  for (const sendsEveryList of [true, false]) {
    for (const hook of HOOKS) {
      await restartLab(page, { hook });
      const cost = await measureSteps(page, sendsEveryList, SCENARIOS.fiveChanges);
      const counts = Object.values(cost).map((count) => count.toLocaleString('en'));
      rows.push([sendsEveryList ? 'every event' : 'changed lists', text.en.hooks[hook], ...counts]);
    }
  }
  return formatTable(['forwarded', 'hook', 'toolchange', 'notifications', 'list requests', 'bytes'], rows);
}
