// Runs a script, and the agent programs that it starts, apart from the user's keys, settings and network.
import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { launchOptions } from '../launch.ts';
import { CACHE } from './install.ts';

const START_LOOPBACK = 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"';
/** Runs the command that follows in a new network namespace, which has only loopback. */
const ONLY_LOOPBACK = ['--map-root-user', '--net', 'sh', '-c', START_LOOPBACK, 'sh'];

/** That takes Linux, with `ip`, and a system that lets users make namespaces. */
export const canCutOffNetwork = () => spawnSync('unshare', [...ONLY_LOOPBACK, 'true']).status === 0;

/** Resolves to what the script printed. Of the user's variables it gets only `PATH`. */
export async function runSealed(script: URL, args: string[] = [], browserPath = launchOptions().executablePath) {
  const home = mkdtempSync(join(tmpdir(), 'webmcp-sealed-'));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    CHROME_PATH: browserPath,
    WEBMCP_LAB_AGENTS: CACHE,
  };
  const nodeArgs = ['--import', import.meta.resolve('tsx'), fileURLToPath(script), ...args];
  const run = (command: string, args: string[]) => promisify(execFile)(command, args, { env, cwd: home });
  try {
    const running = canCutOffNetwork()
      ? run('unshare', [...ONLY_LOOPBACK, process.execPath, ...nodeArgs])
      : run(process.execPath, nodeArgs);
    return (await running).stdout;
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
