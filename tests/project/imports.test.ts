import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../../node/paths.ts';
import { expect, test } from '../support/fixtures.ts';

const HOOK = 'use-webmcp-tool.js';
const SHIM = 'webmcp-shim.js';
const TRIP = ['trip/', 'cart-tools.js', 'fare-client.js', 'fare-worker.js'];
const SECRETS = 'secrets/';
const BENEATH_THE_LAB = [HOOK, SHIM, ...TRIP, SECRETS, 'lint/', 'forms/', 'ui/', 'meter/', 'inspector/', 'toolkit/'];
const PROTOCOL = 'toolkit/core/relay/protocol.ts';

/** What each part may import of our own code besides itself, types included. The first part that fits a file counts. */
const MAY_IMPORT = {
  [HOOK]: [],
  [SHIM]: [],
  'lint/': [],
  [SECRETS]: [],
  'forms/': [SHIM, SECRETS],
  'meter/': [SECRETS],
  'ui/': [],
  'node/': [],
  // A worker has no import map, so it can't reach anything that imports a library.
  'fare-worker.js': ['trip/seats.js'],
  ...Object.fromEntries(['trip/', 'cart-tools.js', 'fare-client.js'].map((part) => [part, [...TRIP, 'ui/', HOOK]])),
  'toolkit/core/': [SHIM, SECRETS],
  'toolkit/confirm/': ['toolkit/core/'],
  'toolkit/react/': ['toolkit/core/', 'toolkit/confirm/', HOOK, SHIM, 'forms/', SECRETS],
  'toolkit/connect/': ['toolkit/core/', 'toolkit/confirm/', 'toolkit/react/', SECRETS],
  'toolkit/': [HOOK, SECRETS],
  'inspector/': ['ui/', 'meter/', 'toolkit/core/', SECRETS],
  'lab/': BENEATH_THE_LAB,
  'app.js': [...BENEATH_THE_LAB, 'lab/'],
  'check/stale/': ['meter/', 'lint/', SECRETS],
  'check/': ['meter/', 'inspector/', 'toolkit/core/', SHIM, 'forms/', 'node/', SECRETS],
  'relay/': [PROTOCOL, 'node/'],
  'cli/': ['relay/', 'check/', 'node/'],
  'scripts/': [''],
};

/** The libraries that a part may import, where that is limited. */
const LIBRARIES = {
  [HOOK]: /^react$/,
  [SHIM]: /^$/,
  'lint/': /^(acorn|@sveltejs\/acorn-typescript|eslint-scope|eslint|estree)$/,
  [SECRETS]: /^$/,
  'forms/': /^$/,
  'fare-worker.js': /^$/,
  'meter/': /^@cfworker\/json-schema$/,
  'toolkit/core/': /^@(cfworker|standard-schema)\//,
  'toolkit/confirm/': /^(react(-dom)?(\/client)?|htm)$/,
  'toolkit/react/': /^(react(-dom)?|@standard-schema\/spec)$/,
  'toolkit/connect/': /^(react(-dom)?|htm)$/,
};

const PARTS = Object.keys(MAY_IMPORT);
const partOf = (file) => PARTS.find((part) => file.startsWith(part));

function filesIn(part) {
  if (!part.endsWith('/')) return [part];
  if (!existsSync(join(ROOT, part))) return [];
  const names = readdirSync(join(ROOT, part), { recursive: true }).filter((name) => /\.[jt]s$/.test(name));
  return names.map((name) => part + name.replaceAll('\\', '/'));
}

/** A pattern and not a lexer, because a JSDoc `@import` is a comment to a lexer. */
function importsOf(file) {
  const source = readFileSync(join(ROOT, file), 'utf8');
  const specifiers = [...source.matchAll(/(?:\bfrom |\bimport\(|^import )'([\w@.:/-]+)'/gm)].map(([, name]) => name);
  const isOurs = (specifier) => specifier.startsWith('.');
  return {
    files: specifiers.filter(isOurs).map((specifier) => posix.join(posix.dirname(file), specifier)),
    libraries: specifiers.filter((specifier) => !isOurs(specifier)),
  };
}

const IMPORTS = new Map(PARTS.flatMap(filesIn).map((file) => [file, importsOf(file)]));

/** One path for each cycle that a walk of the graph meets. */
function findCycles(edges) {
  const visited = new Set();
  function walk(node, path) {
    if (path.includes(node)) return [[...path.slice(path.indexOf(node)), node].join(' → ')];
    if (visited.has(node)) return [];
    visited.add(node);
    return edges.filter(([from]) => from === node).flatMap(([, to]) => walk(to, [...path, node]));
  }
  return [...new Set(edges.flatMap(([from]) => walk(from, [])))];
}

const FILE_EDGES = [...IMPORTS].flatMap(([file, { files }]) => files.map((target) => [file, target]));

for (const part of PARTS) {
  test(`${part} imports only what stands beneath it`, () => {
    const isAllowed = (target) => [part, ...MAY_IMPORT[part]].some((allowed) => target.startsWith(allowed));
    const strays = [...IMPORTS]
      .filter(([file]) => partOf(file) === part)
      .flatMap(([file, { files, libraries }]) =>
        [
          ...files.filter((target) => !isAllowed(target)),
          ...libraries.filter((name) => LIBRARIES[part]?.test(name) === false),
        ].map((target) => `${file} → ${target}`),
      );
    expect(strays).toEqual([]);
  });
}

test('no file imports itself, however far round', () => {
  expect(findCycles(FILE_EDGES)).toEqual([]);
});

test('no part imports itself through another', () => {
  const groupOf = (file) => (TRIP.includes(partOf(file)) ? 'trip/' : partOf(file));
  const edges = FILE_EDGES.map((edge) => edge.map(groupOf)).filter(([from, to]) => from !== to);
  expect(findCycles(edges)).toEqual([]);
});

test('the search for cycles finds one', () => {
  const edges = ['ab', 'bc', 'cb', 'cd'].map((edge) => [...edge]);
  expect(findCycles(edges)).toEqual(['b → c → b']);
});
