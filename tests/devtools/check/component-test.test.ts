import { spawnSync } from 'node:child_process';
import { transform } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { expect, test } from '../../support/fixtures.ts';
import { docSample } from '../../support/watch/command.ts';

const JSDOM_SETUP = `import { JSDOM } from 'jsdom';
  globalThis.window = new JSDOM().window;
  globalThis.document = window.document;`;

const VERDICTS = [
  ['useWebMCPTool', 0, /pass 1/],
  ['useStaleWebMCPTool', 1, /the answer is stale/],
  ['useNaiveWebMCPTool', 1, /a render registered the tool again/],
];

for (const [hook, exitCode, verdict] of VERDICTS) {
  test(`the docs' component test ${exitCode ? 'fails' : 'passes'} on ${hook}`, async () => {
    const source = docSample('jsx').replace(
      "{ useWebMCPTool } from 'webmcp-lab'",
      `{ ${hook} as useWebMCPTool } from './use-webmcp-tool.js'`,
    );
    const { code: input } = await transform(JSDOM_SETUP + source, { loader: 'jsx', jsx: 'automatic' });
    const options = { input, cwd: ROOT, encoding: 'utf8', timeout: 50_000 };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
    expect(stdout, stderr).toMatch(verdict);
    expect(status).toBe(exitCode);
  });
}
