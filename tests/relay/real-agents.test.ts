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

/** Returns the path of the docs' recipe for a chat in a page, once it has passed a type check. */
function checkRecipe() {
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
  return recipe;
}

test("real programs shop from the page's setup, and the docs' chat tells of errors as errors @compat", async () => {
  test.setTimeout(300_000);
  install('openai-agents');
  const { chat, ...programs } = JSON.parse(
    await runSealed(ERRAND, [checkRecipe()], quickLaunchOptions().executablePath),
  );

  for (const [name, listsAgain] of Object.entries({ ai: false, 'openai-agents': true })) {
    expect(programs[name], name).toEqual({
      approved: expect.stringContaining('IB-6584'),
      denied: expect.stringContaining('denied'),
      read: expect.stringContaining('IB-6584'),
      wasOfferedEarly: false,
      listed: expect.stringContaining('select_seat'),
      isOfferedLate: listsAgain,
      late: expect.stringContaining('12B'),
      trip: expect.stringMatching(/seat\W+12B/),
    });
    expect(programs[name].read).not.toContain('AV-010');
  }

  const error = (words) => ({ type: 'error-text', value: expect.stringContaining(words) });
  expect(chat).toEqual([
    error('Sold out.'),
    error('No such flight.'),
    error('denied'),
    { type: 'text', value: 'Opened.' },
    { type: 'json', value: { seat: '12B' } },
  ]);
});
