import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { cdnImports } from '../../../cli/import-map.ts';
import { ROOT } from '../../../common/node/paths.ts';
import { ALL_PASS, checkHook, openChecker, outwaitSandbox, paste, readReport } from '../../support/checker.ts';
import { hookWith } from '../../support/checker-hooks.ts';
import { expect, test } from '../../support/fixtures.ts';
import { hostBareClone } from '../../support/static-host.ts';

test.slow();

/** Presses Check, and waits until the page or its sandbox has printed a message. */
async function checkUntilPrinted(page, source, pattern) {
  await paste(page, source);
  const isPrinted = page.waitForEvent('console', (message) => pattern.test(message.text()));
  await page.locator('.checker .primary').click();
  await isPrinted;
}

test('a sandbox that is stuck is removed after five seconds, or for the next check, which goes as usual', async ({
  page,
}) => {
  await openChecker(page);
  // The compiler doesn't see this loop, so only the frame's removal stops it.
  const stuck = hookWith({ body: 'console.dir("stuck"); eval("while (true);");' });
  await checkUntilPrinted(page, stuck, /^stuck$/);
  await outwaitSandbox(page);
  expect((await readReport(page)).obstacle).toContain('didn’t respond for 5 seconds');
  await expect(page.locator('iframe')).toHaveCount(0);

  await checkUntilPrinted(page, stuck, /^stuck$/);
  expect(await checkHook(page, hookWith())).toEqual(ALL_PASS);
});

test("the code can't reach the lab's page or storage, or send a request, even by leaving its frame", async ({
  page,
}) => {
  const received = [];
  const server = createServer((request, response) => response.end(`${received.push(request.url)}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  try {
    const tries = `await fetch('${url}/fetch', { mode: 'no-cors' }).catch(() => {});
      await Object.assign(new Image(), { src: '${url}/image' }).decode().catch(() => {});
      const reaches = [() => top.document.title, () => parent.document.title, () => document.cookie];
      const errors = reaches.map((reach) => { try { reach(); } catch (error) { return error.name; } });
      throw new Error(errors + ', items: ' + localStorage.length);`;
    expect((await checkHook(page, tries)).obstacle).toContain('SecurityError,SecurityError,SecurityError, items: 0');
    expect(await page.evaluate(() => localStorage.length)).toBeGreaterThan(0);

    const leaves = `location.href = '${url}/leave'; await new Promise(() => {});`;
    await checkUntilPrinted(page, leaves, /fram.*Content Security Policy/i);
    await outwaitSandbox(page);
    await page.evaluate((url) => fetch(`${url}/from-the-lab`, { mode: 'no-cors' }), url);
    expect(received).toEqual(['/from-the-lab']);
  } finally {
    server.close().closeAllConnections();
  }
});

test("the checker says if the sandbox's modules can't load, tries again, and refuses a tampered answer", async ({
  page,
}) => {
  await openChecker(page);
  await page.route('**/sandbox/rig.js', (route) => route.fulfill({ status: 503 }), { times: 1 });
  expect((await checkHook(page, hookWith())).obstacle).toMatch(/could not load.*503/s);

  const answers = [
    { usages: [], results: {}, fault: { kind: 'threw', detail: {} } },
    { usages: [], results: { latest: [{ fault: { kind: 'stale' }, steps: [], events: [{ type: 'commit' }] }] } },
  ];
  for (const answer of answers) {
    const source = `JSON.stringify = () => '${JSON.stringify(answer)}';`;
    expect((await checkHook(page, source)).obstacle).toContain('made no sense');
  }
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
