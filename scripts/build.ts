// Builds what the package ships besides its source: local libraries, the compiled Node code and type declarations.
import { exec } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { ROOT } from '../common/node/paths.ts';
import {
  BUILT_PAGE_SCRIPT,
  BUILT_PANEL_SCRIPT,
  bundlePageScript,
  bundlePanel,
} from '../devtools/check/injected-scripts.ts';
import { writeLicenses } from './licenses.ts';
import { vendorLibraries } from './vendor.ts';

const USED_ONLY_IN_A_CLONE = ['esbuild', 'tsx'];
/** Libraries ask for these only for features that the command doesn't use, or can do without. */
const OPTIONAL_LIBRARIES = ['bufferutil', 'utf-8-validate'];
/** The MCP server's own build contains these, so esbuild doesn't see them as packages. Their licences apply too. */
const INSIDE_MCP_SERVER = ['ajv', 'ajv-formats', 'content-type', 'fast-deep-equal', 'fast-uri', 'json-schema-traverse'];
/** Bundled CommonJS libraries call `require` for Node's own modules, and an ES module has no `require`. */
const DEFINE_REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

const outdir = join(ROOT, 'dist');

await rm(outdir, { recursive: true, force: true });
// Types aren't checked here, so that a type error doesn't keep a learner's edit from running. `npm test` checks them.
// The declarations are written meanwhile, on one thread, which takes less processor time than several.
const declarations = promisify(exec)('npx tsc --project tsconfig.types.json --noCheck --singleThreaded', { cwd: ROOT });
await vendorLibraries();
// The command's libraries are bundled, so that somebody who wants only the hook doesn't install them.
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: { cli: 'cli/bin.ts', playwright: 'devtools/check/watch-tools.ts' },
  outdir,
  bundle: true,
  splitting: true,
  // The names of functions stay, and lines stay short, so that a stack trace can be read.
  minify: true,
  keepNames: true,
  lineLimit: 200,
  external: [...USED_ONLY_IN_A_CLONE, ...OPTIONAL_LIBRARIES],
  banner: { js: DEFINE_REQUIRE },
  platform: 'node',
  format: 'esm',
  target: 'node20',
  metafile: true,
});
const panel = await bundlePanel('esm');
await writeFile(join(outdir, 'inspector.js'), panel.code);
await writeFile(BUILT_PANEL_SCRIPT, (await bundlePanel('iife')).code);
writeLicenses(outdir, [
  ...Object.keys(metafile.inputs),
  ...panel.inputs,
  ...INSIDE_MCP_SERVER.map((name) => `node_modules/${name}`),
]);
await writeFile(BUILT_PAGE_SCRIPT, await bundlePageScript());
await declarations;
