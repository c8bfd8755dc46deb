// The half of the toolkit's benchmark that runs in the page.
// biome-ignore-all lint/correctness/noComponentHookFactories: each is made once, for the library under test
import { createElement, Fragment, StrictMode, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { RegisteredTool } from '../../webmcp-shim.js';
import { description, inlineSchema, LIBRARIES, type Library, modelContext } from './toolkit-libraries.ts';

export { tryCalls } from './toolkit-calls.ts';

const RENDERED_TOOLS = 40_000;
const CALLS = 300;
const QUIET_MS = 50;
const INPUT = { flightId: 'IB-6584', passengers: 2 };

/** Shows the tools of a route. A new route mounts them anew; a new version only renders them. */
type App = (route: string, version: number) => void;

const READ_ONLY = { readOnlyHint: true };

function reactApp(names: string[], { useTool, wrap }: Library): App {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  function Reader({ name, version }: { name: string; version: number }) {
    useTool(name, () => ({ version }), READ_ONLY);
    return null;
  }
  return (route, version) => {
    const tools = names.map((name) => createElement(Reader, { key: name, name, version }));
    const app = wrap(createElement(Fragment, { key: route }, tools));
    // Only the development build, which counts events and isn't timed, has a StrictMode that does anything.
    flushSync(() => root.render(process.env.NODE_ENV === 'production' ? app : createElement(StrictMode, null, app)));
  };
}

/** Mounts the tool `write`. A peer's handler commits its own update, since the toolkit's answer includes a commit. */
function showWriter({ useTool, wrap, waitsForCommit }: Library) {
  const output = document.body.appendChild(document.createElement('output'));
  function Writer() {
    const [count, setCount] = useState(0);
    const write = () => setCount((current) => current + 1);
    useTool('write', () => (waitsForCommit ? write() : flushSync(write)));
    return count;
  }
  flushSync(() => createRoot(output).render(wrap(createElement(Writer))));
  return output;
}

/** Registers without React or a library, to show the browser's own cost. */
function bareApp(names: string[]): App {
  const shown = { route: '', version: 0 };
  let controllers: AbortController[] = [];
  const execute = () => ({ version: shown.version });
  return (route, version) => {
    shown.version = version;
    if (route === shown.route) return;
    shown.route = route;
    for (const controller of controllers) controller.abort();
    controllers = names.map((name) => {
      const controller = new AbortController();
      modelContext.registerTool({ name, description, inputSchema: inlineSchema(), execute }, controller);
      return controller;
    });
  };
}

export type Contender = keyof typeof LIBRARIES | 'bare';
export type Sample = Awaited<ReturnType<typeof measure>>;

let events = 0;
modelContext.addEventListener('toolchange', () => events++);

/**
 * Measures the mean time of `work` and counts its `toolchange` events. Events arrive late, so it waits for them to stop
 * after the clock has stopped.
 */
async function time(repeats: number, work: (index: number) => unknown) {
  events = 0;
  const start = performance.now();
  for (let index = 0; index < repeats; index++) await work(index);
  const ms = (performance.now() - start) / repeats;
  for (let seen = -1; seen !== events; ) {
    seen = events;
    await modelContext.getTools();
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
  return { ms, events };
}

export async function measure(contender: Contender, count: number) {
  const names = Array.from({ length: count }, (_, index) => `tool_${index}`);
  const library = contender === 'bare' ? undefined : LIBRARIES[contender];
  const show = library ? reactApp(names, library) : bareApp(names);
  async function showUntilListed(route: string) {
    // Awaited, so that whatever a library puts off to a microtask is timed too.
    await show(route, 0);
    while ((await modelContext.getTools()).length !== count);
  }
  const renders = Math.min(200, RENDERED_TOOLS / count);

  const mount = await time(1, () => showUntilListed('first'));
  const render = await time(renders, (index) => show('first', index + 1));
  const loop = await time(1, () => {
    for (let index = 0; index < renders; index++) show('first', index);
  });
  const tight = { ...loop, ms: loop.ms / renders };
  const swap = await time(1, () => showUntilListed('second'));

  show('second', 42);
  const [tool] = await modelContext.getTools();
  const call = await time(CALLS, async () => {
    const answer = tool && (await modelContext.executeTool(tool, INPUT));
    if (!answer?.includes('42')) throw new Error(`${contender} answered ${answer}, not from the last render.`);
  });
  const write = library ? await timeWrites(library) : call;
  return { mount, render, tight, swap, call, write };
}

async function timeWrites(library: Library) {
  const output = showWriter(library);
  let tool: RegisteredTool | undefined;
  while (!tool) tool = (await modelContext.getTools()).find(({ name }) => name === 'write');
  return time(CALLS, async (index) => {
    await modelContext.executeTool(tool, INPUT);
    if (output.textContent !== `${index + 1}`) throw new Error('A call answered before its write was committed.');
  });
}
