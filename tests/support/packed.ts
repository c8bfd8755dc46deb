// The package as a user gets it. Everything happens in a temporary folder: packing rebuilds `dist/` and `vendor/`.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { test } from '@playwright/test';
import spawn from 'cross-spawn';
import { ROOT } from '../../common/node/paths.ts';

/** For `test.setTimeout`, in a test that may be the first to install or build. */
export const INSTALL_TIMEOUT = 600_000;

export const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** What `npm test` says about this checkout must not reach an npm that runs elsewhere. */
const CHECKOUT_SETTING =
  /^(npm_(package|lifecycle|config_(local_)?prefix)|GIT_(DIR|INDEX_FILE|WORK_TREE)$|NODE_OPTIONS$)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !CHECKOUT_SETTING.test(name))),
  NEXT_TELEMETRY_DISABLED: '1',
  // Otherwise `next start` won't end while a browser holds a connection that it opened ahead of need.
  NEXT_MANUAL_SIG_HANDLE: '1',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
};

/** Resolves to the command's output, or rejects with it. On Windows npm is a batch file, which cross-spawn can start. */
export async function run(cwd, command, ...args) {
  const child = spawn(command, args, { cwd, env });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} failed.\n${stderr}\n${stdout}`);
  return stdout;
}

/** Starts a Node program, and resolves once it has printed a URL. */
export async function startServer(cwd, ...args) {
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const [url] = stripVTControlCharacters(line).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    if (!url) continue;
    child.stdout.resume();
    return { url, close: () => child.kill() && exited };
  }
  throw new Error(`${args.join(' ')} ended without printing a URL.`);
}

// Only the end of the runner, every worker's parent, says that nobody needs the folder any more.
const REMOVE_AFTER_RUN = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); }
  catch { fs.rmSync(process.argv[1], { recursive: true, force: true }); process.exit(); }
}, 500)`;

/** This run's temporary folder. Workers find it through Playwright's output folder, which each run starts empty. */
function runFolder() {
  const { outputDir } = test.info().project;
  const link = join(outputDir, '.installs');
  const fresh = join(tmpdir(), `webmcp-lab-test-${randomUUID()}`);
  mkdirSync(outputDir, { recursive: true });
  try {
    symlinkSync(fresh, link, 'junction');
    spawn(process.execPath, ['-e', REMOVE_AFTER_RUN, fresh], {
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    }).unref();
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
  }
  return readlinkSync(link);
}

/** Fills a folder once per test run, whichever worker asks first, and resolves to its path. Others share it. */
export async function oncePerRun(name, fill) {
  const folder = join(runFolder(), name);
  const outcome = `${folder}.outcome`;
  // Only one worker can be the one to make the folder.
  if (mkdirSync(folder, { recursive: true })) {
    const failure = await fill(folder).then(
      () => '',
      (error) => error.stack,
    );
    writeFileSync(`${outcome}.part`, failure);
    renameSync(`${outcome}.part`, outcome);
  }
  while (!existsSync(outcome)) await delay(200);
  const failure = readFileSync(outcome, 'utf8');
  if (failure) throw new Error(failure);
  return folder;
}

const GENERATED = /^(\.git|\.next|node_modules|vendor|dist|site|test-results|.*\.tgz)$/;

/** Copies a folder of the checkout, without what was installed or built there. */
export function copySources(from, to) {
  cpSync(from, to, { recursive: true, filter: (path) => path === from || !GENERATED.test(basename(path)) });
}

/** The path of the tarball that `npm pack` makes. */
export async function packedTarball() {
  const folder = await oncePerRun('pack', async (folder) => {
    copySources(ROOT, folder);
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    await run(folder, 'npm', 'pack');
  });
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}

/** The URL of a git repository of the sources alone, as a fresh clone has them. */
export async function repositoryUrl() {
  const folder = await oncePerRun('repository', async (folder) => {
    copySources(ROOT, folder);
    await run(folder, 'git', 'init');
    await run(folder, 'git', 'add', '.');
    const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    await run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message=Sources');
  });
  return pathToFileURL(folder).href;
}

/** The folder of a project that has installed the package and nothing else, from its `'tarball'` or from `'git'`. */
export function bareInstall(origin = 'tarball') {
  return oncePerRun(`bare-from-${origin}`, async (folder) => {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    await run(folder, 'npm', 'install', origin === 'git' ? `git+${await repositoryUrl()}` : await packedTarball());
  });
}

const withVersion = (name) => `${name}@${manifest.devDependencies[name]}`;

/** What the tests need beside the Next.js example's own packages. Versions are the newest that run on Node 20. */
const OUTSIDE_PACKAGES = [
  ...['vitest@4', 'jest@30', 'jest-environment-jsdom@30', '@babel/preset-env@7', '@babel/preset-react@7'],
  ...['eslint@10', 'typescript-eslint@8', 'oxlint@1'],
  ...['jsdom', '@testing-library/react', 'use-webmcp-tool', 'usewebmcp', 'zustand'].map(withVersion),
];

/** Gives a folder the package, Next.js, test runners and linters, from one install that the whole run shares. */
export async function addSharedInstall(folder) {
  const installed = await oncePerRun('shared-install', async (shared) => {
    cpSync(join(ROOT, 'examples', 'next', 'package.json'), join(shared, 'package.json'));
    cpSync(await packedTarball(), join(shared, 'webmcp-lab.tgz'));
    await run(shared, 'npm', 'install', ...OUTSIDE_PACKAGES);
  });
  linkFiles(join(installed, 'node_modules'), join(folder, 'node_modules'));
}

/** Copies a folder as hard links, since Turbopack won't follow a symbolic link out of its app. */
function linkFiles(from, to) {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkFiles(source, target);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else linkSync(source, target);
  }
}

const APP_LIBRARIES = [
  ...['react', 'react-dom', 'zod', 'eslint', '@types/react', '@types/node', 'webmcp-types'],
  ...['@playwright/test', 'playwright', 'playwright-core'],
];

/** A copy of `bareInstall` with an app's own libraries. They are linked from the checkout, which saves an install. */
export function installedApp(origin = 'tarball') {
  return oncePerRun(`app-from-${origin}`, async (folder) => {
    cpSync(await bareInstall(origin), folder, { recursive: true, verbatimSymlinks: true });
    for (const name of APP_LIBRARIES) {
      const link = join(folder, 'node_modules', name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
    }
  });
}

/**
 * Runs the installed `webmcp-lab` command. Pass `--port 0`.
 * Node runs it directly, because on Windows `.bin` holds wrappers, and ending a wrapper leaves its program running.
 */
export const startInstalled = (app, ...args) =>
  startServer(app, join('node_modules', manifest.name, manifest.bin[manifest.name]), ...args);

/** Type-checks `{path: source}` as code of the app. Rejects with the errors. */
export async function typeCheck(app, files, options = {}) {
  const folder = mkdtempSync(join(app, 'types-'));
  for (const [path, source] of Object.entries(files)) writeFileSync(join(folder, path), source);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    jsx: 'react-jsx',
    types: ['node'],
    ...options,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await run(ROOT, 'npx', 'tsc', '--project', folder);
}
