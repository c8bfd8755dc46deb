// The half of the toolkit's benchmark that runs in the page.
import { createElement, Fragment, type FunctionComponent, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { useWebMCP as useChromeLabsTool } from 'use-webmcp-tool';
import { useWebMCP } from 'usewebmcp';
import { useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';
import type { ModelContext } from '../../webmcp-shim.js';

const RENDERED_TOOLS = 40_000;
const CALLS = 300;
const QUIET_MS = 50;

const modelContext: ModelContext = Reflect.get<object, string>(document, 'modelContext');
const description = 'Adds a flight to the cart.';

/** Returns a new object each time, like a schema that is written inline in a component. */
const inlineSchema = () =>
  ({
    type: 'object',
    properties: {
      flightId: { type: 'string', description: 'As on the list of flights.' },
      passengers: { type: 'integer', minimum: 1, maximum: 9 },
    },
    required: ['flightId'],
  }) as const;

type ToolProps = { name: string; version: number };

function ToolkitTool({ name, version }: ToolProps) {
  useRegisterTool({ name, description, schema: inlineSchema(), handler: () => ({ version }) });
  return null;
}

function UsewebmcpTool({ name, version }: ToolProps) {
  useWebMCP({ name, description, inputSchema: inlineSchema(), execute: () => ({ version }) });
  return null;
}

function ChromeLabsTool({ name, version }: ToolProps) {
  useChromeLabsTool({ name, description, inputSchema: inlineSchema(), execute: () => ({ version }) });
  return null;
}

/** Shows the tools of a route. A new route mounts them anew; a new version only renders them. */
type App = (route: string, version: number) => void;

function reactApp(names: string[], Tool: FunctionComponent<ToolProps>): App {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  return (route, version) => {
    const tools = names.map((name) => createElement(Tool, { key: name, name, version }));
    const view = createElement(Fragment, { key: route }, tools);
    const app = Tool === ToolkitTool ? createElement(WebMCPProvider, null, view) : view;
    // StrictMode does nothing in the production build, which is the one that is timed.
    flushSync(() => root.render(createElement(StrictMode, null, app)));
  };
}

/** Registers without React or a library, to show the browser's own cost. */
function bareApp(names: string[]): App {
  const controllers: AbortController[] = [];
  const shown = { route: '', version: 0, controllers };
  const execute = () => ({ version: shown.version });
  return (route, version) => {
    shown.version = version;
    if (route === shown.route) return;
    shown.route = route;
    for (const controller of shown.controllers) controller.abort();
    shown.controllers = names.map((name) => {
      const controller = new AbortController();
      modelContext.registerTool({ name, description, inputSchema: inlineSchema(), execute }, controller);
      return controller;
    });
  };
}

const APPS = {
  toolkit: (names: string[]) => reactApp(names, ToolkitTool),
  usewebmcp: (names: string[]) => reactApp(names, UsewebmcpTool),
  'use-webmcp-tool': (names: string[]) => reactApp(names, ChromeLabsTool),
  bare: bareApp,
};

export type Contender = keyof typeof APPS;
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
  const show = APPS[contender](Array.from({ length: count }, (_, index) => `tool_${index}`));
  async function showUntilListed(route: string) {
    // Awaited, so that whatever a library puts off to a microtask is timed too.
    await show(route, 0);
    while ((await modelContext.getTools()).length !== count);
  }
  const renders = Math.min(200, RENDERED_TOOLS / count);

  const mount = await time(1, () => showUntilListed('first'));
  const render = await time(renders, (index) => show('first', index + 1));
  const swap = await time(1, () => showUntilListed('second'));

  show('second', 42);
  const [tool] = await modelContext.getTools();
  const call = await time(CALLS, async () => {
    const answer = tool && (await modelContext.executeTool(tool, { flightId: 'IB-6584', passengers: 2 }));
    if (!answer?.includes('42')) throw new Error(`${contender} answered ${answer}, not from the last render.`);
  });
  return { mount, render, swap, call };
}
