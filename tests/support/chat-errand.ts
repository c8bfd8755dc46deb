// Part of the sealed run of `agent-errand.ts`: a chat inside a page, with the docs' recipe.
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../common/node/paths.ts';
import { folderOf } from '../../scripts/agents/install.ts';
import { CHAT_COMPLETIONS } from '../../scripts/agents/model-apis.ts';
import { startStandIn } from '../../scripts/agents/stand-in.ts';

const appWith = (recipe) => `
  import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
  import { getSharedRegistry } from 'webmcp-lab/core';
  import { installShim } from 'webmcp-lab/shim';
  import { answer } from ${JSON.stringify(recipe)};

  installShim();
  const registry = getSharedRegistry();
  registry.connect();
  registry.gate.subscribe(() => registry.gate.getQueue().forEach(({ callId }) => registry.gate.deny(callId)));
  const offer = (name, execute, readOnlyHint = true) =>
    document.modelContext.registerTool({ name, description: name, annotations: { readOnlyHint }, execute });
  const annotations = { readOnlyHint: true };
  registry.registerTool({ name: 'throws', description: 'Throws.', annotations, handler() { throw new Error('Sold out.'); } });
  offer('fails', () => ({ isError: true, content: [{ type: 'text', text: 'No such flight.' }] }));
  offer('pays', () => 'Paid.', false);
  offer('opens', () => offer('late', () => ({ seat: '12B' })).then(() => 'Opened.'));

  globalThis.messages = [{ role: 'user', content: 'Use the page.' }];
  const model = createOpenAICompatible({ name: 'stand-in', baseURL: origin })('stand-in');
  while (!(await document.modelContext.getTools()).some(({ name }) => name === 'throws')) await new Promise(setTimeout);
  for await (const _ of answer(model, messages));`;

/** Resolves to what the tools answered. */
export async function chat(page, recipe) {
  const { outputFiles } = await build({
    stdin: { contents: appWith(recipe), resolveDir: ROOT },
    nodePaths: [join(folderOf('ai'), 'node_modules')],
    bundle: true,
    format: 'esm',
    write: false,
  });
  using model = await startStandIn(CHAT_COMPLETIONS);
  page.on('pageerror', model.fail);
  await page.goto(model.url);
  await page.addScriptTag({ type: 'module', content: outputFiles[0].text });
  await model.nextRequest();
  for (const tool of ['throws', 'fails', 'pays', 'opens', 'late']) await model.call(tool);
  const messages = await page.evaluate('messages');
  return messages.flatMap(({ role, content }) => (role === 'tool' ? content[0].output : []));
}
