import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { cdnImports, vendorName } from '../cli/import-map.ts';
import { ROOT } from '../node/paths.ts';
import { writeLicenses } from './licenses.ts';

const require = createRequire(import.meta.url);
const REACT_PACKAGES = /^react(-dom)?(\/|$)/;

/** React is CommonJS, so esbuild can't see its export names. This plugin lists them in an ES module wrapper. */
const namedExports: Plugin = {
  name: 'named-exports',
  setup(bundler) {
    bundler.onResolve({ filter: REACT_PACKAGES }, ({ kind, path }) =>
      kind === 'entry-point' ? { path, namespace: 'named' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'named' }, ({ path }) => ({
      resolveDir: ROOT,
      contents: `export { default, ${Object.keys(require(path)).join(', ')} } from '${path}';`,
    }));
  },
};

/** Writes an ES module copy of each library in the import map to `vendor/`. */
export async function vendorLibraries() {
  const outdir = join(ROOT, 'vendor');
  // StrictMode and Profiler do nothing in React's production build.
  process.env.NODE_ENV = 'development';
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: Object.keys(cdnImports()).map((specifier) => ({ in: specifier, out: vendorName(specifier) })),
    outdir,
    bundle: true,
    // Shared chunks ensure that there is only one copy of React, and of any other library that two entries use.
    splitting: true,
    format: 'esm',
    minifyWhitespace: true,
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [namedExports],
    metafile: true,
  });
  writeLicenses(outdir, Object.keys(metafile.inputs));
}
