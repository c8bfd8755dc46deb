// The shop under a name of its own. The browser is told that the name means this test's server, and that it is public.
import { launchOptions } from '../../../scripts/launch.ts';
import { startPrivateRelay } from '../../../scripts/relay-rig.ts';
import { renderShop } from '../../support/connect.ts';
import { test as base, expect } from '../../support/fixtures.ts';

const test = base.extend({
  async visit({ playwright, server }, use) {
    const { host, port } = new URL(server.url);
    const origin = `http://shop.test:${port}`;
    const options = launchOptions();
    options.args.push(
      '--host-resolver-rules=MAP shop.test 127.0.0.1',
      '--no-proxy-server',
      `--unsafely-treat-insecure-origin-as-secure=${origin}`,
      `--ip-address-space-overrides=${host}=public`,
    );
    const browser = await playwright.chromium.launch(options);
    let relay: Awaited<ReturnType<typeof startPrivateRelay>>;
    await use(async ({ browserAllows, relayAllows }) => {
      relay = await startPrivateRelay({ allowedOrigins: relayAllows ? [origin] : [] });
      const page = await browser.newPage();
      await page.context().grantPermissions(browserAllows ? ['local-network-access'] : []);
      await renderShop(page, { relayBaseUrl: relay.url }, origin);
      await page.getByRole('button', { name: 'Set up' }).click();
      return { page, origin };
    });
    await browser.close();
    await relay?.close();
  },
});

test('when the browser blocks access to loopback, the dialog names that cause', async ({ visit }) => {
  const { page } = await visit({ browserAllows: false, relayAllows: true });
  await expect(page.getByRole('alert')).toContainText('The browser blocks this site');
});

test("when the relay doesn't know the origin, the dialog gives the flag", async ({ visit }) => {
  const { page, origin } = await visit({ browserAllows: true, relayAllows: false });
  await expect(page.getByRole('alert')).toContainText('but not to this site');
  await expect(page.locator('pre')).toContainText(`--allow-origin ${origin}`);
});

test('when both allow it, a public page pairs', async ({ visit }) => {
  const { page } = await visit({ browserAllows: true, relayAllows: true });
  await expect(page.getByText('claude mcp add')).toBeVisible();
});
