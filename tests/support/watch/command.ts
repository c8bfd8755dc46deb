import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { commandPath } from '../command.ts';
import { codeSamples, DOCS } from '../docs.ts';

/** Starts `webmcp-lab check`, by default in an empty folder. `output` fills as it runs. */
export function startCheck(args, { root, cwd = test.info().outputPath('project'), env = {} } = {}) {
  mkdirSync(cwd, { recursive: true });
  const command = root ? join(root, 'dist', 'cli.js') : commandPath();
  const child = spawn(process.execPath, [command, 'check', ...args], {
    cwd,
    env: { ...process.env, CHROME_PATH: test.info().project.use.launchOptions.executablePath, ...env },
    timeout: test.info().timeout,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, cwd, ...output })) };
}

export const check = (args, options) => startCheck(args, options).done;

/** The code sample of docs/checking.md that is fenced as `language`. */
export const docSample = (language) =>
  codeSamples(DOCS.find(({ path }) => path === 'docs/checking.md').text).find((sample) => sample.language === language)
    .code;

/** Writes a file for the command to read, and returns its path. */
export function writeInput(name, text, mode) {
  const path = test.info().outputPath(name);
  writeFileSync(path, text, { mode });
  return path;
}

/** A `--script` file whose function has this body. */
export const scriptWith = (body) => writeInput('script.mjs', `export default async (page, tools) => { ${body} };`);

/** Options for `check` that shorten its waits, for a test of what happens when they run out. */
export const waitingOnly = (timeouts) => ({ env: { WEBMCP_LAB_TIMEOUTS: timeouts } });
