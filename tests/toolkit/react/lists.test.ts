import { connectedRegistry, expect, onEachPlatform, spec, test, tick } from '../../support/toolkit.ts';

onEachPlatform((test) => {
  test('useRegisterTools tells the browser only how its list differs', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const List = ({ ids, answer }) => useRegisterTools(ids.map((id) => spec(id, { handler: () => answer }))) ?? null;
      const seen = [];
      for (const [answer, ids] of ['ab', 'ba', 'bc'].entries()) {
        const { toolchange } = await render(h(List, { ids: [...ids], answer }));
        seen.push([toolchange, (await names()).join(''), await call('b')]);
      }
      await render();
      return [...seen, await names()];
    });
    expect(seen).toEqual([[2, 'ab', '0'], [2, 'ab', '1'], [4, 'bc', '2'], []]);
  });

  test('the plain hook registers once per contract, and answers from the last render', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const Plain = ({ answer, description }) =>
        useWebMCPTool({ name: 'a', description, execute: () => answer }) ?? null;
      const { registrations } = await render(h(Plain, { answer: 0, description: 'One.' }));
      const seen = [];
      for (const [answer, description] of ['One.', 'One.', 'Two.'].entries()) {
        seen.push([(await render(h(Plain, { answer, description }))).registrations - registrations, await call('a')]);
      }
      return seen.join(' ');
    });
    expect(seen).toBe('0,0 0,1 1,2');
  });
});

test('exposedTo reaches the browser, and only another set of origins is a new contract', async () => {
  const { registry, modelContext } = connectedRegistry();
  const given = [];
  modelContext.registerTool = (_tool, { exposedTo }) => given.push(exposedTo);
  const [a, b] = ['https://a.example', 'https://b.example'];
  const handle = registry.registerTool(spec('a'));
  for (const exposedTo of [undefined, [a, b], [b, a], [a]]) {
    handle.update(spec('a', { exposedTo }));
    await tick();
  }
  expect(given).toEqual([undefined, [a, b], [a]]);
});
