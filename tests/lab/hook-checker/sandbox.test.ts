import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { cdnImports } from '../../../cli/import-map.ts';
import { ROOT } from '../../../common/node/paths.ts';
import { ALL_PASS, checkHook, openChecker, paste } from '../../support/checker.ts';
import { hookWith } from '../../support/checker-hooks.ts';
import { expect, test } from '../../support/fixtures.ts';
import { button } from '../../support/lab.ts';
import { hostBareClone } from '../../support/static-host.ts';

test.slow();

test('a render loop is stopped, whichever kind of effect feeds it', async ({ page }) => {
  for (const loop of ['useEffect(() => set({}));', 'useLayoutEffect(() => set({}));', 'set({});']) {
    const { obstacle } = await checkHook(page, hookWith({ body: `const [, set] = useState(); ${loop}` }));
    expect(obstacle).toContain('kept rendering');
  }
});

test('an endless loop is stopped, and the next hook is checked as usual', async ({ page }) => {
  expect((await checkHook(page, hookWith({ body: 'while (true);' }))).obstacle).toMatch(/didn’t respond.*line 5/s);
  const inPromises = hookWith({ body: 'const spin = () => void Promise.resolve().then(spin); spin();' });
  expect((await checkHook(page, inPromises)).obstacle).toMatch(/didn’t respond.*line 5/s);
  // The compiler doesn't see this loop, so only the frame's removal stops it.
  expect((await checkHook(page, hookWith({ body: 'eval("while (true);");' }))).obstacle).toContain('didn’t respond');
  await expect(page.locator('iframe')).toHaveCount(0);
  expect(await checkHook(page, hookWith())).toEqual(ALL_PASS);
});

test('a new check takes over from one that is stuck in an endless loop', async ({ page }) => {
  await openChecker(page);
  await paste(page, hookWith({ body: 'console.dir("stuck"); eval("while (true);");' }));
  const isStuck = page.waitForEvent('console', (message) => message.text() === 'stuck');
  await button(page, 'Check').click();
  await isStuck;
  expect(await checkHook(page, hookWith())).toEqual(ALL_PASS);
});

test("the code can't reach the lab's page or storage", async ({ page }) => {
  for (const reach of ['top.document.title', 'parent.document.title', 'document.cookie']) {
    expect((await checkHook(page, `${reach};`)).obstacle).toContain('SecurityError');
  }
  expect(await page.evaluate(() => localStorage.length)).toBeGreaterThan(0);
  expect((await checkHook(page, 'throw new Error("items: " + localStorage.length);')).obstacle).toContain('items: 0');
});

test('the code can send no request, not even by leaving its frame', async ({ page }) => {
  const received = [];
  const server = createServer((request, response) => response.end(`${received.push(request.url)}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  try {
    const requests = `await fetch('${url}/fetch', { mode: 'no-cors' }).catch(() => {});
      await Object.assign(new Image(), { src: '${url}/image' }).decode().catch(() => {});
      throw new Error('tried');`;
    expect((await checkHook(page, requests)).obstacle).toContain('tried');
    await checkHook(page, `location.href = '${url}/leave'; await new Promise(() => {});`);
    await page.evaluate((url) => fetch(`${url}/from-the-lab`, { mode: 'no-cors' }), url);
    expect(received).toEqual(['/from-the-lab']);
  } finally {
    server.close().closeAllConnections();
  }
});

test('an answer that the code has tampered with is refused', async ({ page }) => {
  const answers = [
    { usages: [], results: {}, fault: { kind: 'threw', detail: {} } },
    { usages: [], results: { latest: [{ fault: { kind: 'stale' }, steps: [], events: [{ type: 'commit' }] }] } },
  ];
  for (const answer of answers) {
    const source = `JSON.stringify = () => '${JSON.stringify(answer)}';`;
    expect((await checkHook(page, source)).obstacle).toContain('made no sense');
  }
});

test("when the sandbox's modules can't load, the checker says so, and can try again", async ({ page }) => {
  await page.route('**/sandbox/rig.js', (route) => route.fulfill({ status: 503 }), { times: 1 });
  expect((await checkHook(page, hookWith())).obstacle).toMatch(/could not load.*503/s);
  expect((await checkHook(page, 'const answer = 42;')).obstacle).toContain('no hook that takes one');
});

test('the checker works from a bare clone in a subfolder, with its libraries from the CDN', { tag: '@compat' }, async ({
  page,
}) => {
  const { labUrl, cdnRequests } = await hostBareClone(page);
  await openChecker(page, {}, labUrl);
  expect(await checkHook(page, hookWith())).toEqual(ALL_PASS);
  expect(cdnRequests).toEqual(
    expect.arrayContaining([cdnImports().codemirror, cdnImports().sucrase, cdnImports().acorn]),
  );
});

test('on the CDN, each CodeMirror package takes all of its dependencies from the import map', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const imports = cdnImports();
  const needed = new Set(['codemirror', '@codemirror/lang-javascript']);
  for (const name of needed) {
    const { dependencies, peerDependencies } = packages[`node_modules/${name}`];
    const names = Object.keys({ ...dependencies, ...peerDependencies });
    expect(imports[name]).toContain(names.length > 0 ? `/*${name}@` : `${name}@`);
    for (const dependency of names) needed.add(dependency);
  }
});
