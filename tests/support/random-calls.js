// Runs in the page: plays a sequence of an agent's and a person's steps on a small app, and writes down what happened.
import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createWorld, sleep } from './random-calls-world.js';

const { createElement: h, StrictMode, Suspense, startTransition, useLayoutEffect, useState } = React;

const IN_A_STORE = 'to a store that notifies in a frame';
const WAYS = {
  'at once': (write) => write(),
  'after an await': (write) => sleep(3).then(write),
  'in a transition': (write) => startTransition(write),
  'in a transition, after an await': (write) => sleep(1).then(() => startTransition(write)),
  'before an await': (write) => write() ?? sleep(3),
  [IN_A_STORE]: (write) => write(),
};

let lastReceipt = 0;
/** It generates a default, which is another each time that it parses. */
const PAY_SCHEMA = {
  '~standard': {
    validate: (input) => ({ value: { ...input, receipt: ++lastReceipt } }),
    jsonSchema: { input: () => ({ type: 'object' }) },
  },
};
/** It needs the validator, which is a download of its own. */
const ADD_SCHEMA = { type: 'object', required: ['id'] };

/** Like Redux Toolkit's, it asks for one frame, however many changes come before that. */
function createStore(requestAnimationFrame) {
  const listeners = new Set();
  let value = [];
  let hasAsked = false;
  function notify() {
    hasAsked = false;
    for (const listener of listeners) listener();
  }
  return {
    get: () => value,
    set(next) {
      value = next;
      if (!hasAsked) requestAnimationFrame(notify);
      hasAsked = true;
    },
    subscribe: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
  };
}

/** Suspends once for each entry that asks for it. */
function Entries({ entries, loads }) {
  const last = entries.at(-1);
  if (last?.suspends && loads.get(last.id) !== 'done') {
    if (!loads.has(last.id)) {
      loads.set(
        last.id,
        sleep(5).then(() => loads.set(last.id, 'done')),
      );
    }
    throw loads.get(last.id);
  }
  return entries.length;
}

/** Each handler appends to the list of its own render, so a call that starts too early loses a write. */
function Order({ owner, run }) {
  const { useRegisterTools } = run.toolkit;
  const [inState, setInState] = useState([]);
  const [store] = useState(() => createStore(run.world.globals.requestAnimationFrame));
  const inStore = React.useSyncExternalStore(store.subscribe, store.get);
  const entries = [...inState, ...inStore].sort((a, b) => a.id - b.id);
  useLayoutEffect(() => {
    run.committed.set(owner, entries);
    run.isHidden = false;
    return () => void Object.assign(run, { isHidden: true });
  });
  function handler(entry) {
    run.events.push({ type: 'run', id: entry.id, owner, args: entry, saw: entries.map(({ id }) => id) });
    const write = () => (entry.way === IN_A_STORE ? store.set([...inStore, entry]) : setInState([...inState, entry]));
    return WAYS[entry.way](write);
  }
  const summary = `Pay for ${entries.length}?`;
  const confirmationSummary = ({ looksUp }) => (looksUp ? sleep(1).then(() => summary) : summary);
  const mutation = ({ isSmall }) => !isSmall;
  useRegisterTools([
    { name: 'add', description: 'Adds.', schema: ADD_SCHEMA, handler },
    { name: 'pay', description: 'Pays.', schema: PAY_SCHEMA, mutation, confirmationSummary, handler },
  ]);
  return h(Entries, { entries, loads: run.loads });
}

function Rival({ owner, override, run }) {
  const { useRegisterTool } = run.toolkit;
  const handler = ({ id }) => void run.events.push({ type: 'run', id, owner, isOrderHidden: run.isHidden });
  useRegisterTool({ name: 'add', description: 'Adds.', schema: ADD_SCHEMA, override, handler });
  return null;
}

/** The person's own slow transition: an action where React has them, and otherwise a route that has to load. */
function Person({ run }) {
  const [route, setRoute] = useState();
  run.startUpload = (upload) => startTransition(React.useActionState ? () => upload.promise : () => setRoute(upload));
  if (route && !route.hasEnded) throw route.promise;
  return null;
}

