import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { connectClient } from '../../scripts/relay-rig.ts';
import { expect, test } from '../support/fixtures.ts';
import { bareInstall, INSTALL_TIMEOUT, manifest, run, startInstalled } from '../support/packed.ts';

const BLOCK_BYTES = 4096;

test.describe.configure({ timeout: INSTALL_TIMEOUT });

const installedPackage = async () => join(await bareInstall(), 'node_modules', manifest.name);
const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

for (const origin of ['tarball', 'git']) {
  test(`from ${origin}, the install is at most 6 packages and 14 MB, without React`, async () => {
    const modules = join(await bareInstall(origin), 'node_modules');
    const packages = Object.keys(JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8')).packages);
    // Each file and folder is rounded up to whole blocks, as on a disk.
    const blocks = pathsIn(modules).reduce((sum, path) => sum + Math.ceil(statSync(path).size / BLOCK_BYTES), 0);
    expect(packages).toContain(`node_modules/${manifest.name}`);
    expect(packages).not.toContain('node_modules/react');
    expect(packages.length, packages.join()).toBeLessThanOrEqual(6);
    expect(blocks * BLOCK_BYTES).toBeLessThanOrEqual(14e6);
  });

  test(`from ${origin}, the relay, its bridge and the core need nothing else installed`, async () => {
    const app = await bareInstall(origin);
    await run(app, process.execPath, '--input-type=module', '--eval', "import 'webmcp-lab/core'");
    const { url, close } = await startInstalled(app, 'relay', '--port', '0', '--data-dir', test.info().outputPath());
    try {
      const { connection_token: token } = await (await fetch(`${url}/api/sessions`, { method: 'POST' })).json();
      const command = join(app, 'node_modules', manifest.name, manifest.bin[manifest.name]);
      const args = [command, 'relay', '--stdio', '--port', new URL(url).port];
      const launch = { command: process.execPath, args, env: { WEBMCP_LAB_TOKEN: token } };
      for (const transport of ['http', 'stdio']) {
        const client = await connectClient(url, token, { transport, launch });
        const tools = await client.list().finally(client.close);
        expect(tools, transport).toContainEqual(expect.objectContaining({ name: 'webmcp_list_tools' }));
      }
    } finally {
      await close();
    }
  });
}

test('every relative link in the installed docs leads to an installed file', async () => {
  const pages = pathsIn(await installedPackage()).filter((path) => path.endsWith('.md'));
  const targets = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#\s]+)/g)].map(([, link]) => join(dirname(page), link)),
  );
  expect(targets).toContain(join(await installedPackage(), 'docs', 'toolkit.md'));
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test('the bundled libraries come with their licences', async () => {
  const bundled = {
    dist: ['@modelcontextprotocol/server', 'ajv', 'http-server', 'ws', 'zod'],
    vendor: ['acorn', 'react', 'sucrase'],
  };
  for (const [folder, names] of Object.entries(bundled)) {
    const notices = readFileSync(join(await installedPackage(), folder, 'THIRD-PARTY-LICENSES.txt'), 'utf8');
    for (const name of names) expect(notices).toMatch(new RegExp(`^${name} \\([^=]+(Copyright|License)`, 'm'));
  }
});
