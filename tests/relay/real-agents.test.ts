// Real agent programs, with a scripted stand-in for the model. They are installed on first use, and run sealed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import spawn from 'cross-spawn';
import { ROOT } from '../../common/node/paths.ts';
import { install } from '../../scripts/agents/install.ts';
import { runSealed } from '../../scripts/agents/seal.ts';
import { quickLaunchOptions } from '../../scripts/launch.ts';

const ERRAND = new URL('../support/agent-errand.ts', import.meta.url);
const CHAT = new URL('../support/chat-errand.ts', import.meta.url);

for (const [name, listsAgain] of Object.entries({ ai: false, 'openai-agents': true })) {
  test(`${name}, which lists ${listsAgain ? 'again' : 'once'}, shops from the page's setup @compat`, async () => {
    test.slow();
    install(name);
    const seen = JSON.parse(await runSealed(ERRAND, [name], quickLaunchOptions().executablePath));
    expect(seen).toEqual({
      approved: expect.stringContaining('IB-6584'),
      denied: expect.stringContaining('denied'),
      read: expect.stringContaining('IB-6584'),
      wasOfferedEarly: false,
      listed: expect.stringContaining('select_seat'),
      isOfferedLate: listsAgain,
      late: expect.stringContaining('12B'),
      trip: expect.stringMatching(/seat\W+12B/),
    });
    expect(seen.read).not.toContain('AV-010');
  });
}

test("the docs' chat in a page type-checks, and tells the model of errors as errors @compat", async () => {
  test.slow();
  const recipe = test.info().outputPath('recipe.ts');
  writeFileSync(recipe, readFileSync(join(ROOT, 'docs/agents.md'), 'utf8').match(/^```ts ai-sdk\n(.*?)^```/ms)[1]);
  const compilerOptions = {
    module: 'preserve',
    paths: { ai: [join(install('ai'), 'node_modules/ai/dist/index.d.ts')] },
  };
  const project = test.info().outputPath('types.json');
  writeFileSync(project, JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), compilerOptions, include: [recipe] }));
  const { stdout, status } = spawn.sync('npx', ['tsc', '--project', project], { cwd: ROOT, encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });

  const error = (words) => ({ type: 'error-text', value: expect.stringContaining(words) });
  expect(JSON.parse(await runSealed(CHAT, [recipe], quickLaunchOptions().executablePath))).toEqual([
    error('Sold out.'),
    error('No such flight.'),
    error('denied'),
    { type: 'text', value: 'Opened.' },
    { type: 'json', value: { seat: '12B' } },
  ]);
});
