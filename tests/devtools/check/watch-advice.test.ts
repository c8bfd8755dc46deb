import { expect, onEachRuntime } from '../../support/fixtures.ts';
import { brief, PLAIN, test, watchOn } from '../../support/watch/app.ts';

const taking = (properties, more) => ({ inputSchema: { type: 'object', properties, ...more } });
const described = (length) => ({ type: 'string', description: 'x'.repeat(length) });
const offering = (tools) =>
  `${PLAIN} for (const [name, more] of Object.entries(${JSON.stringify(tools)})) offer(name, more);`;

onEachRuntime((runtime) => {
  test(`${runtime}: each fault of a contract is advice with a reason and a fix, and no problem`, async ({
    page,
    serveApp,
  }) => {
    const faulty = {
      ['n'.repeat(31)]: {},
      wordy: { description: 'x'.repeat(501) },
      wordy_parameter: taking({ id: described(151) }),
      long_parameter: taking({ ['p'.repeat(31)]: described(5) }),
      terse: taking({ id: {}, seats: { ...described(5), type: 'array', items: { properties: { row: {} } } } }),
      mistyped: taking({ id: { ...described(5), type: 'text' } }),
      misspelt: taking({ id: described(5) }, { required: ['ID'] }),
      listFlights: {},
      'cart.add': {},
      either: taking({ id: described(5) }, { anyOf: [{ required: ['id'] }] }),
    };
    const tools = await watchOn(runtime, page, await serveApp(offering(faulty)));
    const advice = await tools.advice();
    expect(brief(advice)).toEqual([
      `long-name ${'n'.repeat(31)} ×1`,
      'long-description wordy ×1',
      'long-parameter-description wordy_parameter ×1',
      'long-parameter-name long_parameter ×1',
      'undescribed-parameter terse ×2',
      'invalid-schema mistyped ×1',
      'undeclared-property misspelt ×1',
      'missing-read-only-hint listFlights ×1',
      'unportable-name cart.add ×1',
      'unportable-schema either ×1',
    ]);
    expect(advice[4].message).toContain('"id", "seats[].row"');
    const place = expect.stringMatching(/^src\/app.jsx:\d+:\d+$/);
    for (const each of advice) expect(each).toMatchObject({ place, fix: expect.stringMatching(/\w/) });
    expect(await tools.problems()).toEqual([]);
  });
});

test('contracts and results at the limits get no advice', async ({ page, serveApp }) => {
  const sound = {
    ['n'.repeat(30)]: { description: '✈️'.repeat(250), ...taking({ id: described(150) }) },
    get_cart: { annotations: { readOnlyHint: true }, inputSchema: {} },
    get_ticket: { annotations: { readOnlyHint: false } },
    get_or_create_cart: {},
    greet: { outputSchema: { type: 'string' } },
    getaway: taking({ seat: { $ref: '#/$defs/seat' } }, { $defs: { seat: described(5) } }),
  };
  const source = `${offering(sound)} offer('repeat', { execute: ({ length }) => 'x'.repeat(length) });`;
  const tools = await watchOn('shim', page, await serveApp(source));
  await tools.call('repeat', { length: 1500 });
  expect(await tools.advice()).toEqual([]);

  await tools.call('repeat', { length: 1501 });
  expect(await tools.advice()).toMatchObject([{ kind: 'long-result', message: expect.stringContaining('1501') }]);
});

test('over 50 tools at once is advice, and as many in turn is not', async ({ page, serveApp }) => {
  const source = `${PLAIN} for (let n = 0; n < 60; n++) offer('gone' + n)(); for (let n = 0; n < 50; n++) offer('tool' + n);`;
  const tools = await watchOn('shim', page, await serveApp(source));
  expect(await tools.advice()).toEqual([]);
  await page.evaluate(() => void offer('one_more'));
  expect(await tools.advice()).toMatchObject([
    { kind: 'too-many-tools', message: expect.stringContaining('51 tools') },
  ]);
});

test('a tool keeps its contract behind many refused ones, as when each row of a list registers it', async ({
  page,
  serveApp,
}) => {
  const source = `${PLAIN} for (let row = 0; row < 60; row++) offer('rows.open', { description: 'Opens row ' + row });`;
  const tools = await watchOn('shim', page, await serveApp(source));
  expect(brief(await tools.advice())).toEqual(['unportable-name rows.open ×1']);
});

test('a description or an enum may change once, but not keep changing', async ({ page, serveApp }) => {
  const source = `${PLAIN}
    let withdrawals = [];
    window.render = (count) => {
      for (const withdraw of withdrawals) withdraw();
      const id = { description: 'An id.', enum: [count] };
      withdrawals = [
        offer('pay', { description: 'Pays for ' + count + ' flights.' }),
        offer('pick', { inputSchema: { type: 'object', properties: { id } } }),
      ];
    };
    render(0);`;
  const tools = await watchOn('shim', page, await serveApp(source));
  await page.evaluate(() => render(1));
  expect(await tools.advice()).toEqual([]);
  await page.evaluate(() => render(2));
  expect(brief(await tools.advice())).toEqual(['changing-description pay ×2', 'changing-enum pick ×2']);
  await tools.reset();
  expect(await tools.advice()).toEqual([]);
});

onEachRuntime((runtime) => {
  test(`${runtime}: a spec that the toolkit rejects is a problem, and a handler's throw is advice`, async ({
    page,
    serveReactApp,
  }) => {
    const source = `
      import { createRoot } from 'react-dom/client';
      import { useRegisterTool, WebMCPProvider } from './toolkit/index.js';
      function Cart() {
        useRegisterTool({ name: 'add flight', description: 'Adds.', handler() {} });
        useRegisterTool({ name: 'pay', description: 'Pays.', handler() { throw new Error('The cart is empty'); } });
        useRegisterTool({ name: 'pick', description: 'Picks.', schema: { anyOf: [] }, handler() {} });
      }
      createRoot(document.getElementById('root')).render(<WebMCPProvider><Cart /></WebMCPProvider>);`;
    const tools = await watchOn(runtime, page, await serveReactApp(source));
    await expect(tools.call('pay')).rejects.toThrow('The cart is empty');
    expect(brief(await tools.problems())).toEqual(['refused add flight ×1']);
    const message = expect.stringContaining('The cart is empty');
    expect(await tools.advice()).toMatchObject([
      { kind: 'handler-threw', tool: 'pay', message },
      // The browser's copy of this schema has lost the fault.
      { kind: 'invalid-schema', tool: 'pick' },
    ]);
  });
});
