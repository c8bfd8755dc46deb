import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../node/paths.ts';
import { copySources, oncePerRun, packedTarball, run, startServer } from './packed.ts';

/** Builds `examples/next` once per test run, and starts it on a free port. */
export async function startNextExample() {
  const folder = await oncePerRun('next', async (folder) => {
    copySources(join(ROOT, 'examples', 'next'), folder);
    copyFileSync(await packedTarball(), join(folder, 'webmcp-lab.tgz'));
    await run(folder, 'npm', 'install');
    await run(folder, 'npm', 'run', 'build');
  });
  return startServer(folder, 'node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', '0');
}
