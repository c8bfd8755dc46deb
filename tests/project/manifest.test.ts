import { expect, test } from '../support/fixtures.ts';
import { manifest } from '../support/packed.ts';

test('every entry also names its types for a TypeScript that ignores `exports`', () => {
  const entries = Object.entries(manifest.exports).filter(([, entry]) => entry.types);
  const named = { '': [manifest.types], ...manifest.typesVersions['*'] };
  expect(named).toEqual(Object.fromEntries(entries.map(([path, { types }]) => [path.slice(2), [types]])));
});
