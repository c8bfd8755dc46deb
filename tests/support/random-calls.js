// Runs in the page: plays a sequence of an agent's and a person's steps on a small app, and writes down what happened.
import { createElement as h, StrictMode, Suspense, startTransition, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createToolRegistry, useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const WAYS = {
  'at once': (write) => write(),
  'after an await': (write) => sleep(3).then(write),
  'in a transition': (write) => startTransition(write),
  'in a transition, after an await': (write) => sleep(1).then(() => startTransition(write)),
  'before an await': (write) => write() ?? sleep(3),
};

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
  const [entries, setEntries] = useState([]);
  useLayoutEffect(() => {
    run.screens.set(owner, entries);
    run.isHidden = false;
    return () => void Object.assign(run, { isHidden: true });
  });
  function handler(entry) {
    run.events.push({ type: 'run', id: entry.id, owner, saw: entries.map(({ id }) => id) });
    return WAYS[entry.way](() => setEntries([...entries, entry]));
  }
  useRegisterTool({ name: 'add', description: 'Adds.', handler });
  const confirmationSummary = () => `Pay for ${entries.length}?`;
  useRegisterTool({ name: 'pay', description: 'Pays.', mutation: true, confirmationSummary, handler });
  return h(Entries, { entries, loads: run.loads });
}

function Rival({ owner, override, run }) {
  const handler = ({ id }) => void run.events.push({ type: 'run', id, owner, isOrderHidden: run.isHidden });
  useRegisterTool({ name: 'add', description: 'Adds.', override, handler });
  return null;
}

export async function play(steps) {
  const run = { events: [], screens: new Map(), loads: new Map() };
  const { events } = run;
  const registry = createToolRegistry();
  const { gate } = registry;
  const root = createRoot(document.createElement('div'));
  const controllers = [];
  const answers = [];
  const shown = { order: 'order 0' };
  gate.subscribe(() => {});

  function show(change) {
    const { order, rival, dialog } = Object.assign(shown, change);
    events.push({ type: 'show', ...shown });
    const app = h(
      WebMCPProvider,
      { registry, modelContext: null, onError() {} },
      h(Suspense, { key: order }, h(Order, { owner: order, run })),
      rival && h(Rival, { key: rival, owner: rival, run }),
      dialog && h(Rival, { key: dialog, owner: dialog, override: true, run }),
    );
    flushSync(() => root.render(h(StrictMode, null, app)));
  }

  function answerPrompt(type) {
    const [prompt] = gate.getQueue();
    if (!prompt) return;
    events.push({ type, id: prompt.argsPreview.id, summary: prompt.summary });
    gate[type](prompt.callId);
  }

  const actions = {
    call({ tool, way, suspends }) {
      const id = controllers.push(new AbortController()) - 1;
      events.push({ type: 'call', id, tool });
      const call = gate.guard(registry).call(tool, { id, way, suspends }, controllers[id]);
      const note = (error) => events.push({ type: 'answer', id, code: error?.code ?? 'ok', message: error?.message });
      answers.push(call.then(() => note(), note));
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
  };

  show();
  for (const [index, step] of steps.entries()) await actions[step.type](step, index);
  show({ rival: undefined });
  // The last call joins the line behind any cancelled handler, so it starts when all writes are on the screen.
  registry.registerTool({ name: 'last', description: 'Does nothing.', handler() {} });
  const isAnswered = () => events.filter(({ type }) => type === 'answer').length === answers.length;
  for (; !isAnswered(); await sleep(2)) answerPrompt('approve');
  await registry.call('last');
  const screen = run.screens.get(shown.order).map(({ id }) => id);
  root.unmount();
  return { events, screen };
}
