import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { expect, test } from '../support/fixtures.ts';
import {
  bareInstall,
  INSTALL_TIMEOUT,
  installedApp,
  manifest,
  run,
  startInstalled,
  typeCheck,
} from '../support/packed.ts';

const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => manifest.exports[path].default)
  .map((path) => manifest.name + path.slice(1));

test.describe.configure({ timeout: INSTALL_TIMEOUT });

/** Imports each entry in Node, and resolves to the names of its exports. */
async function exportsIn(app) {
  const list = `const names = {};
    for (const entry of ${JSON.stringify(ENTRIES)}) names[entry] = Object.keys(await import(entry));
    console.log(JSON.stringify(names));`;
  return JSON.parse(await run(app, process.execPath, '--input-type=module', '--eval', list));
}

test('installed from tarball, each entry imports on a server, with a type for every export', async () => {
  const app = await installedApp();
  const files = { 'toolkit.tsx': readFileSync(new URL('../support/toolkit-types.tsx', import.meta.url)) };
  for (const [index, [entry, names]] of Object.entries(await exportsIn(app)).entries()) {
    expect(names, entry).not.toEqual([]);
    files[`entry-${index}.ts`] = `import * as entry from '${entry}';
      type NotAny<T> = 0 extends 1 & T ? never : T;
      ${names.map((name) => `entry.${name} satisfies NotAny<typeof entry.${name}>;`).join('\n')}`;
  }
  await typeCheck(app, files);
  await typeCheck(app, files, { module: 'esnext', moduleResolution: 'bundler' });
  // This is a program of its own, because both packages declare `document.modelContext`.
  await typeCheck(app, { 'draft.tsx': readFileSync(new URL('../support/webmcp-types.tsx', import.meta.url)) });
});

/** All that TypeScript reads of the installed package, by path. */
function typesIn(app) {
  const folder = join(app, 'node_modules', manifest.name);
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.ts$|^package\.json$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

test('installed from git, each entry imports on a server, with the very same exports and types', async () => {
  const [fromGit, fromTarball] = [await installedApp('git'), await installedApp()];
  expect(await exportsIn(fromGit)).toEqual(await exportsIn(fromTarball));
  expect(typesIn(fromGit)).toEqual(typesIn(fromTarball));
});

for (const origin of ['tarball', 'git']) {
  test(`installed from ${origin}, the command serves the lab offline`, async ({ page }) => {
    const app = await bareInstall(origin);
    expect(await run(app, join(app, 'node_modules', '.bin', manifest.name), '--help')).toContain('Usage: webmcp-lab');
    const { url, close } = await startInstalled(app, '--port', '0');
    try {
      const failures = [];
      await page.route(
        ({ origin }) => origin !== url,
        (route) => route.abort(),
      );
      page.on('requestfailed', (request) => failures.push(request.url()));
      page.on('response', (response) => response.ok() || failures.push(response.url()));
      await page.goto(`${url}/?hook=toolkit`);
      await expect(page.locator('[data-counter=registrations]')).toHaveText('5');
      expect(failures).toEqual([]);
    } finally {
      await close();
    }
  });
}

test('publint has no complaint', async () => {
  const pkgDir = join(await installedApp(), 'node_modules', manifest.name);
  const { messages, pkg } = await publint({ pkgDir, pack: false, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

/** The files that end up in the bundle of an app with this code, from `node_modules` on. */
async function bundledFiles(contents) {
  const app = await installedApp();
  const options = { bundle: true, format: 'esm', external: ['react', 'react-dom'], metafile: true, write: false };
  const { metafile } = await build({ stdin: { contents, resolveDir: app }, absWorkingDir: app, ...options });
  return Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && path !== '<stdin>')
    .map(([path]) => path.replace('node_modules/', ''));
}

test('an app on the toolkit bundles nothing of the lab, the relay or the connect UI', async () => {
  const files = await bundledFiles("export { WebMCPProvider, useRegisterTool, defineTool } from 'webmcp-lab'");
  expect(files).toContain('webmcp-lab/toolkit/core/registry.js');
  const allowed =
    /^(@cfworker\/|htm\/|webmcp-lab\/(toolkit\/(core|core\/calls|core\/schema|dialogs\/confirm|react)\/[\w-]+|common\/(focus|mask-secrets|modal-shield|secret-field|ui\/html)|webmcp-shim|use-webmcp-tool)\.js$)/;
  expect(files.filter((file) => !allowed.test(file))).toEqual([]);
});

test('an app on the plain hook bundles that one file', async () => {
  expect(await bundledFiles("export { useWebMCPTool } from 'webmcp-lab'")).toEqual(['webmcp-lab/use-webmcp-tool.js']);
});
