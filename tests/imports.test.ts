import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { ROOT } from '../node/paths.ts';
import { expect, test } from './support/fixtures.ts';

const TRIP_APP = /^(trip\/|cart-tools\.js|fare-(client|worker)\.js|use-webmcp-tool\.js|react$|zustand$|htm$)/;

/** What each part may import, types included. */
const ALLOWED = {
  'use-webmcp-tool.js': /^react$/,
  'webmcp-shim.js': /^$/,
  'fare-worker.js': /^trip\/seats\.js$/,
  'cart-tools.js': TRIP_APP,
  'fare-client.js': TRIP_APP,
  trip: TRIP_APP,
  meter: /^meter\//,
  toolkit: /^(toolkit\/|use-webmcp-tool\.js|webmcp-shim\.js|react$|react-dom$|htm$|@)/,
  relay:
    /^(relay\/|toolkit\/relay\/protocol\.ts|scripts\/(port|paths)\.ts|package\.json|node:|@modelcontextprotocol\/|ws$|zod$)/,
  lab: /^(?!app\.js|relay\/|scripts\/|check\/|tests\/|node:)/,
};

function filesOf(part) {
  if (statSync(join(ROOT, part)).isFile()) return [part];
  const files = readdirSync(join(ROOT, part), { recursive: true });
  return files.filter((file) => /\.[jt]s$/.test(file)).map((file) => posix.join(part, ...file.split(sep)));
}

function importsOf(file) {
  const source = readFileSync(join(ROOT, file), 'utf8');
  const specifiers = [...source.matchAll(/(?:\bfrom |\bimport\(|^import )'([\w@.:/-]+)'/gm)].map(
    ([, specifier]) => specifier,
  );
  return specifiers.map((specifier) =>
    specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : specifier,
  );
}

for (const [part, allowed] of Object.entries(ALLOWED)) {
  test(`${part} imports only what stands beneath it`, () => {
    const strays = filesOf(part).flatMap((file) =>
      importsOf(file).flatMap((target) => (allowed.test(target) ? [] : [`${file} → ${target}`])),
    );
    expect(strays).toEqual([]);
  });
}
