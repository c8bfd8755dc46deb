import { readFileSync } from 'node:fs';
import { soundsGrave } from '../../../devtools/check/tool-names.ts';
import { expect, RUNTIMES } from '../../support/fixtures.ts';
import { brief, PLAIN, test, watchOn } from '../../support/watch/app.ts';
import { checkIn } from '../../support/watch/command.ts';

const tasksApp = ({ spec = 'mutation: true', prompts = '' } = {}) => `
  import { createRoot } from 'react-dom/client';
  import { useConfirmationQueue, useRegisterTool, WebMCPProvider } from './toolkit/index.js';
  window.deleted = [];
  const OwnPrompts = () => void useConfirmationQueue();
  function Tasks() {
    useRegisterTool({ name: 'delete_task', description: 'Deletes.', handler: ({ id }) => deleted.push(id), ${spec} });
  }
  createRoot(document.getElementById('root')).render(<WebMCPProvider><Tasks />${prompts}</WebMCPProvider>);`;

for (const [runtime, prompts] of [
  [RUNTIMES[0], '<OwnPrompts />'],
  [RUNTIMES[1], ''],
]) {
  test(`${runtime}: approve() and deny() answer ${prompts ? "the app's" : 'our'} prompt`, async ({
    page,
    serveReactApp,
  }) => {
    const tools = await watchOn(runtime, page, await serveReactApp(tasksApp({ prompts })));
    const [, denied] = await Promise.all([tools.deny(), tools.call('delete_task', { id: 1 })]);
    expect(denied).toMatchObject({ isError: true });

    const call = tools.call('delete_task', { id: 2 });
    expect(await tools.approve()).toEqual({ toolName: 'delete_task', summary: 'Deletes.', argsPreview: { id: 2 } });
    expect(await call).not.toHaveProperty('isError');
    expect(await page.evaluate(() => window.deleted)).toEqual([2]);
    await expect(page.getByRole('button', { name: 'Approve' })).toBeHidden();

    page.setDefaultTimeout(200);
    await expect(tools.approve()).rejects.toThrow('No call asked for approval');
  });
}

test('a name says whether an action is hard to undo', () => {
  const grave = ['delete_task', 'taskDelete', 'tasks.delete', 'checkout', 'sendEmail', 'order.cancel', 'pay_invoice'];
  const harmless = ['get_deleted', 'open_delete_dialog', 'clear_filters', 'remove_from_cart', 'add_task', 'sender'];
  expect([...grave, ...harmless].filter(soundsGrave)).toEqual(grave);
});

test('an action that is hard to undo gets advice, unless something asks first', async ({ page, serveReactApp }) => {
  const source = `${PLAIN}
    import { createRoot } from 'react-dom/client';
    import { useRegisterTool, WebMCPProvider } from './toolkit/index.js';
    const Tool = (spec) => void useRegisterTool({ description: 'Deletes.', handler() {}, ...spec });
    createRoot(document.getElementById('root')).render(
      <WebMCPProvider confirmBrowserCalls={location.search ? false : undefined}>
        <Tool name="delete_mutation" mutation />
        <Tool name="delete_unmarked" />
        <Tool name="delete_harmless" annotations={{ consequentialHint: false }} />
      </WebMCPProvider>,
    );
    offer('delete_plain');
    offer('delete_hinted', { annotations: { consequentialHint: true } });
    offer('delete_asking', { execute: () => confirm('Delete?') });`;
  const url = await serveReactApp(source);
  const tools = await watchOn('shim', page, 'about:blank');
  for (const [query, ungated] of [
    ['', ['plain', 'unmarked']],
    ['?unconfirmed', ['mutation', 'plain', 'unmarked']],
  ]) {
    await page.goto(url + query);
    await expect.poll(tools.list).toHaveLength(6);
    expect(brief(await tools.advice()).sort()).toEqual(ungated.map((name) => `ungated-action delete_${name} ×1`));
  }
});

test('--snapshot fails once mutation: true is removed', { tag: '@compat' }, async ({ browser, serveReactApp }) => {
  const snapshot = test.info().outputPath('tools.json');
  const checkApp = async (options) =>
    checkIn(browser, [`${await serveReactApp(tasksApp(options))}?token=hunter`, '--headless', '--snapshot', snapshot]);
  expect(await checkApp()).toMatchObject({ code: 0 });
  expect(readFileSync(snapshot, 'utf8')).not.toContain('hunter');
  const { code, stdout } = await checkApp({ spec: '' });
  expect([code, stdout]).toEqual([1, expect.stringContaining('~ delete_task: mutation\n    - true\n    + false')]);
});