/** `createToolkit` evaluates the toolkit afresh, so that each sequence has its own downloads and its own clock. */
export async function play(steps, createToolkit) {
  const events = [];
  const world = createWorld(() => events.push({ type: 'failed download' }));
  const toolkit = createToolkit({ ...world.globals, require: (name) => (name === 'react' ? React : ReactDOM) });
  const run = { events, world, toolkit, committed: new Map(), loads: new Map() };
  const registry = toolkit.createToolRegistry();
  const { gate } = registry;
  const root = createRoot(document.createElement('div'));
  const controllers = [];
  const shown = { order: 'order 0' };
  let upload;
  gate.subscribe(() => {});

  function show(change) {
    const { order, rival, dialog } = Object.assign(shown, change);
    events.push({ type: 'show', ...shown });
    const app = h(
      toolkit.WebMCPProvider,
      { registry, modelContext: null, onError() {} },
      h(Suspense, null, h(Person, { run })),
      h(Suspense, { key: order }, h(Order, { owner: order, run })),
      rival && h(Rival, { key: rival, owner: rival, run }),
      dialog && h(Rival, { key: dialog, owner: dialog, override: true, run }),
    );
    ReactDOM.flushSync(() => root.render(h(StrictMode, null, app)));
  }

  function answerPrompt(type) {
    const [prompt] = gate.getQueue();
    if (!prompt) return;
    events.push({ type, id: prompt.argsPreview.id, summary: prompt.summary, args: prompt.argsPreview });
    gate[type](prompt.callId);
  }

  function endUpload() {
    if (upload) Object.assign(upload, { hasEnded: true }).resolve();
    upload = undefined;
  }

  const actions = {
    call({ type, tool, ...input }) {
      const id = controllers.push(new AbortController()) - 1;
      events.push({ type, id, tool, isOrderHidden: run.isHidden, mustAsk: tool === 'pay' && !input.isSmall });
      const note = (error) => events.push({ type: 'answer', id, code: error?.code ?? 'ok', message: error?.message });
      gate
        .guard(registry)
        .call(tool, { id, ...input }, controllers[id])
        .then(() => note(), note);
    },
    cancel({ nth }) {
      const id = nth % controllers.length;
      events.push({ type: 'cancel', id });
      controllers[id]?.abort();
    },
    approve: () => answerPrompt('approve'),
    deny: () => answerPrompt('deny'),
    pause: ({ ms }) => sleep(ms),
    render: () => show(),
    remount: (_, index) => show({ order: `order ${index + 1}` }),
    rival: (_, index) => show({ rival: shown.rival ? undefined : `rival ${index}` }),
    dialog: (_, index) => show({ dialog: shown.dialog ? undefined : `dialog ${index}` }),
    upload() {
      if (upload) return endUpload();
      upload = Promise.withResolvers();
      run.startUpload(upload);
    },
    frames: () => Object.assign(world, { hasFrames: !world.hasFrames }).paint(),
    network: () => void Object.assign(world, { isOnline: !world.isOnline }),
    'time is up': () => events.push({ type: 'time is up' }) && world.passTime(),
  };

  show();
  for (const [index, step] of steps.entries()) await actions[step.type](step, index);
  show({ rival: undefined });
  // The calls meet the page as the steps have left it, before all ends well.
  await sleep(upload || !world.isOnline ? 40 : 0);
  endUpload();
  world.isOnline = true;
  const isAnswered = () => events.filter(({ type }) => type === 'answer').length === controllers.length;
  for (; !isAnswered(); await sleep(2)) answerPrompt('approve');
  // The last call joins the queue behind any cancelled handler, so it starts when all writes are committed.
  registry.registerTool({ name: 'last', description: 'Does nothing.', handler() {} });
  while ((await registry.call('last').catch(() => 'failed')) === 'failed') await sleep(2);
  Object.assign(world, { hasFrames: true }).paint();
  do await sleep(2);
  while (run.isHidden);
  const atTheEnd = run.committed.get(shown.order).map(({ id }) => id);
  root.unmount();
  return { events, atTheEnd };
}
