import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { cdnImports, vendorName } from '../cli/import-map.ts';
import { ROOT } from '../common/node/paths.ts';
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

/**
 * Leaves each import of another library to the import map, so that the page has one copy of each and one file for each.
 * An ES module can't `require`, so where React DOM does, a small module imports the library for it.
 */
const leaveToImportMap = (libraries: string[]): Plugin => ({
  name: 'leave-to-import-map',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ kind, namespace, path }) => {
      if (kind === 'entry-point' || namespace === 'named' || !libraries.includes(path)) return undefined;
      return kind === 'require-call' ? { path, namespace: 'required' } : { path, external: true };
    });
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({ contents: `export * from '${path}';` }));
  },
});

/** Writes an ES module copy of each library in the import map to `vendor/`. */
export async function vendorLibraries() {
  const outdir = join(ROOT, 'vendor');
  const libraries = Object.keys(cdnImports());
  // StrictMode and Profiler do nothing in React's production build.
  process.env.NODE_ENV = 'development';
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: libraries.map((specifier) => ({ in: specifier, out: vendorName(specifier) })),
    outdir,
    bundle: true,
    format: 'esm',
    minifyWhitespace: true,
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [namedExports, leaveToImportMap(libraries)],
    metafile: true,
  });
  writeLicenses(outdir, Object.keys(metafile.inputs));
}
