// Runs in the page: a React root and a counted `modelContext`, for the toolkit's tests.
import * as React from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import * as toolkit from '../../toolkit/index.js';
import { createModelContext } from '../../webmcp-shim.js';

const h = React.createElement;

const spec = (name, more) => ({ name, description: `The tool ${name}.`, handler: () => name, ...more });

const { setTimeout, clearTimeout } = globalThis;
/** The timers that `holdTimers` keeps from firing. */
const held = new Set();

/** From now on a timer of this length or more fires only through `expire`, however slow the machine is. */
function holdTimers(fromMs = 250) {
  globalThis.setTimeout = (run, ms, ...args) => {
    if (!(ms >= fromMs)) return setTimeout(run, ms, ...args);
    const timer = { ms, fire: () => run(...args) };
    held.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => held.delete(timer) || clearTimeout(timer);
}

/** Waits until a timer of exactly this length has been set, and fires all such timers. */
async function expire(ms) {
  const due = () => [...held].filter((timer) => timer.ms === ms);
  await until(() => due().length > 0);
  for (const timer of due()) if (held.delete(timer)) timer.fire();
}

async function until(condition) {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!condition());
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Shows a count, and offers `add`, whose handler `makeHandler` builds from the render's state, and `get`. */
function Counter({ makeHandler, ...more }) {
  const [count, setCount] = React.useState(0);
  toolkit.useRegisterTool(spec('add', { handler: makeHandler(count, setCount), ...more }));
  toolkit.useRegisterTool(spec('get', { annotations: { readOnlyHint: true }, handler: () => count }));
  return h('output', null, count);
}

function Tool({ name, ...more }) {
  toolkit.useRegisterTool(spec(name, more));
  return null;
}

class Boundary extends React.Component {
  state = {};
  static getDerivedStateFromError = () => ({ hasFailed: true });
  render = () => (this.state.hasFailed ? null : this.props.children);
}

export function setUp(runtime) {
  const modelContext = runtime === 'shim' ? createModelContext() : document.modelContext;
  const counts = { registrations: 0, aborts: 0, toolchange: 0 };
  const registerTool = modelContext.registerTool.bind(modelContext);
  modelContext.registerTool = (tool, options) => {
    counts.registrations++;
    options.signal.addEventListener('abort', () => counts.aborts++);
    return registerTool(tool, options);
  };
  modelContext.addEventListener('toolchange', () => counts.toolchange++);

  const errors = [];
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  const provider = { modelContext, onError: ({ code, message }) => errors.push({ code, message }) };
  const commit = (tree) => flushSync(() => root.render(tree));
  async function settled() {
    // The polyfill sends no event for a tool that is aborted at once. But it answers a listing after its events.
    if (runtime === 'polyfill') await sleep(0).then(() => modelContext.getTools());
    else await until(() => counts.toolchange >= counts.registrations + counts.aborts);
    return { ...counts };
  }

  Object.assign(globalThis, toolkit, {
    React,
    h,
    flushSync,
    createRoot,
    createModelContext,
    modelContext,
    counts,
    errors,
    root,
    provider,
    spec,
    until,
    sleep,
    holdTimers,
    expire,
    Tool,
    Counter,
    Boundary,
    shown: () => document.querySelector('output')?.textContent,
    commit,
    settled,
    /** Commits beneath StrictMode and a provider, and resolves to the counts once their events have arrived. */
    render(...children) {
      commit(h(React.StrictMode, null, h(toolkit.WebMCPProvider, provider, ...children)));
      return settled();
    },
    names: async () => (await modelContext.getTools()).map(({ name }) => name),
    async call(name, input = {}, options = {}) {
      const tool = (await modelContext.getTools()).find((candidate) => candidate.name === name);
      const output = await modelContext.executeTool(tool, input, options);
      // The polyfill gives text as JSON, and Chromium gives it as it is.
      return runtime === 'polyfill' && output.startsWith('"') ? JSON.parse(output) : output;
    },
  });
}
