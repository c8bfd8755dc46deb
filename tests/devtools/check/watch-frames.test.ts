import { expect, onEachRuntime } from '../../support/fixtures.ts';
import { brief, watchOn } from '../../support/watch/app.ts';
import { pageWith, test } from '../../support/watch/site.ts';

onEachRuntime((runtime) => {
  test(`${runtime}: a same-origin frame is watched, and stays out of the counts`, async ({ page, serveSite }) => {
    const origin = await serveSite({
      '/': pageWith("offer('own');", '<iframe src="/frame"></iframe><iframe sandbox="allow-same-origin"></iframe>'),
      '/frame': pageWith("offer('framed'); offer('framed'); offer('own');"),
    });
    const tools = await watchOn(runtime, page, origin);
    expect(await tools.call('framed', { id: 1 })).toEqual({ id: 1 });
    expect(brief(await tools.problems())).toEqual(['refused framed ×1']);
    expect(await tools.counts()).toMatchObject({ registrations: 1, aborts: 0, rejections: 0 });
    expect((await tools.history()).framed).toMatchObject({ registrations: 2, calls: 1 });

    await page.evaluate(() => document.querySelector('iframe').remove());
    expect(await tools.list()).toMatchObject([{ name: 'own' }]);
  });
});

test('after a crash, no method answers as if all were well', async ({ page, serveSite }) => {
  const tools = await watchOn('shim', page, await serveSite({ '/': pageWith("offer('echo');") }));
  const session = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('crash'), void session.send('Page.crash').catch(() => {})]);
  for (const method of ['problems', 'advice', 'counts']) await expect(tools[method]()).rejects.toThrow('crashed');
});
