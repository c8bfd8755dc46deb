import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cdnImports, vendorName } from '../../cli/import-map.ts';
import { ROOT } from '../../common/node/paths.ts';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { callTool, holdTimers, openLabOn, press } from '../support/lab.ts';
import { hostBareClone } from '../support/static-host.ts';

test("the CDN's pinned versions are the lockfile's, with React's development build, once", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  for (const [specifier, href] of Object.entries(cdnImports())) {
    const url = new URL(href);
    const [, name, version, subpath] = url.pathname.match(/^\/\*?(@?[^@]+)@([^/]+)(.*)$/);
    const locked = packages[`node_modules/${name}`];
    expect([url.origin, name + subpath, version]).toEqual(['https://esm.sh', specifier, locked.version]);
    expect(url.searchParams.has('dev')).toBe(name.startsWith('react'));
    if (locked.peerDependencies?.react) expect(url.searchParams.get('external').split(',')).toContain('react');
  }
});

test('a bare clone works from a subfolder of a static host, with its libraries from the CDN', async ({ page }) => {
  const { labUrl, cdnRequests } = await hostBareClone(page);
  await openLab(page, { strict: 1 }, labUrl);
  expect(await readCounters(page)).toMatchObject({ registrations: 10, toolchange: 15 });
  await holdTimers(page);
  await press(page, 'Add IB-6584');
  expect(await callTool(page, 'quote_fare')).toMatchObject({ base: 742 });
  await page.getByRole('radio', { name: 'Toolkit' }).check();
  expect(await readCounters(page)).toMatchObject({ registrations: 5, toolchange: 5 });
  expect(new URL(page.url()).pathname).toBe('/team/lab/');
  expect(cdnRequests).toContain(cdnImports().react);
});

onEachRuntime((runtime) => {
  test(`${runtime}: the first screen takes at most 75 requests, none to another host and none for a view`, async ({
    page,
    server,
  }) => {
    const requests = [];
    page.context().on('request', (request) => requests.push(request.url()));
    // This is what is left in storage once a pairing has been ended.
    await page.addInitScript(() => localStorage.setItem('webmcp-lab:relay', '{"version":1,"pairings":{}}'));
    await openLabOn(page, runtime);
    await expect(page.locator('[data-code] pre')).toHaveCSS('position', 'relative');
    await holdTimers(page);
    await press(page, 'Add IB-6584', 'Get a quote');
    await expect(page.locator('.quote')).toContainText('$901');

    expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
    expect(requests.map((url) => basename(url))).toContain(`${vendorName('react')}.js`);
    const onDemand = /\/(lab\/(?!panels|code|source)\w+|toolkit\/(?!core)\w+|toolkit\/core\/\w+|media)\//;
    expect(requests.filter((url) => onDemand.test(url))).toEqual([]);
    expect(requests.length, requests.join('\n')).toBeLessThanOrEqual(75);
  });
});

test("when the libraries can't load, the page says what to run", async ({ page }) => {
  const { labUrl } = await hostBareClone(page);
  await page.route('https://esm.sh/**', (route) => route.abort());
  await page.goto(labUrl);
  await expect(page.getByRole('alert')).toContainText(/could not load its libraries.*npm start/);
});

test('opened as a file, the page says what to run', async ({ page }) => {
  await page.route('https://esm.sh/**', (route) => route.abort());
  await page.goto(pathToFileURL(join(ROOT, 'index.html')).href);
  await expect(page.getByRole('alert')).toContainText(/file: address.*npm start/);
});

test("a part that can't load says so, and the rest goes on", async ({ page }) => {
  await page.route(/toolkit-adapter|timeline/, (route) =>
    route.request().isNavigationRequest() ? route.continue() : route.abort(),
  );
  await openLab(page, { hook: 'toolkit', view: 'timeline', runtime: 'shim' });
  await expect(page.getByRole('alert')).toHaveText([/could not load/, /could not load/]);
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  expect(await readCounters(page)).toMatchObject({ registrations: 5 });
});
