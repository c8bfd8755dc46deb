import { reactPageScript } from '../../support/forms/react.ts';
import { HOUR } from '../../support/long-clock.ts';
import { expect, namesOf, test } from '../../support/relay.ts';

test.use({ relayOptions: { limits: { callMs: HOUR } } });

test('through the relay a person may take their time, and a client that gives up undoes the fill', async ({
  page,
  relay,
  connect,
  skipTime,
}) => {
  await page.goto('/tests/support/connect.html');
  await page.addScriptTag({ content: await reactPageScript(19) });
  await page.evaluate((relayBaseUrl) => {
    function App(options) {
      globalThis.session = useRelaySession({ relayBaseUrl, storageKey: 'forms' });
      return h(Payment, { way: 'hookForm', first: { to: '', amount: '500', bcc: '' }, ...options });
    }
    globalThis.show = (options) => render(h(WebMCPProvider, null, h(App, options)));
    return show({ autoSubmit: false });
  }, relay.url);
  await page.waitForFunction(() => session.status === 'ready');
  const client = await connect(await page.evaluate(() => session.connectionToken));
  await expect.poll(() => client.list().then(namesOf)).toContain('book');

  const patience = new AbortController();
  const abandoned = client.call('book', { bcc: 'eve' }, patience.signal);
  await expect(page.locator('[data-tool-form-active] [name=bcc]')).toHaveValue('eve');
  patience.abort();
  await expect(abandoned).rejects.toThrow();
  await expect(page.getByLabel('bcc')).toHaveValue('');

  const progress = [];
  const answer = client.call('book', { to: 'ada' }, undefined, ({ message }) => progress.push(message));
  await expect.poll(() => progress).toContainEqual(expect.stringContaining('Waiting for the user to submit'));
  skipTime(2 * HOUR);
  await page.getByText('Book').click();
  expect(JSON.parse((await answer).text)).toEqual({ to: 'ada', amount: '500', bcc: '' });
});
