import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { sampleUnder } from '../support/docs.ts';
import { expect, test } from '../support/fixtures.ts';
import { addSharedInstall, INSTALL_TIMEOUT, oncePerRun, run } from '../support/packed.ts';

const installedRunners = () =>
  oncePerRun('test-runners', async (folder) => {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    await addSharedInstall(folder);
  });

/** Anything in the console, such as React's warning about `act`, fails the recipe's test. */
const STRICT_CONSOLE = `
  const printed = [];
  console.error = console.warn = (message) => printed.push(message);
  afterAll(() => assert.deepEqual(printed, []));`;

/** The recipe says that `waitFor` lets a call answer with the outcome of a form's action. */
const ACTION_TEST = `${transformSync(sampleUnder('docs/forms.md', "A form's action"), { loader: 'tsx', jsx: 'preserve' }).code}
  import assert from 'node:assert/strict';
  import { act, render, waitFor } from '@testing-library/react';
  import { pageTools, WebMCPProvider } from 'webmcp-lab';
  test('a form answers with its result', async () => {
    const create = async (_, formData) => ({ id: formData.get('amount') });
    await act(async () => render(<WebMCPProvider><NewInvoice create={create} /></WebMCPProvider>));
    const answer = pageTools().call('create_invoice', { amount: 5 });
    assert.deepEqual(await waitFor(() => answer, { timeout: 60_000 }), { created: '5' });
  });`;

for (const runner of ['Vitest', 'Jest']) {
  test(`the recipe for component tests passes under ${runner}`, async () => {
    test.setTimeout(INSTALL_TIMEOUT);
    const command = runner.toLowerCase();
    const folder = await installedRunners();
    const write = (path, text) => writeFileSync(join(folder, path), text);
    mkdirSync(join(folder, `for-${command}`), { recursive: true });
    write(`${command}.config.js`, sampleUnder('docs/recipes.md', runner));
    write(`for-${command}/counter.test.jsx`, sampleUnder('docs/recipes.md', 'Component tests') + STRICT_CONSOLE);
    write(`for-${command}/draft.test.jsx`, sampleUnder('docs/recipes.md', 'Approving and denying') + STRICT_CONSOLE);
    write(`for-${command}/invoice.test.jsx`, ACTION_TEST + STRICT_CONSOLE);
    const args =
      runner === 'Jest'
        ? ['node_modules/jest/bin/jest.js', '--json']
        : ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json'];
    const report = JSON.parse(await run(folder, process.execPath, ...args, '--testTimeout=60000', `for-${command}`));
    expect(report).toMatchObject({ success: true, numPassedTests: 4 });
  });
}
