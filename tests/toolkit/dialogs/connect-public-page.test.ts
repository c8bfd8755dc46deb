// The shop under a name of its own. The browser is told that the name means this test's server, and that it is public.
import { quickLaunchOptions } from '../../../scripts/launch.ts';
import { startPrivateRelay } from '../../../scripts/relay-rig.ts';
import { renderShop } from '../../support/connect.ts';
import { expect, test } from '../../support/fixtures.ts';

test('a public page pairs only if the browser and the relay allow it, and the dialog says which does not', async ({
  playwright,
  server,
}) => {
  const { host, port } = new URL(server.url);
  const origin = `http://shop.test:${port}`;
  const { executablePath, args } = quickLaunchOptions();
  const asPublic = [
    '--host-resolver-rules=MAP shop.test 127.0.0.1',
    '--no-proxy-server',
    `--unsafely-treat-insecure-origin-as-secure=${origin}`,
    `--ip-address-space-overrides=${host}=public`,
  ];
  const browser = await playwright.chromium.launch({ executablePath, args: [...args, ...asPublic] });
  const [allowing, refusing] = await Promise.all([
    startPrivateRelay({ allowedOrigins: [origin] }),
    startPrivateRelay(),
  ]);
  try {
    const page = await browser.newPage();
    const pointAt = ({ url }) => page.evaluate((relayBaseUrl) => render({ relayBaseUrl }), url);
    await page.context().grantPermissions([]);
    await renderShop(page, { relayBaseUrl: allowing.url }, origin);
    await page.getByRole('button', { name: 'Set up' }).click();
    await expect(page.getByRole('alert')).toContainText('The browser blocks this site');

    await page.context().grantPermissions(['local-network-access']);
    await pointAt(refusing);
    await expect(page.getByRole('alert')).toContainText('but not to this site');
    await expect(page.locator('pre')).toContainText(`--allow-origin ${origin}`);

    await pointAt(allowing);
    await expect(page.getByText('claude mcp add')).toBeVisible();
  } finally {
    await Promise.all([browser, allowing, refusing].map((part) => part.close()));
  }
});
