// What the shim does with `{ chrome: 160 }`. The expectations come from the spec, so these tests need no native WebMCP.
import { createModelContext, installShim } from '../../webmcp-shim.js';
import { expect, openBlankPage, test } from '../support/fixtures.ts';

const tool = (members = {}) => ({ name: 'a', description: 'A tool', execute: () => 'done', ...members });
const errorName = (promise) => promise.catch((error) => error.name);

/** A context with one tool, that tool's entry, and the controller that unregisters it. */
async function withTool(members = {}, chrome = 160) {
  const context = createModelContext({ chrome });
  const controller = new AbortController();
  await context.registerTool(tool(members), controller);
  const [listed] = await context.getTools();
  return { context, controller, listed };
}

test('a Tool has getters only, so it can be neither spread, serialized, cloned nor changed', async () => {
  const { listed } = await withTool();
  expect([`${listed}`, { ...listed }, JSON.stringify(listed)]).toEqual(['[object Tool]', {}, '{}']);
  expect(() => structuredClone(listed)).toThrow('could not be cloned');
  expect([Reflect.set(listed, 'name', 'b'), listed.name]).toEqual([false, 'a']);
  expect(() => new listed.constructor()).toThrow('Illegal constructor');
  expect(() => Object.getPrototypeOf(listed).name).toThrow(new TypeError('Illegal invocation'));
});

test('a field that was not registered is null, and source replaces window', async () => {
  const { listed } = await withTool();
  const { title, inputSchema, outputSchema, annotations } = listed;
  expect([title, inputSchema, outputSchema, annotations]).toEqual(['', null, null, null]);
  expect([listed.source === globalThis, 'window' in listed, 'id' in listed]).toEqual([true, false, false]);
});

test('outputSchema is copied at registration, and each listing gets a copy of its own', async () => {
  const outputSchema = { type: 'object' };
  const { context, listed } = await withTool({ inputSchema: { required: [] }, outputSchema });
  outputSchema.type = 'changed by the page';
  listed.outputSchema.type = 'changed by the agent';
  const [again] = await context.getTools();
  expect([again.inputSchema, again.outputSchema]).toEqual([{ required: [] }, { type: 'object' }]);
  expect(listed.outputSchema).toEqual({ type: 'changed by the agent' });
});

test('an outputSchema that is no JSON object is refused by 160 and ignored by 156', async () => {
  const circular = {};
  circular.self = circular;
  for (const outputSchema of ['text', null, circular, { toJSON() {} }]) {
    const register = (chrome) => errorName(createModelContext({ chrome }).registerTool(tool({ outputSchema })));
    expect([await register(160), await register(156)]).toEqual(['TypeError', undefined]);
  }
});

for (const [chrome, outcome] of [
  [156, 'new'],
  [160, 'NotFoundError'],
]) {
  test(`${chrome}: an entry from an earlier registration gives ${outcome}, also if its call had begun`, async () => {
    const { context, controller, listed } = await withTool({}, chrome);
    const begun = errorName(context.executeTool(listed));
    controller.abort();
    await context.registerTool(tool({ execute: () => 'new' }));
    const [fresh] = await context.getTools();
    expect([await begun, await errorName(context.executeTool(listed))]).toEqual([outcome, outcome]);
    expect(await context.executeTool(fresh)).toBe('new');
  });
}

test("executeTool() takes only a Tool, and only this context's", async () => {
  const { context, listed } = await withTool();
  const [{ listed: of156 }, { listed: ofAnother }] = [await withTool({}, 156), await withTool()];
  for (const imitation of [of156, { ...listed }, Object.create(listed), 'a', null]) {
    await expect(context.executeTool(imitation)).rejects.toThrow("parameter 1 is not of type 'Tool'");
  }
  expect(await errorName(context.executeTool(ofAnother))).toBe('NotFoundError');
});

test('the input is an object, and {} if it is undefined', async () => {
  const { context, listed } = await withTool({ execute: (input) => input });
  const inputs = [{ n: 1 }, undefined, '{}', null, { toJSON: () => 1 }];
  const outcomes = await Promise.all(inputs.map((input) => errorName(context.executeTool(listed, input, {}))));
  expect(outcomes).toEqual(['{"n":1}', '{}', 'TypeError', 'TypeError', 'DataError']);
});

