import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { installShim } from '../../webmcp-shim.js';
import { expect, openBlankPage, test } from '../support/fixtures.ts';

const SHIM_URL = new URL('../../webmcp-shim.js', import.meta.url);

/** Registers, lists, calls and withdraws a tool. It is also used as source text, so it captures nothing. */
async function useTool(context) {
  const controller = new AbortController();
  await context.registerTool({ name: 'echo', description: 'Echoes', execute: (input) => input }, controller);
  const [tool] = await context.getTools();
  const result = await context.executeTool(tool, { n: 1 });
  controller.abort();
  return `${result}, then ${(await context.getTools()).length} tools`;
}
const USED = '{"n":1}, then 0 tools';

async function inNode(source) {
  const options = { timeout: 45_000, cwd: new URL('../..', import.meta.url) };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], options);
  return stdout.trim();
}

test('it waits on no timer or frame, which a background tab would throttle', async ({ page }) => {
  await openBlankPage(page);
  const outcome = await page.evaluate(`(async () => {
    for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback', 'scheduler']) {
      window[name] = () => { throw new Error(name + ' was used'); };
    }
    return (${useTool})((await import('/webmcp-shim.js')).createModelContext());
  })()`);
  expect(outcome).toBe(USED);
});

test('it works in a sandboxed frame, whose origin is opaque', async ({ page }) => {
  await openBlankPage(page);
  const script = `${readFileSync(SHIM_URL)}; parent.postMessage([origin, await (${useTool})(createModelContext())], '*')`;
  const message = await page.evaluate((script) => {
    const srcdoc = `<script type="module">${script}</script>`;
    document.body.append(Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts', srcdoc }));
    return new Promise((resolve) => addEventListener('message', ({ data }) => resolve(data)));
  }, script);
  expect(message).toEqual(['null', USED]);
});

test("it takes another frame's signal", async ({ page }) => {
  await openBlankPage(page);
  const counts = await page.evaluate(async () => {
    const context = (await import('/webmcp-shim.js')).createModelContext();
    const controller = new (document.body.appendChild(
      document.createElement('iframe'),
    ).contentWindow.AbortController)();
    await context.registerTool({ name: 'a', description: 'A tool', execute() {} }, controller);
    const before = await context.getTools();
    controller.abort();
    return [before.length, (await context.getTools()).length];
  });
  expect(counts).toEqual([1, 0]);
});

test('it works in Node, again after a pause, and lets the process end', async () => {
  const output = await inNode(`
    import { createModelContext } from '${SHIM_URL}';
    console.log(await (${useTool})(createModelContext()));
    await new Promise(setImmediate);
    console.log(await (${useTool})(createModelContext()));`);
  expect(output).toBe(`${USED}\n${USED}`);
});

test("it installs on an older jsdom's document beside Node's globals, and ignores fake timers", async () => {
  const output = await inNode(`
    import { JSDOM } from 'jsdom';
    delete globalThis.MessageChannel;
    const { installShim } = await import('${SHIM_URL}');
    const { window } = new JSDOM();
    const { document, Event, AbortController } = window;
    delete window.AbortSignal.any;
    Object.assign(globalThis, { window, document, Event, AbortController, setTimeout() {} });
    installShim();
    console.log(await (${useTool})(document.modelContext));`);
  expect(output).toBe(USED);
});

test('on a server, installShim() says what to use instead', () => {
  expect(installShim).toThrow('use createModelContext()');
});
