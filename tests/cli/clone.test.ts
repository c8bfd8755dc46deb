// In a clone, an edit to the source takes effect without another build.
import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { run } from '../support/packed.ts';

const EDIT = "console.log('edited after the build');";
const FOLDERS = ['cli', 'common', 'devtools', 'dist', 'relay', 'shim', 'toolkit'];
const PARTS = [...FOLDERS, 'package.json', 'webmcp-shim.js'];

function builtCloneWithEditIn(file) {
  const clone = test.info().outputPath();
  for (const part of PARTS) cpSync(join(ROOT, part), join(clone, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'), 'junction');
  appendFileSync(join(clone, file), EDIT);
  return clone;
}

test('dist/cli.js, which the stdio setup names, runs the current source from any folder', async () => {
  const clone = builtCloneWithEditIn('relay/command.ts');
  const output = await run(join(clone, '..'), process.execPath, join(clone, 'dist', 'cli.js'), 'relay', '--help');
  expect(output).toContain('edited after the build');
  expect(output).toContain('--stdio');
});

test('watchTools injects the current source into the page', async () => {
  const clone = builtCloneWithEditIn('devtools/check/page/main.js');
  const printInjected = `import { watchTools } from './dist/playwright.js';
    const context = () => ({ newCDPSession: async () => {} });
    await watchTools({ context, addInitScript: console.log, exposeFunction() {}, evaluate() {}, on() {} });`;
  const injected = await run(clone, process.execPath, '--input-type=module', '--eval', printInjected);
  expect(injected).toContain('edited after the build');
});