test('a tool that throws gives an OperationError, which hides its message', async () => {
  const { context, listed } = await withTool({ execute: () => Promise.reject(new Error('private')) });
  const { error } = console;
  console.error = () => {};
  const failure = await context.executeTool(listed).catch(String);
  console.error = error;
  expect(failure).toBe('OperationError: Tool execution failed.');
});

test('a tool that returns nothing has run, and its caller gets an OperationError', async () => {
  const outcomes = [];
  const { error } = console;
  console.error = (_, { message }) => outcomes.push(message);
  for (const result of [undefined, null]) {
    const { context, listed } = await withTool({ execute: () => result });
    outcomes.push(await errorName(context.executeTool(listed)));
  }
  console.error = error;
  expect(outcomes).toEqual([expect.stringContaining('Return null'), 'OperationError', 'null']);
});

test('toolactivated follows execute, and toolcancel follows the abort', async () => {
  const order = [];
  const { context, listed } = await withTool({
    execute(_input, { signal }) {
      order.push('execute');
      signal.onabort = () => order.push('abort');
      return new Promise(() => {});
    },
  });
  const caller = new AbortController();
  context.ontoolactivated = ({ toolName }) => {
    order.push(`toolactivated ${toolName}`);
    caller.abort();
  };
  context.executeTool(listed, {}, caller).catch(({ name }) => order.push(name));
  const { toolName } = await new Promise((resolve) => context.addEventListener('toolcancel', resolve));
  expect([...order, toolName]).toEqual(['execute', 'toolactivated a', 'AbortError', 'abort', 'a']);
});

test('waitForToolsUntil() returns nothing, handles a rejection and does not delay getTools()', async () => {
  const { context } = await withTool();
  for (const promise of [new Promise(() => {}), Promise.reject(new Error('unhandled')), undefined]) {
    expect(context.waitForToolsUntil(promise)).toBeUndefined();
  }
  expect(await context.getTools()).toHaveLength(1);
  expect(() => context.waitForToolsUntil()).toThrow('1 argument required');
  expect(() => context.waitForToolsUntil.call({}, Promise.resolve())).toThrow(new TypeError('Illegal invocation'));
});

test('a 160 context leaves the default one as it is', async () => {
  const contexts = [createModelContext({ chrome: 160 }), createModelContext(), createModelContext({})];
  expect(contexts.map((context) => 'waitForToolsUntil' in context)).toEqual([true, false, false]);
  const { listed } = await withTool({ outputSchema: {} }, 156);
  expect(Object.keys(listed)).toEqual(['description', 'name', 'origin', 'title', 'window']);
});

test('any other version is refused, with the choices and what was given', () => {
  for (const create of [createModelContext, installShim]) {
    expect(() => create({ chrome: 150 })).toThrow(/'chrome'.*156 or 160, not the number 150/);
    expect(() => create({ chrome: '160' })).toThrow('the number 156 or 160, not the string 160');
    for (const chrome of [null, 0, [160], 'constructor', Symbol()]) {
      expect(() => create({ chrome })).toThrow('156 or 160');
    }
    expect(() => create(160)).toThrow("not of type 'ShimOptions'");
  }
});

test("installShim() defines Tool for 160, but never over an app's own", async ({ page }) => {
  async function install(appTool) {
    await openBlankPage(page);
    return page.evaluate(async (appTool) => {
      delete Document.prototype.modelContext;
      delete window.Tool;
      if (appTool) window.Tool = appTool;
      (await import('/webmcp-shim.js')).installShim({ chrome: 160 });
      await document.modelContext.registerTool({ name: 'a', description: 'A tool', execute() {} });
      const [listed] = await document.modelContext.getTools();
      const isTool = appTool ? window.Tool : listed instanceof Tool;
      return [isTool, document.modelContext instanceof ModelContext, listed.source === window];
    }, appTool);
  }
  expect(await install()).toEqual([true, true, true]);
  expect(await install("the app's")).toEqual(["the app's", true, true]);
});
