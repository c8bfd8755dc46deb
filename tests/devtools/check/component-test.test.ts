import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { transform } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { expect, test } from '../../support/fixtures.ts';
import { docSample, writeInput } from '../../support/watch/command.ts';

const HOOKS_URL = new URL('../../../use-webmcp-tool.js', import.meta.url);

const SETUP = `import { afterEach } from 'node:test';
  import { cleanup } from '@testing-library/react';
  import { JSDOM } from 'jsdom';
  globalThis.window = new JSDOM().window;
  globalThis.document = window.document;
  afterEach(cleanup);`;

/** Writes the docs' test for another hook, and gives the line that imports it. */
async function importWith(hook) {
  const source = docSample('jsx').replace(
    "{ useWebMCPTool } from 'webmcp-lab'",
    `{ ${hook} as useWebMCPTool } from '${HOOKS_URL}'`,
  );
  const { code } = await transform(source, { loader: 'jsx', jsx: 'automatic' });
  return `await import('${pathToFileURL(writeInput(`${hook}.mjs`, code))}');`;
}

test("the docs' component test passes on the Contract hook, and fails on the other two", async () => {
  const imports = await Promise.all(['useWebMCPTool', 'useStaleWebMCPTool', 'useNaiveWebMCPTool'].map(importWith));
  const options = { input: [SETUP, ...imports].join('\n'), cwd: ROOT, encoding: 'utf8', timeout: 50_000 };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '--test-reporter=tap'],
    options,
  );
  expect(stdout.split(/^(?=(?:not )?ok \d)/m).slice(1), stderr).toEqual([
    expect.stringMatching(/^ok 1/),
    expect.stringMatching(/^not ok 2.*the answer is stale/s),
    expect.stringMatching(/^not ok 3.*a render registered the tool again/s),
  ]);
  expect(status).toBe(1);
});
