// Runs before anything is installed, so it is plain JavaScript without dependencies.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

process.chdir(`${import.meta.dirname}/..`);

/** @param {string} path */
const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Says why a command is needed and runs it. Exits if it fails.
 * @param {string} reason
 * @param {string} command
 */
function execute(reason, command) {
  console.error(`${reason}: ${command}`);
  // With `relay --stdio`, stdout carries MCP messages, so npm's output goes to stderr.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error(`"${command}" failed. Fix the error above and try again.`);
    process.exit(1);
  }
}

if (modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json')) {
  execute('Installing dependencies', 'npm ci --include=dev');
}
if (!existsSync('dist/cli.js') || modifiedAt('vendor') < modifiedAt('index.html')) {
  execute('Making local copies of the libraries', 'npm run prepare');
}
