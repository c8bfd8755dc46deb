import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { addSharedInstall, INSTALL_TIMEOUT, manifest, oncePerRun, run } from '../support/packed.ts';

const ENTRIES = Object.entries(manifest.exports).filter(([, entry]) => entry.default);

// TypeScript 7 has dropped that mode, so this runs version 6, which the Next.js example installs.
test('with moduleResolution "node", TypeScript finds the types of every entry', async () => {
  test.setTimeout(INSTALL_TIMEOUT);
  const folder = await oncePerRun('old-resolution', addSharedInstall);
  const imports = ENTRIES.map(([path], index) => `export * as entry${index} from '${manifest.name}${path.slice(1)}';`);
  const source = `/// <reference types="${manifest.name}/global" />
    import { useFormTool } from '${manifest.name}';
    ${imports.join('\n')}
    document.modelContext?.getTools();
    // @ts-expect-error: this is an error only if the types were found.
    useFormTool({ name: 'edit', description: 'Edits.', headless: true });`;
  writeFileSync(join(folder, 'app.ts'), source);
  const options = '--strict --noEmit --skipLibCheck --module esnext --moduleResolution node --ignoreDeprecations 6.0';
  expect(await run(folder, process.execPath, 'node_modules/typescript/bin/tsc', ...options.split(' '), 'app.ts')).toBe(
    '',
  );
});
