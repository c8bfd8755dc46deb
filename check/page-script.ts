// The script that `watchTools` injects. It must run before the app's own scripts, which an ES module can't do, so
// `page/main.js` is bundled into a classic script that defines the variable `inPage`.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IS_CLONE, ROOT } from '../node/paths.ts';

export const BUILT_PAGE_SCRIPT = join(ROOT, 'dist', 'watch-in-page.js');

/** Works only in a clone, because the installed package has neither the source nor esbuild. */
export async function bundlePageScript() {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['check/page/main.js'],
    bundle: true,
    globalName: 'inPage',
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** A clone bundles the script anew, because the built copy may be older than the source. */
export const loadPageScript = () => (IS_CLONE ? bundlePageScript() : readFile(BUILT_PAGE_SCRIPT, 'utf8'));
