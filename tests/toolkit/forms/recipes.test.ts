import { buildSync } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { codeSamples, DOCS } from '../../support/docs.ts';
import { expect, openBlankPage, test } from '../../support/fixtures.ts';

/** Renders a component of docs/forms.md, exactly as the page has it. Each of its saves is added to `saved`. */
async function openRecipe(page, component, props) {
  const { text } = DOCS.find(({ path }) => path === 'docs/forms.md');
  const { code } = codeSamples(text).find(({ code }) => code.includes(`export function ${component}(`));
  const contents = `${code}
    import { h } from './tests/support/forms/react-page.js';
    const save = async (values) => void saved.push(values);
    render(h(WebMCPProvider, null, <${component} ${props} />));`;
  const stdin = { contents, loader: 'tsx', resolveDir: ROOT };
  const alias = { 'webmcp-lab': './toolkit/index.js' };
  const { outputFiles } = buildSync({
    stdin,
    alias,
    absWorkingDir: ROOT,
    jsx: 'automatic',
    bundle: true,
    write: false,
  });
  await openBlankPage(page);
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(() => settle());
  return (name, values) => page.evaluate(([name, values]) => pageTools().call(name, values), [name, values]);
}

test('editing a record: each call changes what it sends, and keeps the rest', async ({ page }) => {
  const call = await openRecipe(page, 'EditTask', 'task={{ title: "Pack" }} save={save}');
  const due = '2027-01-05T00:00:00.000Z';
  expect(await call('edit_task', { due })).toEqual({ title: 'Pack', due });
  expect(await call('edit_task', { title: 'Fly' })).toEqual({ title: 'Fly', due });
});

test("TanStack Form: the agent gets the library's errors, and then the result", async ({ page }) => {
  const call = await openRecipe(page, 'Invite', 'send={save}');
  async function invite(email) {
    const answer = call('invite', { email });
    await expect(page.locator('[data-tool-form-active] input')).toHaveValue(email);
    await page.getByRole('button').click();
    return answer;
  }
  expect((await invite('ada')).content[0].text).toMatch(/"email".*Invalid email/);
  await expect(page.getByRole('textbox')).toHaveValue('');
  expect(await invite('ada@example.com')).toBe('Invited.');
  expect(await page.evaluate(() => saved)).toEqual(['ada@example.com']);
});

test('a form in a dialog is a tool as soon as the call that opens it has answered', async ({ page }) => {
  const call = await openRecipe(page, 'Passenger', 'save={save}');
  const names = () => page.evaluate(() => list().then((tools) => tools.map(({ name }) => name)));
  expect(await names()).toEqual(['open_passenger']);
  await call('open_passenger', {});
  const answer = call('save_passenger', { name: 'Ada' });
  await page.locator('[data-tool-submit-active]').click();
  expect(await answer).toBe('Saved.');
  expect([await names(), await page.evaluate(() => saved)]).toEqual([['open_passenger'], ['Ada']]);
});
