import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
];

export const DOCS = PAGES.map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') }));

export const codeSamples = (text) =>
  [...text.matchAll(/^```([jt]sx?)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));

/** Every row of every table in the docs, keyed by its table's header. */
export const tableRows = () =>
  DOCS.flatMap(({ text }) => text.match(/(^\|.*\n)+/gm) ?? []).flatMap((table) => {
    const cellsOf = (line) => line.slice(1, -1).split('|');
    const [header, , ...rows] = table.trim().split('\n').map(cellsOf);
    return rows.map((cells) => Object.fromEntries(cells.map((cell, column) => [header[column]?.trim(), cell.trim()])));
  });

/** The first code sample beneath a heading of a page. */
export function sampleUnder(path, heading) {
  const { text } = DOCS.find((page) => page.path === path);
  return codeSamples(text.slice(text.indexOf(`# ${heading}\n`)))[0].code;
}
