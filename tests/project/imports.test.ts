import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';

const HOOK = 'use-webmcp-tool.js';
const SHIM = 'webmcp-shim.js';
const CART = ['cart/', 'cart-tools.js', 'fare-client.js', 'fare-worker.js'];
const SECRETS = 'common/secret-field.js';
const MASK = 'common/mask-secrets.js';
const FOCUS = 'common/focus.js';
const SHIELD = 'common/modal-shield.js';
const UI = 'common/ui/';
const NODE = 'common/node/';
const LINT = 'devtools/lint/';
const METER = 'devtools/meter/';
const PATCHES = 'devtools/patches/';
const INSPECTOR = 'devtools/inspector/';
const CORE = 'toolkit/core/';
const CONFIRM = 'toolkit/dialogs/confirm/';
const CONNECT = 'toolkit/dialogs/connect/';
/** `check` reads a form's controls as the toolkit does. */
const FORM_READERS = ['toolkit/forms/custom-controls.js', 'toolkit/forms/reachable.js'];
const BENEATH_THE_LAB = [HOOK, SHIM, ...CART, SECRETS, LINT, 'shim/', UI, METER, INSPECTOR, 'toolkit/'];

/** What each part may import of our own code besides itself, types included. The first part that fits a file counts. */
const MAY_IMPORT = {
  [HOOK]: [],
  [SHIM]: [],
  [LINT]: [],
  [SECRETS]: [],
  [MASK]: [SECRETS],
  [FOCUS]: [],
  [SHIELD]: [],
  'shim/': [SHIM, SECRETS, FOCUS],
  [PATCHES]: [],
  [METER]: [SECRETS, 'shim/'],
  [UI]: [],
  [NODE]: [],
  // A worker has no import map, so it can't reach anything that imports a library.
  'fare-worker.js': ['cart/seats.js'],
  ...Object.fromEntries(['cart/', 'cart-tools.js', 'fare-client.js'].map((part) => [part, [...CART, UI, HOOK]])),
  [CORE]: [SHIM, SECRETS, MASK],
  [CONFIRM]: [CORE, SHIELD, FOCUS, `${UI}html.js`],
  'toolkit/react/': [CORE, CONFIRM, HOOK, SHIM, SECRETS],
  'toolkit/forms/': [CORE, 'toolkit/react/', HOOK, SHIM, 'shim/', SECRETS, MASK, FOCUS],
  [CONNECT]: [CORE, CONFIRM, 'toolkit/react/', SECRETS, `${UI}html.js`],
  'toolkit/': [HOOK, SECRETS],
  [INSPECTOR]: [UI, SHIELD, METER, PATCHES, CORE, SECRETS],
  'lab/': BENEATH_THE_LAB,
  'app.js': [...BENEATH_THE_LAB, 'lab/'],
  'devtools/check/stale/': [METER, PATCHES, LINT, SECRETS],
  'devtools/check/': [METER, INSPECTOR, CORE, ...FORM_READERS, SHIM, 'shim/', NODE, SECRETS],
  'relay/': [CORE, NODE],
  'cli/': ['relay/', 'devtools/check/', NODE],
  'scripts/': [''],
};

/** The libraries that a part may import, where that is limited. */
const LIBRARIES = {
  [HOOK]: /^react$/,
  [SHIM]: /^$/,
  [LINT]: /^(acorn|@sveltejs\/acorn-typescript|eslint-scope|eslint|estree)$/,
  [SECRETS]: /^$/,
  [PATCHES]: /^$/,
  'shim/': /^$/,
  'fare-worker.js': /^$/,
  [METER]: /^@cfworker\/json-schema$/,
  [CORE]: /^@(cfworker|standard-schema)\//,
  [CONFIRM]: /^(react(-dom)?(\/client)?|htm)$/,
  'toolkit/react/': /^(react(-dom)?|@standard-schema\/spec)$/,
  'toolkit/forms/': /^(react(-dom)?|@standard-schema\/spec)$/,
  [CONNECT]: /^(react(-dom)?|htm)$/,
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
  const groupOf = (file) => (CART.includes(partOf(file)) ? 'cart/' : partOf(file));
  const edges = FILE_EDGES.map((edge) => edge.map(groupOf)).filter(([from, to]) => from !== to);
  expect(findCycles(edges)).toEqual([]);
});

test('the search for cycles finds one', () => {
  const edges = ['ab', 'bc', 'cb', 'cd'].map((edge) => [...edge]);
  expect(findCycles(edges)).toEqual(['b → c → b']);
});
