import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../common/node/paths.ts';

const IMPORT_MAP = /(?<=<script type="importmap">)[^<]*/;

const readIndexPage = () => readFileSync(join(ROOT, 'index.html'), 'utf8');

/** The CDN URL of each library. `index.html` is the only list of them. */
export function cdnImports(): Record<string, string> {
  return JSON.parse(readIndexPage().match(IMPORT_MAP)?.[0] ?? '').imports;
}

/** The name of a library's file in `vendor/`, without its extension. */
export const vendorName = (specifier: string) => specifier.replace('@', '').replaceAll('/', '-');

export function localImportMap(base = './'): string {
  const entries = Object.keys(cdnImports()).map((name) => [name, `${base}vendor/${vendorName(name)}.js`]);
  return JSON.stringify({ imports: Object.fromEntries(entries) });
}

/** The text of `index.html`, with an import map that points at `vendor/` instead of the CDN. */
export const localIndexPage = () => readIndexPage().replace(IMPORT_MAP, () => localImportMap());
