// The inspector's panel, bundled with its styles and its own React: as a module for apps, and as a script for `check`.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IS_CLONE, ROOT } from '../node/paths.ts';

export const BUILT_PANEL_SCRIPT = join(ROOT, 'dist', 'inspector-in-page.js');

/** Works only in a clone, because the installed package has neither the source nor esbuild. */
export async function bundlePanel(format: 'esm' | 'iife') {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['inspector/live/mount.js'],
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
