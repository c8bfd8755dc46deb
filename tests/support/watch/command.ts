import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { ROOT } from '../../../scripts/paths.ts';

/** Starts `webmcp-lab check`, by default in an empty folder. `output` fills as it runs. */
export function startCheck(args, { root = ROOT, cwd = test.info().outputPath('project'), env = {} } = {}) {
  mkdirSync(cwd, { recursive: true });
  const child = spawn(process.execPath, [join(root, 'dist', 'cli.js'), 'check', ...args], {
    cwd,
    env: { ...process.env, ...env },
    timeout: test.info().timeout,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, cwd, ...output })) };
}

export const check = (args, options) => startCheck(args, options).done;

/** The code sample of docs/checking.md that is fenced as `language`. */
export const docSample = (language) =>
  readFileSync(join(ROOT, 'docs', 'checking.md'), 'utf8').match(`\`\`\`${language}\n([^]*?)\`\`\``)[1];
