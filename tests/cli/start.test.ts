import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';

const CLI = ['--import', 'tsx', 'cli/main.ts'];
const runNode = (args, env = {}) =>
  spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8', env: { ...process.env, ...env } });

/** Makes a command that runs `script` in Node, with a launcher for each kind of shell, as npm does. */
function writeProgram(folder, name, script = '') {
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${path}.cjs`, `const fs = require('node:fs');\n${script}`);
  const command = `"${process.execPath}" "${path}.cjs"`;
  writeFileSync(path, `#!/bin/sh\n${command}\n`, { mode: 0o755 });
  writeFileSync(`${path}.cmd`, `@${command}\r\n`);
  return path;
}

test('the server prints its loopback URL, swaps the import map and hides dotfiles', async ({ request }) => {
  const server = spawn(process.execPath, [...CLI, '--port', '0'], { cwd: ROOT });
  try {
    const [url] = `${await once(server.stdout, 'data')}`.match(/http:\/\/127\.0\.0\.1:\d+\//);
    for (const path of ['', 'index.html?hook=naive']) {
      expect(await (await request.get(url + path)).text()).not.toContain('esm.sh');
    }
    expect(await (await request.get(`${url}app.js`)).text()).toBe(readFileSync(join(ROOT, 'app.js'), 'utf8'));
    for (const path of ['.gitignore', '%2Egitignore', 'lab%2F..%2F.gitignore', 'lab/', 'missing.js', '%', 'a%00']) {
      expect((await request.get(url + path)).ok(), path).toBe(false);
    }
    const video = await request.get(`${url}media/walkthrough.mp4`, { headers: { range: 'bytes=10-19' } });
    expect([video.status(), (await video.body()).length, video.headers()['cache-control']]).toEqual([
      206,
      10,
      'no-store',
    ]);
  } finally {
    server.kill();
  }
});

test('a bad, taken or unknown option is named', ({ server }) => {
  const { port } = new URL(server.url);
  const cases = [
    [['--port', 'http'], 'whole number from 0 to 65535, not "http"'],
    [['--port', '70000'], 'not "70000"'],
    [['--port', ` ${port} `], `Port ${port} is in use`],
    [['--prot'], '--prot'],
  ];
  for (const [args, message] of cases) {
    expect(runNode([...CLI, ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
});

test('the bootstrap installs only what is missing, and stops when npm fails', () => {
  const clone = test.info().outputPath();
  mkdirSync(join(clone, 'scripts'));
  for (const file of ['scripts/bootstrap.mjs', 'package-lock.json', 'index.html']) {
    copyFileSync(join(ROOT, file), join(clone, file));
  }
  const bootstrap = () =>
    runNode([join(clone, 'scripts/bootstrap.mjs')], { PATH: clone + delimiter + process.env.PATH });

  writeProgram(clone, 'npm', 'process.exit(1)');
  expect(bootstrap()).toMatchObject({ status: 1, stderr: expect.stringContaining('"npm ci --include=dev" failed') });
  const install = `for (const folder of ['node_modules', 'dist', 'vendor']) fs.mkdirSync(folder);
    for (const file of ['node_modules/.package-lock.json', 'dist/cli.js']) fs.writeFileSync(file, '');`;
  writeProgram(clone, 'npm', install);
  expect(bootstrap()).toMatchObject({ status: 0, stderr: 'Installing dependencies: npm ci --include=dev\n' });
  expect(bootstrap()).toMatchObject({ status: 0, stderr: '' });
});

test("the browser is CHROME_PATH, then one on the PATH, then one that's installed with a notice", () => {
  const folder = test.info().outputPath();
  const script = "import { launchOptions } from './scripts/launch.ts'; console.log(launchOptions().executablePath)";
  const choose = (CHROME_PATH) =>
    runNode(['--import', 'tsx', '--input-type=module', '-e', script], {
      CHROME_PATH,
      PATH: folder,
      PLAYWRIGHT_BROWSERS_PATH: folder,
    });

  const chosen = writeProgram(join(folder, 'elsewhere'), 'browser');
  const installed = join(folder, process.platform === 'win32' ? 'chromium.exe' : 'chromium');
  const install = `fs.copyFileSync(${JSON.stringify(chosen)}, ${JSON.stringify(installed)})`;
  for (const installer of ['apt-get', 'npx']) writeProgram(folder, installer, install);
  expect(choose('')).toMatchObject({
    stdout: `${installed}\n`,
    stderr: expect.stringContaining('Installing one'),
  });
  expect(choose('')).toMatchObject({ stdout: `${installed}\n`, stderr: '' });
  expect(choose(chosen).stdout).toBe(`${chosen}\n`);
  expect(choose(dirname(chosen)).stderr).toContain('there is no program there');
});
