// The two scripts that are injected into an app. They must run before its own, which an ES module can't, so they are
// bundled. Only a clone can bundle them: the installed package has the built copies, but neither source nor esbuild.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IS_CLONE, ROOT } from '../../common/node/paths.ts';

export const BUILT_PAGE_SCRIPT = join(ROOT, 'dist', 'watch-in-page.js');
export const BUILT_PANEL_SCRIPT = join(ROOT, 'dist', 'inspector-in-page.js');

/** What `watchTools` injects. It defines the variable `inPage`. */
export async function bundlePageScript() {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['devtools/check/page/main.js'],
    bundle: true,
    globalName: 'inPage',
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** A clone bundles the script anew, because the built copy may be older than the source. */
export const loadPageScript = () => (IS_CLONE ? bundlePageScript() : readFile(BUILT_PAGE_SCRIPT, 'utf8'));

/** The inspector's panel, with its styles and its own React: as a module for apps, or as a script for `check`. */
export async function bundlePanel(format: 'esm' | 'iife') {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['devtools/inspector/live/mount.js'],
    bundle: true,
    minify: true,
    format,
    globalName: 'panel',
    loader: { '.css': 'text' },
    // Only the lab's linked style sheets use `import.meta`, and the panel has none.
    logOverride: { 'empty-import-meta': 'silent' },
    // The panel's React doesn't look for the DevTools hook, so neither DevTools nor Fast Refresh learns of it.
    define: { 'process.env.NODE_ENV': '"production"', __REACT_DEVTOOLS_GLOBAL_HOOK__: 'undefined' },
    metafile: true,
    write: false,
  });
  return { code: outputFiles.map(({ text }) => text).join(''), inputs: Object.keys(metafile.inputs) };
}

/** An init script that shows the panel in a page's top frame. */
export async function loadPanelScript() {
  const code = IS_CLONE ? (await bundlePanel('iife')).code : await readFile(BUILT_PANEL_SCRIPT, 'utf8');
  return `(() => {\nif (window !== top) return;\n${code}\npanel.mountInspector();\n})()`;
}
