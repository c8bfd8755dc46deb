import { writeFileSync } from 'node:fs';
import { expect } from '../support/fixtures.ts';
import { staleApp } from '../support/stale-app.ts';
import { brief, lineOf, test } from '../support/watch/app.ts';
import { check } from '../support/watch/command.ts';

function clickOnce() {
  const path = test.info().outputPath('click.mjs');
  writeFileSync(path, "export default (page) => page.getByRole('button', { name: 'Count 0' }).click();");
  return ['--headless', '--script', path];
}

test('--stale names a stale tool with its component, place and answers, and what it left unjudged', async ({
  serveApp,
}) => {
  const source = staleApp(['MissingDependency', 'ContractHook', 'Writes']);
  const { code, stdout } = await check([await serveApp(source), '--stale', ...clickOnce()]);
  expect(stdout).toContain('✗ stale: missing_dependency');
  expect(stdout).toContain('<MissingDependency>: {"count":0}. The latest render would answer {"count":1}.');
  expect(stdout).toContain(`At:  ${lineOf(source, "useEffect(() => register(reader('missing_dependency'")}`);
  expect(stdout).toContain("? writes wasn't judged for staleness. It isn't marked read-only");
  expect(stdout).toContain('1 problem found.');
  expect(code).toBe(1);
});

test('--stale passes correct tools, and --json lists the unjudged ones', async ({ serveApp }) => {
  const url = await serveApp(staleApp(['ContractHook', 'ReadsAStore', 'NeedsInput']));
  const { code, stdout } = await check([url, '--stale', '--json', ...clickOnce()]);
  const { problems, unjudged } = JSON.parse(stdout);
  expect([code, problems, brief(unjudged)]).toEqual([0, [], ['unjudged needs_input ×1']]);
});

test('without --stale no tool is called, and the report says so', async ({ serveApp }) => {
  const { code, stdout } = await check([await serveApp(staleApp(['MissingDependency'])), ...clickOnce()]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Stale answers were not looked for. Add --stale.')]);
});

test("--stale doesn't pass a production build", async ({ serveApp }) => {
  const define = { 'process.env.NODE_ENV': '"production"' };
  const url = await serveApp(staleApp(['MissingDependency']), { define });
  const { code, stdout } = await check([url, '--stale', ...clickOnce()]);
  expect([code, stdout]).toEqual([2, expect.stringMatching(/Not checked: .*production build/)]);
});
