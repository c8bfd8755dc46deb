// The two scripts that are injected into an app. They must run before its own, which an ES module can't, so they are
// bundled. Only a clone can bundle them: the installed package has the built copies, but neither source nor esbuild.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { IS_CLONE, ROOT } from '../../common/node/paths.ts';

export const BUILT_PAGE_SCRIPT = join(ROOT, 'dist', 'watch-in-page.js');
export const BUILT_PANEL_SCRIPT = join(ROOT, 'dist', 'inspector-in-page.js');

async function bundle(entry: string, options: BuildOptions) {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    metafile: true,
    write: false,
  });
  return { code: outputFiles.map(({ text }) => text).join(''), inputs: Object.keys(metafile.inputs) };
}

/** What `watchTools` injects into every document. It defines the variable `inPage`. */
export async function bundlePageScript() {
  // The toolkit's calls would be a third of the script, and only `summarize` loads them, which a watcher never uses.
  const options = { globalName: 'inPage', minifyWhitespace: true, external: ['*/calls/index.js'] };
  return (await bundle('devtools/check/page/main.js', options)).code;
}

let pageScript: Promise<string> | undefined;

/** A clone bundles the script anew, because the built copy may be older than the source. */
export const loadPageScript = () =>
  (pageScript ??= IS_CLONE ? bundlePageScript() : readFile(BUILT_PAGE_SCRIPT, 'utf8'));

/** The inspector's panel, with its styles and its own React: as a module for apps, or as a script for `check`. */
export const bundlePanel = (format: 'esm' | 'iife') =>
  bundle('devtools/inspector/live/mount.js', {
    minify: true,
    format,
    globalName: 'panel',
    loader: { '.css': 'text' },
    // Only the lab's linked style sheets use `import.meta`, and the panel has none.
    logOverride: { 'empty-import-meta': 'silent' },
    // The panel's React doesn't look for the DevTools hook, so neither DevTools nor Fast Refresh learns of it.
    define: { 'process.env.NODE_ENV': '"production"', __REACT_DEVTOOLS_GLOBAL_HOOK__: 'undefined' },
  });

/** An init script that shows the panel in a page's top frame. */
export async function loadPanelScript() {
  const code = IS_CLONE ? (await bundlePanel('iife')).code : await readFile(BUILT_PANEL_SCRIPT, 'utf8');
  return `(() => {\nif (window !== top) return;\n${code}\npanel.mountInspector();\n})()`;
}
