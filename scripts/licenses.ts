import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../common/node/paths.ts';

/** Matches a file's path up to the end of its package's folder. */
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|copying|notice|third.party)/i;

function noticeOf(folder: string) {
  const read = (file: string) => readFileSync(resolve(ROOT, folder, file), 'utf8');
  const { name, author, license = 'see below' } = JSON.parse(read('package.json'));
  const texts = readdirSync(resolve(ROOT, folder))
    .filter((file) => LICENSE_FILE.test(file))
    .map((file) => read(file).trim());
  if (texts.length === 0) texts.push(`By ${author?.name ?? author}. The package has no licence file.`);
  return [`${name} (${license})`, ...texts].join('\n\n');
}

/** Writes the licence of every package that one of `bundledPaths` belongs to into a file in `outdir`. */
export function writeLicenses(outdir: string, bundledPaths: string[]) {
  const folders = new Set(bundledPaths.flatMap((path) => path.match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  const sections = ['The files in this folder contain code from the following packages.', ...notices];
  writeFileSync(join(outdir, 'THIRD-PARTY-LICENSES.txt'), `${sections.join(`\n\n${'='.repeat(80)}\n`)}\n`);
}
