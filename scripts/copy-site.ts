import { cp, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localIndexPage } from '../cli/import-map.ts';
import { ROOT } from '../common/node/paths.ts';

const DEVTOOLS = ['devtools/inspector', 'devtools/lint', 'devtools/meter', 'devtools/patches'];
const FOLDERS = ['cart', 'common', ...DEVTOOLS, 'lab', 'media', 'shim', 'toolkit', 'vendor'];

/** Copies what a browser loads into `folder`, with the local libraries in place of the CDN's. */
export async function copySite(folder: string) {
  const modules = (await readdir(ROOT)).filter((name) => name.endsWith('.js'));
  for (const name of [...FOLDERS, ...modules, 'docs/lint.md', 'LICENSE']) {
    await cp(join(ROOT, name), join(folder, name), { recursive: true, filter: (path) => !path.endsWith('.ts') });
  }
  await writeFile(join(folder, 'index.html'), localIndexPage());
}
