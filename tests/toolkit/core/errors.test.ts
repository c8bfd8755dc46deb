// What the agent reads when a handler throws.
import { mock } from 'node:test';
import { z } from 'zod';
import { createDownload } from '../../../toolkit/core/download.js';
import { Refusal } from '../../../toolkit/core/refusal.js';
import { connectedRegistry, expect, jsdomTest, spec, test, tick } from '../../support/toolkit.ts';

const failure = (text) => ({ isError: true, content: [{ type: 'text', text }] });
const nextError = (digest) => Object.assign(new Error(digest.split(';')[0]), { digest, handled: true });

async function answerTo(thrown, options, more) {
  const { registry, tools, errors } = connectedRegistry(options);
  registry.registerTool(spec('save', { handler: () => Promise.reject(thrown), ...more }));
  await tick();
  return { answer: await tools.get('save').execute({}), errors };
}

test.afterEach(() => mock.restoreAll());

test('describeError words what a handler throws or returns as an error, and onError keeps the cause', async () => {
  const thrown = Object.assign(new Error('Request failed with status code 404'), { said: 'Discussion not found' });
  const describeError = (error, { toolName }) => `${toolName}: ${error.said}`;
  const { answer, errors } = await answerTo(thrown, { describeError });
  expect([answer, errors[0].cause]).toEqual([failure('save: Discussion not found'), thrown]);
  expect((await answerTo(null, { describeError }, { handler: () => thrown })).answer).toEqual(answer);
});

test('if describeError gives no text, or throws, the agent reads the message', async () => {
  const logged = mock.method(console, 'error', () => {}).mock;
  for (const describeError of [() => {}, () => '', () => ({}), (error) => error.response.data]) {
    expect((await answerTo(new Error('Sold out.'), { describeError })).answer).toEqual(failure('Sold out.'));
  }
  expect(logged.callCount()).toBe(1);
});

test("describeError doesn't reword the toolkit's own errors", async () => {
  const options = { describeError: () => 'Described.' };
  const textOf = async (thrown, more) => (await answerTo(thrown, options, more)).answer.content[0].text;
  expect(await textOf(null, { schema: z.object({ id: z.string() }) })).toContain('Invalid input');
  expect(await textOf(null, { handler: () => new Map([[1, 2]]) })).toContain("can't be turned into JSON");
  expect(await textOf(new Refusal('The form is gone.'))).toBe('The form is gone.');
  expect(await textOf(new Refusal((cause) => `${cause} Undone.`, { cause: new Error('404') }))).toBe(
    'Described. Undone.',
  );
});

test('an import that gives nothing, as Vite can after a failure, is a failed download that is tried again', async () => {
  const modules = [undefined, { isHere: true }];
  const download = createDownload('dialog', async () => modules.shift());
  await expect(download('buy')).rejects.toThrow('could not load its dialog');
  expect(await download('buy')).toEqual({ isHere: true });
});

test('a redirect is an answer that gives the address, and never says that anything was saved', async () => {
  const { answer, errors } = await answerTo(nextError('NEXT_REDIRECT;push;/login?a=1;b=2;307;'), {
    describeError: () => 'Described.',
  });
  expect(answer).toMatch(/sending the page to \/login\?a=1;b=2\. Look at that page before you repeat/);
  expect([/saved|success/i.test(answer), errors]).toEqual([false, []]);

  const outputSchema = z.object({ id: z.string() });
  const typed = await answerTo(nextError('NEXT_REDIRECT;replace;/login?a=1;b=2;308;'), {}, { outputSchema });
  expect(typed.answer).toEqual(failure(answer));
});

test("a redirect from a prompt's summary gives the address, and says that the tool did not run", async () => {
  const confirmationSummary = () => Promise.reject(nextError('NEXT_REDIRECT;push;/login?token=a;307;'));
  const { answer } = await answerTo(null, {}, { mutation: true, confirmationSummary });
  expect(answer).toEqual(failure('"save" did not run, because the page was sent to /login?token=•••••• first.'));
});

test("notFound(), and an error that only has a redirect's message, stay errors", async () => {
  for (const thrown of [nextError('NEXT_HTTP_ERROR_FALLBACK;404'), new Error('NEXT_REDIRECT')]) {
    expect((await answerTo(thrown)).answer).toEqual(failure(thrown.message));
  }
});

jsdomTest(
  "a redirect that Next.js isn't following yet reaches its listener, and one that it is does not",
  async ({ page }) => {
    const heard = await page.evaluate(async () => {
      const heard = [];
      addEventListener('error', ({ error }) => heard.push(error.digest));
      const handler = (marks) => Promise.reject(Object.assign(new Error('NEXT_REDIRECT'), marks));
      await render(h(Tool, { name: 'save', handler }));
      await call('save', { digest: 'NEXT_REDIRECT;push;/followed;307;', handled: true });
      await call('save', { digest: 'NEXT_REDIRECT;push;/new;307;' });
      return heard;
    });
    expect(heard).toEqual(['NEXT_REDIRECT;push;/new;307;']);
  },
);
