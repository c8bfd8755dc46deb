// How the verdicts of `check/stale/` reach a test and the command.
import { ROOT } from '../../../common/node/paths.ts';
import { codeSamples, DOCS } from '../../support/docs.ts';
import { expect } from '../../support/fixtures.ts';
import { brief, countTo, lineOf, ONE_OF_EACH_VERDICT, test, watchOn } from '../../support/watch/app.ts';
import { checkIn, clicks, scriptWith } from '../../support/watch/command.ts';

test('findStale() passes only on a verdict, and calls nothing', async ({ page, serveReactApp }) => {
  const form = `document.body.insertAdjacentHTML('beforeend', '<form toolname="greet" tooldescription="Greets."></form>');`;
  const tools = await watchOn('shim', page, await serveReactApp(ONE_OF_EACH_VERDICT + form));
  await countTo(page, 0);
  expect((await tools.findStale()).map(({ kind }) => kind)).toEqual(Array(4).fill('unjudged'));

  await countTo(page, 1);
  const { stale, fresh, unjudged } = await tools.freshness();
  expect(stale).toMatchObject([{ kind: 'stale', tool: 'behind', variable: 'count', value: '0', latestValue: '1' }]);
  expect([fresh, unjudged.map(({ reason }) => reason)]).toEqual([['current'], ['no-effect', 'form']]);
  expect(await page.evaluate(() => window.calls)).toBe(0);
});

test('the command judges without being asked, and starts with what it has seen', async ({ browser, serveReactApp }) => {
  const args = [await serveReactApp(ONE_OF_EACH_VERDICT), '--headless', '--script', scriptWith(clicks(1))];
  const { code, stdout } = await checkIn(browser, args);
  expect(stdout).toMatch(/^Seen: the page's load and a script\. 2 of 3 tools judged for staleness\./);
  expect(stdout).toMatch(/✗ stale: behind\n {2}`count`/);
  expect(stdout).toContain(`At:  ${lineOf(ONE_OF_EACH_VERDICT, "offer('behind'")}`);
  expect(stdout).toContain('? not judged for staleness: of_module');
  expect(code).toBe(1);
});

test('--stale makes it exit with 2 if no tool could be judged', async ({ browser, serveReactApp }) => {
  const { code, stdout } = await checkIn(browser, [
    await serveReactApp(ONE_OF_EACH_VERDICT),
    '--headless',
    '--stale',
    '--json',
  ]);
  const { unchecked, unjudged } = JSON.parse(stdout);
  expect([code, unchecked, brief(unjudged).length]).toEqual([2, 'No tool could be judged for staleness.', 3]);
});

test("the manual's stale tool gets the finding that it shows, and its fix is fresh", async ({
  page,
  serveReactApp,
}) => {
  const { text } = DOCS.find(({ path }) => path === 'docs/stale.md');
  const carts = codeSamples(text).filter(({ language }) => language === 'tsx');
  const tools = await watchOn('shim', page, 'about:blank');
  async function scanAfterAClick({ code }) {
    const contents = `${code} import { createRoot } from 'react-dom/client';
      createRoot(document.getElementById('root')).render(<Cart />);`;
    const stdin = { contents, resolveDir: ROOT, sourcefile: 'src/Cart.tsx', loader: 'tsx' };
    await page.goto(await serveReactApp('', { stdin }));
    await tools.reset();
    await page.getByRole('button', { name: 'Add flight' }).click();
    return tools.freshness();
  }

  const { stale } = await scanAfterAClick(carts[0]);
  expect(stale).toHaveLength(1);
  for (const [key, value] of Object.entries(stale[0])) expect(text).toContain(`"${key}": ${JSON.stringify(value)},`);
  expect(await scanAfterAClick(carts[1])).toEqual({ stale: [], unjudged: [], fresh: ['get_cart'] });
});
