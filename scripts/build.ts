// What `prepare` makes and the package ships: local libraries, the compiled Node code and type declarations.
import { execSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../node/paths.ts';
import { vendorLibraries } from './vendor.ts';

const outdir = join(ROOT, 'dist');

await vendorLibraries();
await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: ROOT,
  entryPoints: { cli: 'cli/main.ts', playwright: 'check/watch-tools.ts' },
  outdir,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});
// `watchTools` injects this ahead of an app's own scripts, which a module can't be.
await build({
  absWorkingDir: ROOT,
  entryPoints: { 'watch-in-page': 'check/page/main.js' },
  outdir,
  bundle: true,
  globalName: 'inPage',
});
// A type error is for `npm test` to report. It shouldn't keep a learner's edit from running.
execSync('npx tsc --project tsconfig.types.json --noCheck', { cwd: ROOT, stdio: 'inherit' });
