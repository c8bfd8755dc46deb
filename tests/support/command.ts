// Tests start the command over a hundred times. In a clone it compiles its source at each start, which takes five
// times as long as the built command does.
import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { ROOT } from '../../common/node/paths.ts';

const SOURCE_FOLDERS = ['cli', 'common', 'devtools', 'relay', 'shim', 'toolkit'];

const modifiedAt = (...path) => statSync(join(ROOT, ...path)).mtimeMs;

function isBuildCurrent() {
  const sources = [
    ...readdirSync(ROOT).filter((name) => name.endsWith('.js')),
    ...SOURCE_FOLDERS.flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
    ),
  ];
  const builtAt = modifiedAt('dist', 'cli.js');
  return sources.every((path) => modifiedAt(path) <= builtAt);
}

/** Away from its source, the built command runs as an installed one does. */
function copyBuild() {
  const folder = join(test.info().project.outputDir, `.command-${test.info().workerIndex}`);
  for (const part of ['dist', 'package.json']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  return folder;
}

let root;

/** The file to give Node to run `webmcp-lab`: the build, or the source if that has changed since. */
export function commandPath() {
  root ??= isBuildCurrent() ? copyBuild() : ROOT;
  return join(root, 'dist', 'cli.js');
}
