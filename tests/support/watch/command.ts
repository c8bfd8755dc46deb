import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from '@playwright/test';
import { check as checkPages } from '../../../devtools/check/command.ts';
import { parseOptions } from '../../../devtools/check/options.ts';
import { commandPath } from '../command.ts';
import { codeSamples, DOCS } from '../docs.ts';

/** The tests' apps do all that they will do as they load, so a visit needn't watch for long after that. */
const BRIEF_WATCH = 'watch=0.05';

/** Starts `webmcp-lab check`, by default in an empty folder. `output` fills as it runs. */
export function startCheck(args, { root, cwd = test.info().outputPath('project'), env = {} } = {}) {
  mkdirSync(cwd, { recursive: true });
  const command = root ? join(root, 'dist', 'cli.js') : commandPath();
  const child = spawn(process.execPath, [command, 'check', ...args], {
    cwd,
    env: {
      ...process.env,
      CHROME_PATH: test.info().project.use.launchOptions.executablePath,
      WEBMCP_LAB_TIMEOUTS: BRIEF_WATCH,
      ...env,
    },
    timeout: test.info().timeout,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, cwd, ...output })) };
}

export const check = (args, options) => startCheck(args, options).done;

function parseIn(cwd, args, timeouts) {
  const [folder, { env }] = [process.cwd(), process];
  mkdirSync(cwd, { recursive: true });
  process.chdir(cwd);
  process.env = { ...env, WEBMCP_LAB_TIMEOUTS: `${BRIEF_WATCH},${timeouts}` };
  try {
    return parseOptions(args);
  } finally {
    process.chdir(folder);
    process.env = env;
  }
}

/**
 * Gives what `check` does, but runs the command's code in this process and in a browser that is open already. That
 * costs a third as much. `prepare` gets each context before its page opens, and `output` fills as the command runs.
 */
export async function checkIn(browser, args, { timeouts = '', prepare = (_context) => {}, output = {} } = {}) {
  const cwd = test.info().outputPath('project');
  async function newContext(options) {
    const context = await browser.newContext(options);
    await prepare(context);
    return context;
  }
  const launch = async () => ({ newContext, isConnected: () => true, async close() {} });

  const { console } = globalThis;
  const writers = ['stdout', 'stderr'].map((name) => [name, process[name].write]);
  for (const [name] of writers) {
    output[name] = '';
    process[name].write = (text) => (output[name] += text);
  }
  try {
    const code = await checkPages(parseIn(cwd, args, timeouts), new AbortController().signal, launch);
    return { code, cwd, ...output };
  } catch (error) {
    return { code: 2, cwd, ...output, stderr: output.stderr + error.message };
  } finally {
    for (const [name, write] of writers) process[name].write = write;
    globalThis.console = console;
  }
}

/** The code sample of docs/checking.md that is fenced as `language`. */
export const docSample = (language) =>
  codeSamples(DOCS.find(({ path }) => path === 'docs/checking.md').text).find((sample) => sample.language === language)
    .code;

/** Writes a file for the command to read, and returns its path. */
export function writeInput(name, text, mode) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
  return path;
}

let scripts = 0;

/** Node imports a path only once, and Playwright compiles what a test imports unless it is in `node_modules`. */
export const writeScript = (source) => writeInput(`node_modules/script-${++scripts}.mjs`, source);

/** A `--script` file whose function has this body. */
export const scriptWith = (body) => writeScript(`export default async (page, tools) => { ${body} };`);

/** A script's line that presses the page's button this many times. */
export const clicks = (times) =>
  `for (let n = 0; n < ${times}; n++) await page.evaluate(() => document.querySelector('button').click());`;
