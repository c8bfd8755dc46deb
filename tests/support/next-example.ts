import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../node/paths.ts';
import { copySources, oncePerRun, packedTarball, run, startServer } from './packed.ts';

/** Installs a copy of `examples/next` in `folder`, with any more packages. */
export async function installNextExample(folder, ...packages) {
  copySources(join(ROOT, 'examples', 'next'), folder);
  copyFileSync(await packedTarball(), join(folder, 'webmcp-lab.tgz'));
  await run(folder, 'npm', 'install', ...packages);
}

/** Builds `examples/next` once per test run, and resolves to its folder. */
export const builtNextExample = () =>
  oncePerRun('next', async (folder) => {
    await installNextExample(folder);
    await run(folder, 'npm', 'run', 'build');
  });

/** Runs `next start` or `next dev` on a free port. */
export const startNext = (folder, ...args) =>
  startServer(folder, 'node_modules/next/dist/bin/next', ...args, '--hostname', '127.0.0.1', '--port', '0');

export const startNextExample = async () => startNext(await builtNextExample(), 'start');
