// What goes wrong on Windows, as far as any system can show it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { manifest, oncePerRun, repositoryUrl, run } from '../support/packed.ts';

/** A clone made with the setting that Git for Windows has by default, and the paths of its files. */
async function cloneAsOnWindows() {
  const folder = await oncePerRun('clone with autocrlf', async (folder) =>
    run(folder, 'git', 'clone', '--config', 'core.autocrlf=true', await repositoryUrl(), '.'),
  );
  return { folder, files: (await run(folder, 'git', 'ls-files', '-z')).split('\0').slice(0, -1) };
}

test('a clone with core.autocrlf has every file byte for byte', async () => {
  const { folder, files } = await cloneAsOnWindows();
  expect(files).toContain('media/lab.png');
  const changed = files.filter((file) => !readFileSync(join(folder, file)).equals(readFileSync(join(ROOT, file))));
  expect(changed).toEqual([]);
});

test('every file has a name that Windows allows, and no two differ only in case', async () => {
  const { files } = await cloneAsOnWindows();
  const forbidden = /[<>:"\\|?*]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;
  expect(files.filter((file) => forbidden.test(file))).toEqual([]);
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(files.length);
});

test('npm and npx, which are batch files on Windows, are started by cross-spawn or a shell', async () => {
  const { files } = await cloneAsOnWindows();
  const startsNpmDirectly = (source) =>
    /\b(spawn|execFile)(Sync)?\)?\(\s*['"`]np[mx]\b/.test(source) && !source.includes("from 'cross-spawn'");
  const programs = files.filter((file) => /\.(ts|mjs)$/.test(file));
  expect(programs.filter((file) => startsNpmDirectly(readFileSync(join(ROOT, file), 'utf8')))).toEqual([]);
});

test("npm's scripts are plain commands joined by &&, which cmd.exe reads as sh does", () => {
  const commands = Object.values(manifest.scripts).flatMap((script) => script.split(' && '));
  const portable = /^(node|npm|tsx|tsc|biome|playwright)( [\w./:=@-]+)*$/;
  expect(commands.filter((command) => !portable.test(command))).toEqual([]);
});
