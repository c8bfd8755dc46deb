import { readFileSync } from 'node:fs';
import { soundsGrave } from '../../../devtools/check/tool-names.ts';
import { expect, RUNTIMES } from '../../support/fixtures.ts';
import { brief, PLAIN, test, watchOn } from '../../support/watch/app.ts';
import { check } from '../../support/watch/command.ts';

const tasksApp = ({ spec = 'mutation: true', provider = '', prompts = '' } = {}) => `
  import { createRoot } from 'react-dom/client';
  import { useConfirmationQueue, useRegisterTool, WebMCPProvider } from './toolkit/index.js';
  window.deleted = [];
  const OwnPrompts = () => void useConfirmationQueue();
  function Tasks() {
    useRegisterTool({ name: 'delete_task', description: 'Deletes.', handler: ({ id }) => deleted.push(id), ${spec} });
  }
  createRoot(document.getElementById('root')).render(<WebMCPProvider ${provider}><Tasks />${prompts}</WebMCPProvider>);`;

for (const [runtime, prompts] of [
  [RUNTIMES[0], '<OwnPrompts />'],
  [RUNTIMES[1], ''],
]) {
  test(`${runtime}: approve() and deny() answer ${prompts ? "the app's" : 'our'} prompt`, async ({
    page,
    serveApp,
  }) => {
    const tools = await watchOn(runtime, page, await serveApp(tasksApp({ prompts })));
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

test('an action that is hard to undo gets advice, unless something asks first', async ({ page, serveApp }) => {
  const tools = await watchOn('shim', page, await serveApp(''));
  const ungated = ['ungated-action delete_task ×1'];
  for (const [source, expected] of [
    [tasksApp(), []],
    [tasksApp({ spec: '' }), ungated],
    [tasksApp({ spec: 'annotations: { consequentialHint: false }' }), []],
    [tasksApp({ provider: 'confirmBrowserCalls={false}' }), ungated],
    [`${PLAIN} offer('delete_task');`, ungated],
    [`${PLAIN} offer('delete_task', { annotations: { consequentialHint: true } });`, []],
    [`${PLAIN} offer('delete_task', { execute: () => confirm('Delete?') });`, []],
  ]) {
    await page.goto(await serveApp(source));
    await expect.poll(tools.list).toHaveLength(1);
    expect(brief(await tools.advice()), source).toEqual(expected);
  }
});

test('--snapshot fails once mutation: true is removed', { tag: '@compat' }, async ({ serveApp }) => {
  const snapshot = test.info().outputPath('tools.json');
  const checkApp = async (options) =>
    check([`${await serveApp(tasksApp(options))}?token=hunter`, '--headless', '--snapshot', snapshot]);
  expect(await checkApp()).toMatchObject({ code: 0 });
  expect(readFileSync(snapshot, 'utf8')).not.toContain('hunter');
  const { code, stdout } = await checkApp({ spec: '' });
  expect([code, stdout]).toEqual([1, expect.stringContaining('~ delete_task: mutation\n    - true\n    + false')]);
});
