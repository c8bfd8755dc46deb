// There is always one dialog for a prompt, and never two.
import { hurryPrompts } from '../../support/prompt-clock.ts';
import { expect, test } from '../../support/toolkit.ts';

const dialogs = (page) => page.getByRole('alertdialog');

test.beforeEach(({ page }) => page.evaluate(hurryPrompts));
test.beforeEach(({ page }) =>
  page.evaluate(() => {
    const { gate } = getSharedRegistry(modelContext);
    const buy = h(Tool, { key: 'buy', name: 'buy', mutation: true, confirmationSummary: () => 'Buy it?' });
    async function ask() {
      globalThis.answer = call('buy');
      await until(() => gate.getQueue()[0]);
    }
    const useSession = () =>
      useRelaySession({ relayBaseUrl: 'http://127.0.0.1:1', storageKey: 'test', autoPair: false });
    Object.assign(globalThis, { gate, buy, ask, useSession });
  }),
);

for (const runtime of ['shim', 'native']) {
  test.describe(runtime, () => {
    test.use({ runtime });
    test('an app that sets nothing gets our dialog, which a visitor without an agent never downloads', async ({
      page,
    }) => {
      const downloads = [];
      page.on('request', (request) => downloads.push(request.url()));
      await page.evaluate(() => render(buy, h(WebMCPProvider, { key: 'nested' })));
      await page.evaluate(() => createRoot(document.createElement('div')).render(h(WebMCPProvider, provider)));
      if (runtime === 'shim') expect(downloads).toEqual([]);
      await page.evaluate(() => ask());
      await expect(dialogs(page)).toHaveText([/Buy it\?/]);
      await page.getByRole('button', { name: 'Approve' }).click();
      expect(await page.evaluate(() => answer)).toBe('buy');
      await expect(dialogs(page)).toHaveCount(0);
    });
  });
}

test('ours stays away while the app shows prompts, and takes over when it stops', async ({ page }) => {
  await page.evaluate(() => {
    const Queue = () => h('output', null, useConfirmationQueue().pendingConfirmation?.summary);
    const Reader = () => h('output', null, useSession().pendingConfirmation?.summary);
    const Child = ({ pendingConfirmation }) => h('output', null, pendingConfirmation?.summary);
    const Spreader = () => h(Child, { ...useSession() });
    function LateReader() {
      const session = useSession();
      return session.pendingQueueLength > 0 && h('output', null, session.pendingConfirmation.summary);
    }
    function Subscriber() {
      return h('output', null, React.useSyncExternalStore(gate.subscribe, gate.getQueue)[0]?.summary);
    }
    Object.assign(globalThis, { ways: [Queue, Reader, Spreader, LateReader, Subscriber] });
  });
  for (let way = 0; way < 5; way++) {
    await page.evaluate(
      (way) =>
        render(buy, h(ways[way]))
          .then(ask)
          .then(() => sleep(100)),
      way,
    );
    expect([await page.locator('output').textContent(), await dialogs(page).count()]).toEqual(['Buy it?', 0]);
    await page.evaluate(() => render(buy));
    await expect(dialogs(page)).toHaveCount(1);
    await page.evaluate(() => gate.deny(gate.getQueue()[0].callId));
  }
});

test("a session that is only passed on as a prop shows no prompts, though React's profiler reads it", async ({
  page,
}) => {
  await page.evaluate(async () => {
    function Status({ session }) {
      // React describes the props of a render only if it took some time.
      for (const end = performance.now() + 2; performance.now() < end; );
      return session.status;
    }
    const App = () => h(Status, { session: useSession() });
    await render(buy, h(App));
    await ask();
    await sleep(100);
  });
  await expect(dialogs(page)).toHaveCount(1);
});

test('ours takes over when the app keeps its session, but no longer reads the prompt', async ({ page }) => {
  await page.evaluate(async () => {
    function App({ shows }) {
      const session = useSession();
      return shows && h('output', null, session.pendingConfirmation?.summary);
    }
    await render(buy, h(App, { shows: true }));
    await render(buy, h(App, { shows: false }));
    await ask();
  });
  await expect(dialogs(page)).toHaveCount(1);
});

test.describe('when a download fails', () => {
  test.use({ allowsNoise: true, isBundled: false });
  for (const [what, files] of [
    ['its code for calls', '**/calls/*.js'],
    ['its dialog', '**/confirm/dialog.js'],
  ]) {
    test(`a call says that the page could not load ${what}, and the next tries again`, async ({ page }) => {
      await page.route(files, (route) => route.abort());
      const failure = await page.evaluate(() => render(buy).then(() => call('buy')));
      expect(failure).toMatch(new RegExp(`could not load ${what}.*did not run`));
      await page.unroute(files);
      await page.evaluate(() => void Object.assign(globalThis, { answer: call('buy') }));
      await page.getByRole('button', { name: 'Approve' }).click({ timeout: 15_000 });
      expect(await page.evaluate(() => answer)).toBe('buy');
    });
  }
});

test("Tab and Enter don't approve for somebody who has typed, wherever the focus has gone since", async ({ page }) => {
  await page.evaluate(() => render(buy, h('input', { key: 'field' }), h('button', { key: 'help' }, 'Help')));
  async function approvesByKeys() {
    await page.evaluate(() => ask());
    await expect(page.getByRole('button', { name: 'Approve' })).toBeEnabled();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    const isApproved = await page.evaluate(() => gate.getQueue().length === 0);
    if (!isApproved) await page.keyboard.press('Alt+Enter');
    expect(await page.evaluate(() => answer)).toBe('buy');
    return isApproved;
  }
  expect(await approvesByKeys()).toBe(true);
  await page.getByRole('textbox').pressSequentially('Ada');
  await page.evaluate(() => render(buy, h('button', { key: 'help' }, 'Help')));
  expect(await approvesByKeys()).toBe(false);
  await page.getByRole('button', { name: 'Help' }).focus();
  expect(await approvesByKeys()).toBe(false);
});
