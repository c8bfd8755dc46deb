import AxeBuilder from '@axe-core/playwright';
import { connectClient } from '../../../scripts/relay-rig.ts';
import { clientSetups } from '../../../toolkit/dialogs/connect/clients.js';
import { ENGLISH } from '../../../toolkit/dialogs/connect/text.js';
import { logOf, openShop, renderShop, sessionOf } from '../../support/connect.ts';
import { compatUnless } from '../../support/fixtures.ts';
import { holdPrompts } from '../../support/prompt-clock.ts';
import { errorCode, expect, namesOf, test } from '../../support/relay.ts';

const violations = async (page) =>
  (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.map(({ id }) => id);
const button = (page, name) => page.getByRole('button', { name, exact: true });

const arm = (page) => page.evaluate(() => arm());

test.describe('the confirmation dialog', () => {
  test('shows one call at a time, with a countdown and the queue, and Escape denies', async ({
    page,
    relay,
    connect,
  }) => {
    const client = await connect(await openShop(page, relay, { confirmationWindowSeconds: 50, queue: false }));
    const prompt = page.getByRole('alertdialog', { name: 'Allow this action?' });
    await button(page, 'Set up').focus();
    const first = client.call('buy', { item: '<b>tea</b>\u202e' });
    await expect(prompt).toHaveAccessibleDescription('Buy <b>tea</b>\\u{202e}');
    await expect(prompt.getByRole('definition')).toHaveText('<b>tea</b>\\u{202e}');
    const second = client.call('buy', { item: 'jam' });
    await expect(prompt).toContainText('1 more waiting');
    await expect(prompt.getByRole('timer')).toHaveText(/^Expires in [34]\d s$/);

    await page.keyboard.press('Escape');
    expect(errorCode(await first)).toBe('denied');
    await expect(prompt).toContainText('Buy jam');
    await expect(button(page, 'Deny')).toBeFocused();
    await expect(button(page, 'Approve')).toBeEnabled();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect((await second).text).toBe('order 1');
    await expect(button(page, 'Set up')).toBeFocused();
  });

  test('only input that was meant for a call answers it', async ({ page, relay, connect }) => {
    const client = await connect(await openShop(page, relay, { queue: false }));
    await page.evaluate(holdPrompts);
    const prompt = page.getByRole('alertdialog');
    const [approve, deny] = [button(page, 'Approve'), button(page, 'Deny')];
    const takeLog = () => page.evaluate(() => log.splice(0));

    await test.step("a click in a dialog's first moment is ignored", async () => {
      const call = client.call('buy', { item: 'tea' });
      await approve.click({ force: true });
      await page.evaluate(() => skip(500));
      await expect(approve).toBeEnabled();
      await page.keyboard.press('Escape');
      expect([errorCode(await call), await takeLog()]).toEqual(['denied', []]);
    });

    await test.step("a script's click is ignored, and a double click approves one call", async () => {
      const first = client.call('buy', { item: 'tea' });
      await arm(page);
      await approve.evaluate((approve) => {
        approve.click();
        approve.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
      });
      const second = client.call('buy', { item: 'jam' });
      await expect(prompt).toContainText('1 more waiting');
      expect(await takeLog()).toEqual([]);

      await approve.dblclick();
      await first;
      await arm(page);
      await deny.click();
      expect([errorCode(await second), await takeLog()]).toEqual(['denied', ['tea']]);
    });

    await test.step('a double click or a held key answers only the call that was seen', async () => {
      for (const [index, item] of ['tea', 'jam', 'oil', 'rice'].entries()) {
        client.call('buy', { item }).catch(() => {});
        await page.waitForFunction((count) => session.pendingQueueLength === count, index + 1);
      }
      await arm(page);
      await deny.dblclick();
      for (const [key, shown, next] of [
        ['Enter', 'jam', 'oil'],
        ['Escape', 'oil', 'rice'],
      ]) {
        await expect(prompt).toContainText(`Buy ${shown}`);
        await arm(page);
        await page.keyboard.down(key);
        await expect(prompt).toContainText(`Buy ${next}`);
        await arm(page);
        await page.keyboard.down(key);
        await page.keyboard.up(key);
      }
      await approve.click();
      await page.waitForFunction(() => log.length > 0);
      expect(await takeLog()).toEqual(['rice']);
    });

    await test.step('typing that a prompt interrupts answers nothing', async () => {
      await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
      const call = client.call('buy', { item: 'tea' });
      await expect(deny).toBeFocused();
      for (const key of ['Escape', 'a', 'Space', 'b', 'Enter', 'Tab', 'Enter']) {
        await page.keyboard.press(key);
        await page.evaluate(() => skip(400));
      }
      expect(await takeLog()).toEqual([]);
      await page.evaluate(() => skip(1000));
      await expect(approve).toBeEnabled();
      await page.keyboard.press('Alt+Enter');
      expect((await call).text).toBe('order 1');
    });
  });

  test("the provider's own says what changed after an approval, and a reload leaves the call unrun", async ({
    page,
    relay,
    connect,
  }) => {
    const props = { relayBaseUrl: relay.url, usesDefaultDialog: true };
    const client = await connect(await openShop(page, relay, { ...props, price: ' for $10' }));
    const prompt = page.getByRole('alertdialog');
    await client.call('cart.read');
    expect(await page.evaluate(() => calls)).toMatchObject([{ toolName: 'cart.read', caller: 'relay' }]);

    const call = client.call('buy', { item: 'tea' });
    await expect(prompt).toHaveAccessibleDescription('Buy tea for $10');
    await page.evaluate((props) => render(props), { ...props, price: ' for $900' });
    await button(page, 'Approve').click();
    await expect(prompt).toHaveAccessibleDescription(
      'This changed after you approved it, so it has not run. You had approved: Buy tea for $10 Buy tea for $900',
    );
    expect(await logOf(page)).toEqual([]);
    await page.reload();
    expect((await call).text).toBe('The tab closed or reloaded. The call was never approved, so it did not run.');
  });

  test("also asks about the browser's own agent, in the app's own words and colours", async ({
    page,
    relay,
    connect,
  }) => {
    await connect(await openShop(page, relay, { text: { connected: 'Verbunden', approve: 'Erlauben' } }));
    await page.addStyleTag({ content: ':root { --webmcp-accent: rgb(1, 2, 3) }' });
    await expect(page.getByRole('status')).toHaveText('Verbunden');
    const result = page.evaluate(async () => {
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'buy');
      return document.modelContext.executeTool(tool, { item: 'tea' });
    });
    await expect(button(page, 'Erlauben')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
    await button(page, 'Erlauben').click();
    expect(await result).toBe('order 1');
  });
});

test('each client gets its setup in its own format', () => {
  const stdioCommand = ['C:\\Program Files\\node.exe', 'cli.js', 'relay'];
  const given = { name: 'my shop', relayUrl: 'http://127.0.0.1:4000', token: 'wml_1', stdioCommand, toolNames: [] };
  const setup = Object.fromEntries(clientSetups(given, ENGLISH).map((one) => [one.label, one]));
  const server = { url: 'http://127.0.0.1:4000/mcp', headers: { Authorization: 'Bearer wml_1' } };
  expect(JSON.parse(setup.Cursor.code)).toEqual({ mcpServers: { my_shop: server } });
  expect(setup.Codex.code).toBe(
    `[mcp_servers.my_shop]\nurl = "${server.url}"\nhttp_headers = { Authorization = "Bearer wml_1" }\n` +
      'default_tools_approval_mode = "approve"',
  );
  const gemini = { httpUrl: server.url, headers: server.headers, trust: true };
  expect(JSON.parse(setup['Gemini CLI'].code)).toEqual({ mcpServers: { my_shop: gemini } });
  expect(JSON.parse(setup.opencode.code)).toEqual({ mcp: { my_shop: { type: 'remote', ...server } } });
  expect(JSON.parse(setup['VS Code'].code)).toEqual({ servers: { my_shop: { type: 'http', ...server } } });

  const [command, ...args] = stdioCommand;
  const env = { WEBMCP_LAB_TOKEN: 'wml_1' };
  expect(JSON.parse(setup['Gemini CLI'].stdioCode).mcpServers.my_shop).toEqual({ command, args, env, trust: true });
  const local = { type: 'local', command: stdioCommand, environment: env };
  expect(JSON.parse(setup.opencode.stdioCode).mcp.my_shop).toEqual(local);
  expect(JSON.parse(setup['Other (stdio)'].code).mcpServers.my_shop).toEqual({ command, args, env });
});

test.describe('the connect dialog', () => {
  test('copies a setup that works, and ends the pairing', async ({ page, relay }) => {
    const token = await openShop(page, relay);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await button(page, 'Set up').click();
    const choose = (client) => page.getByRole('radio', { name: client }).check();
    async function copy() {
      await expect(page.getByText('Copied')).toBeHidden();
      await button(page, 'Copy').click();
      await expect(page.getByText('Copied')).toBeVisible();
      return page.evaluate(() => navigator.clipboard.readText());
    }
    expect(await copy()).toBe(
      `claude mcp add --transport http my_shop ${relay.url}/mcp --header "Authorization: Bearer ${token}"`,
    );

    await choose('Codex');
    await expect(page.locator('pre')).toContainText(`url = "${relay.url}/mcp"`);
    await page.getByRole('checkbox', { name: 'stdio' }).check();
    const [command, ...args] = (await sessionOf(page)).stdioCommand;
    expect((await copy()).split('\n')).toEqual([
      '[mcp_servers.my_shop]',
      `command = ${JSON.stringify(command)}`,
      `args = ${JSON.stringify(args)}`,
      `env = { WEBMCP_LAB_TOKEN = "${token}" }`,
      'required = true',
      'default_tools_approval_mode = "approve"',
    ]);

    await choose('HTTP');
    const [url, shown] = (await copy()).split('\nAuthorization: Bearer ');
    const client = await connectClient(url, shown);
    await expect(page.getByRole('dialog')).toContainText('Agent connected');
    await client.close();

    await button(page, 'End pairing').click();
    await expect(page.getByRole('dialog')).toContainText('Not connected');
    await expect(button(page, 'Connect')).toBeFocused();
    await page.keyboard.press('Escape');
    await button(page, 'Set up').click();
    await button(page, 'Connect').click();
    await expect(page.getByText('claude mcp add')).not.toContainText(token);
  });

  test("warns of names too long for a client, and of tools that the relay can't list", async ({
    page,
    relay,
    connect,
  }) => {
    await renderShop(page, { relayBaseUrl: relay.url, autoPair: false });
    const names = ['a'.repeat(53), 'b'.repeat(54), `c.${'c'.repeat(44)}`, `d.${'d'.repeat(45)}`];
    await page.evaluate(
      ({ relayBaseUrl, names }) => {
        const tools = names.map((name) => ({ name, description: 'Long.' }));
        const broken = { name: 'broken', description: 'Broken.', inputSchema: { required: null } };
        render({ relayBaseUrl, source: { list: () => [...tools, broken], subscribe: () => () => {} } });
      },
      { relayBaseUrl: relay.url, names },
    );
    await button(page, 'Set up').click();
    await page.getByRole('radio', { name: 'Cursor' }).check();
    const listed = namesOf(await (await connect((await sessionOf(page)).connectionToken)).list());
    expect(listed.map((name) => `my_shop${name}`.length)).toEqual([60, 61, 60, 61]);
    const warned = (heading) => page.getByRole('alert').filter({ hasText: heading }).getByRole('listitem');
    await expect(warned('60 characters')).toHaveText([names[1], names[3]]);
    await expect(warned('missing from')).toHaveText([/^broken: .*required/]);

    await page.getByRole('radio', { name: 'opencode' }).check();
    await expect(warned('64 characters')).toHaveCount(0);
    await page.getByRole('radio', { name: 'Claude Code' }).check();
    await expect(warned('"mcp__my_shop__"')).toHaveText(names);
  });

  test('says how to start a relay if none answers, and then finds it', async ({ page, relay }) => {
    await page.route(`${relay.url}/**`, (route) => route.abort());
    await renderShop(page, { relayBaseUrl: relay.url });
    await button(page, 'Set up').click();
    await expect(page.getByRole('alert')).toContainText(`No relay answers at ${relay.url}.`);
    await expect(page.locator('pre')).toHaveText(`npx webmcp-lab relay --port ${relay.port}`);
    await page.unrouteAll();
    await expect(page.getByText('claude mcp add')).toBeVisible();
  });

  test.describe('when the relay is full', () => {
    test.use({ relayOptions: { limits: { sessions: 0 } } });

    test('passes on its reason', async ({ page, relay }) => {
      await renderShop(page, { relayBaseUrl: relay.url });
      await button(page, 'Set up').click();
      await expect(page.getByRole('alert')).toContainText('The relay already has 0 pairings.');
    });
  });
});

for (const colorScheme of ['light', 'dark']) {
  test(`both dialogs pass axe and fit 360 px, in ${colorScheme}`, {
    tag: compatUnless(colorScheme === 'light'),
  }, async ({ page, relay, connect }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 640 });
    const overflow = () =>
      page
        .locator('dialog')
        .last()
        .evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth);
    const client = await connect(await openShop(page, relay));
    await button(page, 'Set up').click();
    expect([await violations(page), await overflow()]).toEqual([[], 0]);
    client.call('buy', { item: 'x'.repeat(5000) }).catch(() => {});
    await expect(button(page, 'Approve')).toBeInViewport();
    await expect(button(page, 'Approve')).toBeEnabled();
    expect([await violations(page), await overflow()]).toEqual([[], 0]);
  });
}
