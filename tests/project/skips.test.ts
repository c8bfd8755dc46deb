import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';

/** Runs a suite of one skipped test for each reason, with our reporter. */
function runSkipping(reasons, CI) {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const tests = reasons.map((reason, index) => `test('${index}', () => test.skip(true, ${JSON.stringify(reason)}));`);
  writeFileSync(join(folder, 'skips.spec.js'), `import { test } from '@playwright/test';\n${tests.join('\n')}`);
  const runner = join(ROOT, 'node_modules/@playwright/test/cli.js');
  const reporter = join(ROOT, 'tests/support/skip-reporter.ts');
  const args = [runner, 'test', '--config=.', '--output=results', `--reporter=${reporter}`];
  return spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', env: { ...process.env, CI } });
}

const needs156On = (version) => `comparing the shim with native needs Chromium 156, and this is ${version}.`;

for (const [name, reasons, CI, status, notice] of [
  ['outside CI, a skip passes with its reason', ['no Firefox'], '', 0, 'Skipped: no Firefox'],
  ['in CI, a skip fails', ['no Firefox', needs156On(161)], 'true', 1, 'A skipped test fails CI.'],
  ['in CI, a skip on an older Chromium fails', [needs156On(150)], 'true', 1, 'A skipped test fails CI.'],
  ['in CI, a skip on a newer Chromium passes with a warning', [needs156On(161)], 'true', 0, 'WARNING'],
]) {
  test(name, () => {
    expect(runSkipping(reasons, CI)).toMatchObject({ status, stdout: expect.stringContaining(notice) });
  });
}
