import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cdnImports, vendorName } from '../../cli/import-map.ts';
import { ROOT } from '../../common/node/paths.ts';

const NOT_IN_A_CLONE = /^(vendor|dist|node_modules)\//;

/** Answers for a subfolder of a static host with the files of `folder`, untouched. Nothing reaches the network. */
export async function hostFolder(page, folder, isMissing = (_file) => false) {
  const labUrl = 'https://static.test/team/lab/';
  await page.context().route('https://static.test/**', (route) => {
    const [url] = route.request().url().split('?');
    const file = url.slice(labUrl.length) || 'index.html';
    const isThere = url.startsWith(labUrl) && !isMissing(file) && existsSync(join(folder, file));
    return route.fulfill(isThere ? { path: join(folder, file) } : { status: 404 });
  });
  return labUrl;
}

/** Hosts the project as git has it, and answers for esm.sh from the local copies. */
export async function hostBareClone(page) {
  const cdnRequests = [];
  await page.context().route('https://esm.sh/**', (route) => {
    const url = route.request().url();
    cdnRequests.push(url);
    const [specifier] = Object.entries(cdnImports()).find(([, href]) => href === url) ?? [];
    const headers = { 'access-control-allow-origin': '*', 'content-type': 'text/javascript' };
    // Like the real CDN, an entry re-exports from a path of its own, where its relative imports resolve.
    if (specifier) return route.fulfill({ headers, body: entryModule(`/local/${vendorName(specifier)}.js`) });
    return route.fulfill({ headers, path: join(ROOT, 'vendor', basename(url)) });
  });
  return { labUrl: await hostFolder(page, ROOT, (file) => NOT_IN_A_CLONE.test(file)), cdnRequests };
}

const entryModule = (path) => `export * from '${path}'; import * as all from '${path}'; export default all.default;`;
