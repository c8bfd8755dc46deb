import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { addSharedInstall, copySources, oncePerRun, run, startServer } from './packed.ts';

/** Installs a copy of `examples/next` in `folder`. Its packages come from the install that the run shares. */
export async function installNextExample(folder) {
  copySources(join(ROOT, 'examples', 'next'), folder);
  await addSharedInstall(folder);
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
