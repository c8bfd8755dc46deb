import { logOf, openShop } from '../../support/connect.ts';
import { HOUR } from '../../support/long-clock.ts';
import { routeToReact18 } from '../../support/react-18.ts';
import { errorCode, expect, namesOf, test } from '../../support/relay.ts';

async function answer(page, summary, button) {
  const dialog = page.getByRole('alertdialog');
  await expect(dialog).toContainText(summary);
  await dialog.getByRole('button', { name: button }).click();
}

for (const react of [18, 19]) {
  test(`on React ${react}, the relay keeps five writes sent at once, and with pageTools asks once before any`, async ({
    page,
    relay,
    connect,
  }) => {
    if (react === 18) await routeToReact18(page);
    const noise = [];
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && noise.push(message.text()));
    const client = await connect(await openShop(page, relay, { hasExtras: true }));
    const results = await Promise.all(Array.from({ length: 5 }, () => client.call('add')));
    expect(results.map(({ text }) => text).sort()).toEqual(['1', '2', '3', '4', '5']);

    await page.evaluate((relayBaseUrl) => render({ relayBaseUrl, hasExtras: true, offersAll: true }), relay.url);
    await expect
      .poll(() => client.list().then(namesOf))
      .toEqual(expect.arrayContaining(['buy', 'plain_read', 'plain_write']));
    expect((await client.call('plain_read')).text).toBe('5');

    const denied = client.call('plain_write');
    await answer(page, 'Writes to the log.', 'Deny');
    expect(errorCode(await denied)).toBe('denied');
    expect((await client.call('buy', { item: 7 })).text).toContain('Invalid input');
    const purchase = client.call('buy', { item: 'tea' });
    await answer(page, 'Buy tea', 'Approve');
    expect([(await purchase).text, await logOf(page)]).toEqual(['order 1', ['tea']]);

    await page.getByRole('button', { name: 'Set up' }).click();
    await expect(page.getByRole('dialog')).toHaveCSS('display', 'grid');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(noise).toEqual([]);
  });
}

for (const offersAll of [false, true]) {
  test(`the list goes before the result, from ${offersAll ? 'pageTools' : 'the registry'}`, async ({
    page,
    relay,
    connect,
  }) => {
    const sent = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(JSON.parse(payload))));
    const client = await connect(await openShop(page, relay, { hasExtras: true, offersAll }));
    await expect.poll(() => client.list().then(namesOf)).toContain('add');
    const call = client.call('add');
    if (offersAll) await answer(page, 'Adds one.', 'Approve');
    await call;
    const order = () =>
      sent.filter(({ type, tools }) => type === 'result' || tools?.some(({ name }) => name === 'seats'));
    await expect.poll(() => order().map(({ type }) => type)).toEqual(['tools/changed', 'result']);
  });
}

test('with pageTools, the relay offers both kinds of form, and asks before each', async ({ page, relay, connect }) => {
  const client = await connect(await openShop(page, relay, { hasForms: true, offersAll: true }));
  await expect.poll(() => client.list().then(namesOf)).toEqual(expect.arrayContaining(['plain_form', 'hook_form']));
  for (const [name, summary, text] of [
    ['plain_form', 'Says hello.', 'Hello, Ada'],
    ['hook_form', 'Says goodbye.', 'Bye, Ada'],
  ]) {
    const call = client.call(name, { who: 'Ada' });
    await answer(page, summary, 'Approve');
    expect((await call).text).toBe(text);
  }
});

test.describe('with a call timeout that the test lets pass', () => {
  test.use({ relayOptions: { limits: { callMs: HOUR } } });

  test('a person may take longer than that to submit a form, and a client that gives up undoes its fill', async ({
    page,
    relay,
    connect,
    skipTime,
  }) => {
    const client = await connect(await openShop(page, relay, { hasWaitingForms: true, offersAll: true }));
    await expect.poll(() => client.list().then(namesOf)).toEqual(expect.arrayContaining(['plain', 'hook']));
    async function fill(name, who, signal) {
      const progress = [];
      const result = client.call(name, { who }, signal, ({ message }) => progress.push(message));
      await answer(page, 'Sends.', 'Approve');
      await expect(page.getByRole('textbox', { name })).toHaveValue(who);
      await expect.poll(() => progress.at(-1)).toContain('Waiting for the user to submit');
      return { result };
    }

    const patience = new AbortController();
    const abandoned = await fill('hook', 'Bob', patience.signal);
    patience.abort();
    await expect(abandoned.result).rejects.toThrow();
    await expect(page.getByRole('textbox', { name: 'hook' })).toHaveValue('');

    const calls = { plain: await fill('plain', 'Ada'), hook: await fill('hook', 'Ada') };
    // A call that began later has timed out, so the forms' calls would have too.
    const progress = [];
    const later = client.call('wait', {}, undefined, ({ message }) => progress.push(message));
    await answer(page, 'told to stop', 'Approve');
    await expect.poll(() => progress.join()).toMatch(/has approved.*working on the call/);
    skipTime(HOUR);
    expect(errorCode(await later)).toBe('timeout');
    for (const [name, { result }] of Object.entries(calls)) {
      await page.getByRole('button', { name: `Send ${name}` }).click();
      expect((await result).text).toBe('Sent Ada');
    }
  });
});
