// The page starts to load another document while calls are under way.
import { expect, test } from '../../support/toolkit.ts';

test.use({ allowsNoise: true });

// The next page never comes, so this one stays for the test to look at.
test.beforeEach(({ page }) => page.route('**/next*', () => {}));

test('no write starts on a page that is leaving, until that is cancelled or has taken 8 s', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    let [now, opened, archived] = [0, 0, 0];
    performance.now = () => now;
    await render(
      h(Tool, { name: 'open', handler: () => location.assign(`/next${++opened}`) ?? 'opened' }),
      h(Tool, { name: 'archive', handler: () => `archived ${++archived}` }),
      h(Tool, { name: 'read', annotations: { readOnlyHint: true }, handler: () => 'read' }),
    );
    const atOnce = await Promise.all([call('open'), call('archive'), call('read')]);
    const later = await call('archive');
    // A download looks like this: the browser reports no end.
    now += 8000;
    const afterDownload = [await call('archive'), await call('open'), await call('archive')];
    stop();
    return { atOnce, later, afterDownload, afterStop: await call('archive') };
  });
  const refused = expect.stringMatching(/isError.*did not run, because the page is loading another/);
  expect(seen).toEqual({
    atOnce: ['opened', refused, 'read'],
    later: refused,
    afterDownload: ['archived 1', 'opened', refused],
    afterStop: 'archived 2',
  });
});

test('a write still waits for its commit after a navigation that was cancelled', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    let shown;
    function App() {
      const [loading, setLoading] = React.useState();
      const value = loading && React.use(loading);
      React.useLayoutEffect(() => {
        shown = value;
      });
      async function handler() {
        location.assign('/next');
        await sleep();
        stop();
        React.startTransition(() => setLoading(sleep(50).then(() => 'new')));
        return 'done';
      }
      return h(Tool, { name: 'load', handler });
    }
    await render(h(App));
    return [await call('load'), shown];
  });
  expect(seen).toEqual(['done', 'new']);
});
