import { readFileSync } from 'node:fs';
import { buildTimeline } from '../../../devtools/inspector/timeline/model.js';
import { CHALLENGES } from '../../../lab/hook-checker/challenges.js';
import { LESSON_OF } from '../../../lab/hook-checker/protocol.js';
import { ALL_PASS, test } from '../../support/checker.ts';
import { CORRECT, FAULTY, hookWith, SUBTLE } from '../../support/checker-hooks.ts';
import { expect } from '../../support/fixtures.ts';

test.slow();
// In one worker, which keeps the judge's page warm.
test.describe.configure({ mode: 'default' });

test('a correct hook passes, in every style', { tag: '@compat' }, async ({ judge }) => {
  for (const [style, source] of Object.entries(CORRECT)) {
    expect.soft(await judge(source), style).toMatchObject({ ...ALL_PASS, said: '' });
  }
});

test('a hook with just one check’s fault fails just that check, and is told why', async ({ judge }) => {
  for (const check of ALL_PASS.passed) {
    const [parts, happened, lesson] = FAULTY[check];
    const passed = ALL_PASS.passed.filter((other) => other !== check);
    const said = expect.stringMatching(happened);
    expect.soft(await judge(hookWith(parts)), check).toMatchObject({ passed, failed: [check], obstacle: null, said });
    expect(LESSON_OF[check]).toBe(lesson);
  }
});

test('each challenge fails just its own check, with steps and a timeline', async ({ judge }) => {
  const checks = { oldCart: 'latest', storm: 'inline', ghost: 'unmount', redConsole: 'strict', deafCancel: 'signal' };
  for (const [name, source] of Object.entries(CHALLENGES)) {
    const passed = ALL_PASS.passed.filter((other) => other !== checks[name]);
    const { failures, ...report } = await judge(source);
    expect(report, name).toMatchObject({ passed, failed: [checks[name]], obstacle: null });
    expect(failures[0].steps[0], name).toMatchObject({ type: 'mount', tool: 'cart' });
    expect(buildTimeline(failures[0], {}).columns, name).toBeGreaterThan(0);
  }
});

// These are mutants written by hand. A test above has a fault for each check.
for (const check of new Set(Object.values(SUBTLE).map(([, check]) => check))) {
  test(`a hook with a subtle fault fails just the check "${check}", by the shortest way`, { tag: '@compat' }, async ({
    judge,
  }) => {
    for (const [fault, [parts, failing, happened]] of Object.entries(SUBTLE)) {
      if (failing !== check) continue;
      const { said, failed, obstacle } = await judge(hookWith(parts));
      expect.soft({ failed, obstacle }, `${fault}: ${said}`).toMatchObject({ failed: [check], obstacle: null });
      expect.soft(said, fault).toMatch(happened);
    }
  });
}

test('one fault doesn’t hide another', async ({ judge }) => {
  const contract = '...tool, title: undefined';
  expect((await judge(hookWith({ contract }))).said).toMatch(/^mount → [^\n]*: title$/);
  expect((await judge(hookWith({ contract, dependencies: 'tool.name' }))).said).toMatch(
    /^mount → .*: title\nmount change:description → /,
  );
  const { said } = await judge(hookWith({ execute: '() => JSON.stringify(ref.current.execute())' }));
  for (const fault of ['didn’t get what', 'input didn’t arrive', 'got no signal']) expect(said).toContain(fault);
});

test('a check that another failure stopped is not run, rather than passed', async ({ judge }) => {
  const { passed, failed } = await judge(
    hookWith({ body: 'if (useRef(tool).current.execute !== tool.execute) null.x;' }),
  );
  expect(failed).toEqual(['renders', 'absent']);
  expect(passed).not.toContain('latest');
});

test('a published hook, use-webmcp-tool 0.2, is judged as it stands', async ({ judge }) => {
  const source = readFileSync(new URL(import.meta.resolve('use-webmcp-tool')), 'utf8');
  const said = expect.stringContaining('title, outputSchema');
  expect(await judge(source)).toMatchObject({ failed: ['contract', 'strict', 'signal'], obstacle: null, said });
});
