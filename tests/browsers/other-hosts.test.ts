// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
import { expect, test } from '../support/toolkit.ts';

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    delete Document.prototype.modelContext;
    delete Navigator.prototype.modelContext;
    Object.assign(provider, { modelContext: undefined, initPolyfill: false });
    globalThis.Plain = function Plain(tool) {
      useWebMCPTool({ name: 'plain', description: 'Plain.', execute() {}, ...tool });
      return null;
    };
  }),
);

function collectWarnings(page) {
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  return warnings;
}

test('a host that appears within ten seconds gets the tools, after one report that there is none', async ({ page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const codes = await page.evaluate(async () => {
    commit(h(React.StrictMode, null, h(WebMCPProvider, provider, h(Tool, { name: 'kit' }), h(Plain))));
    globalThis.heard = 0;
    pageTools().subscribe(() => heard++);
    await names();
    return errors.map(({ code }) => code);
  });
  expect(codes).toEqual(['unsupported']);

  await page.clock.runFor(9950);
  await page.evaluate(() => {
    document.modelContext = modelContext;
  });
  await page.clock.runFor(100);
  await expect.poll(() => page.evaluate(() => names())).toEqual(['kit', 'plain']);
  expect(await page.evaluate(() => ({ reports: errors.length, isHeard: heard > 0, ...counts }))).toMatchObject({
    reports: 1,
    isHeard: true,
    registrations: 2,
  });
});

test('a host that appears after the provider has gone gets nothing', async ({ page }) => {
  await page.clock.install();
  await page.evaluate(async () => {
    commit(h(WebMCPProvider, provider, h(Tool, { name: 'kit' })));
    await names();
    commit(null);
    document.modelContext = modelContext;
  });
  await page.clock.runFor(1000);
  expect(await page.evaluate(() => counts.registrations)).toBe(0);
});

// Chrome 146 to 149 can't be had, so an object stands in for theirs. tests/lab/firefox.test.ts has a real one.
test.describe('with only navigator.modelContext', () => {
  test.beforeEach(({ page }) => page.evaluate(() => void Object.assign(navigator, { modelContext })));

  test('the toolkit reports that the browser is too old', async ({ page }) => {
    const reports = await page.evaluate(() => render(h(Tool, { name: 'kit' })).then(() => errors));
    expect(reports).toEqual([{ code: 'unsupported', message: expect.stringContaining('too old') }]);
  });

  test('the provider says so once, and its shim serves the page', async ({ page }) => {
    const warnings = collectWarnings(page);
    const listed = await page.evaluate(async () => {
      provider.initPolyfill = true;
      await render(h(Tool, { name: 'kit' }), h(Plain));
      return (await pageTools().list()).map(({ name }) => name);
    });
    expect(listed).toEqual(['kit', 'plain']);
    expect(warnings).toEqual([expect.stringContaining('too old')]);
  });

  test('the plain hook says so', async ({ page }) => {
    const warnings = collectWarnings(page);
    await page.evaluate(() => commit(h(Plain)));
    expect(warnings).toEqual([expect.stringContaining('too old for the tool "plain"')]);
  });
});

test('the plain hook gives a signal to a tool whose browser passes no options', async ({ page }) => {
  const isAborted = await page.evaluate(() => {
    let registered;
    document.modelContext = {
      registerTool(tool) {
        registered = tool;
      },
    };
    commit(h(Plain, { execute: (_input, { signal }) => signal.aborted }));
    return registered.execute({});
  });
  expect(isAborted).toBe(false);
});

test('a changed outputSchema is one new registration, and the meter records it', async ({ page }) => {
  const contracts = await page.evaluate(async () => {
    const { attachMeter } = await import('/devtools/meter/meter.js');
    document.modelContext = modelContext;
    const { log } = attachMeter(modelContext);
    for (const type of ['string', 'string', 'number']) commit(h(Plain, { outputSchema: { type } }));
    return log.events.flatMap(({ contract }) => (contract ? [JSON.parse(contract).outputSchema] : []));
  });
  expect(contracts).toEqual([{ type: 'string' }, { type: 'number' }]);
});
