// Compares the shim's 160 mode with `@w3c/webmcp-polyfill`, the other implementation of the draft. Each kind of
// difference here is listed in docs/shim.md. When this fails, change that page too.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '../support/fixtures.ts';
import { POLYFILL_SCRIPT } from '../support/shim/polyfill.ts';
import { PROBES } from '../support/shim/probes.js';
import { pageRunner, tracesOf, withoutMessages } from '../support/shim/traces.ts';

const DIFFERENCES = {
  'a text result': ['a primitive result becomes text', 'calls run side by side, and can nest'],
  'a registration that is aborted at once': [
    'an abort rejects a pending registration with its reason',
    'one signal withdraws many tools',
    'a listing shows the moment of the call',
    'changes are never merged, and each has a task of its own',
  ],
  'a call that is cancelled at once': [
    'events are plain, and reach the context alone',
    'on… handlers hear the real events',
    'a tool that is cancelled at once still starts',
    'what a tool does after a cancel is ignored',
    'calls of one tool are cancelled apart',
    'a toolcancel listener can finish another call',
  ],
  'order within a task': [
    'an earlier abort listener finds the tool gone',
    'a tool can be called while its registration is pending, but not before',
    'a cancel rejects the caller, aborts the tool, then fires toolcancel',
    'one signal cancels several calls and withdraws the tool',
    'a call can be cancelled after its tool is withdrawn',
    'a mistake is rejected before the method returns',
    'an abort rejects before it returns',
    'execute, its microtasks, toolactivated, the result',
    'replies come in the order asked, and results after them',
  ],
  'lone surrogates and odd schemas': [
    'text with lone surrogates, NUL and emoji',
    'a result with a lone surrogate is lost',
    'a schema must serialize, and is not validated',
  ],
  origins: ['exposedTo and fromOrigins take only trustworthy origins'],
  'what a page can see of the implementation': [
    'each interface has the same members',
    'a page can wrap a method on the instance',
    'members are read once, in order, before the method returns',
  ],
};

/** Most probes' tools return one word, which the polyfill quotes. That alone shouldn't hide other differences. */
const unquoted = (trace) => ({ ...trace, notes: trace.notes.map((line) => line.replace(/"\\"(\w+)\\""/g, '"$1"')) });

test('the 160 mode and the polyfill leave the same traces, but for the listed differences', async ({ page }) => {
  test.slow();
  const run = await pageRunner(page);
  const withPolyfill = (source) =>
    run(`'use strict'; globalThis.runPolyfill = () => {${POLYFILL_SCRIPT}\n}; ${source}`);
  const listed = Object.values(DIFFERENCES).flat();
  const differing = [];
  for (const group of Object.keys(PROBES)) {
    const onShim = withoutMessages(await tracesOf(run, group, { runtime: 'shim', chrome: 160, mayFail: true }));
    const onPolyfill = withoutMessages(await tracesOf(withPolyfill, group, { runtime: 'polyfill', mayFail: true }));
    for (const [name, trace] of Object.entries(onShim)) {
      const polyfill = unquoted(onPolyfill[name]);
      if (!listed.includes(name)) expect.soft(trace, name).toEqual(polyfill);
      else if (!isDeepStrictEqual(trace, polyfill)) differing.push(name);
    }
  }
  expect(differing.sort()).toEqual(listed.sort());
});
