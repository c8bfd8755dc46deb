// Runs in the page: a small shop on the toolkit, with the relay and the connect UI, under StrictMode.
import { createElement as h, StrictMode, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { installFormTools } from '../../shim/index.js';
import { ConfirmationDialog, ConnectDialog, ConnectionStatus } from '../../toolkit/dialogs/connect/index.js';
import {
  createToolRegistry,
  pageTools,
  ToolError,
  useFormTool,
  useRegisterTool,
  useRelaySession,
  useWebMCPTool,
  WebMCPProvider,
} from '../../toolkit/index.js';

Object.assign(globalThis, { createToolRegistry, ToolError });
globalThis.log = [];
globalThis.calls = [];
const { log, calls } = globalThis;

/** Tools of both hooks. `seats` exists only once `add` has been called. */
function Extras() {
  const [count, setCount] = useState(0);
  useRegisterTool({ name: 'add', description: 'Adds one.', handler: () => setCount(count + 1) ?? count + 1 });
  useRegisterTool({ name: 'seats', description: 'Lists seats.', enabled: count > 0, handler: () => ['12A'] });
  const annotations = { readOnlyHint: true };
  useWebMCPTool({ name: 'plain_read', description: 'Reads the count.', annotations, execute: () => count });
  useWebMCPTool({ name: 'plain_write', description: 'Writes to the log.', execute: () => log.push('plain') });
  return null;
}

/** A form tool of the browser's, and one of `useFormTool`. */
function Forms() {
  installFormTools();
  const field = h('input', { name: 'who' });
  function onSubmit({ nativeEvent }) {
    nativeEvent.preventDefault();
    nativeEvent.respondWith(Promise.resolve(`Hello, ${nativeEvent.target.who.value}`));
  }
  const ofHook = useFormTool({
    name: 'hook_form',
    description: 'Says goodbye.',
    autoSubmit: true,
    onSubmit: ({ formData }) => `Bye, ${formData.get('who')}`,
  });
  const plain = { toolname: 'plain_form', tooldescription: 'Says hello.', toolautosubmit: '', onSubmit };
  return h('div', null, h('form', plain, field), h('form', ofHook, field));
}

/** Forms of both kinds that a person has to submit. */
function WaitingForms() {
  installFormTools();
  const fields = (kind) => [
    h('input', { name: 'who', 'aria-label': kind }),
    h('button', { type: 'submit' }, `Send ${kind}`),
  ];
  function onSubmit({ nativeEvent }) {
    nativeEvent.preventDefault();
    nativeEvent.respondWith(Promise.resolve(`Sent ${nativeEvent.target.who.value}`));
  }
  const ofHook = useFormTool({
    name: 'hook',
    description: 'Sends.',
    onSubmit: ({ formData }) => `Sent ${formData.get('who')}`,
  });
  const plain = { toolname: 'plain', tooldescription: 'Sends.', onSubmit };
  return h('div', null, h('form', plain, ...fields('plain')), h('form', ofHook, ...fields('hook')));
}

function Shop({
  description = 'Reads the cart.',
  text,
  hasForms,
  hasWaitingForms,
  hasExtras,
  offersAll,
  usesDefaultDialog,
  price = '',
  queue,
  ...options
}) {
  useRegisterTool({ name: 'cart.read', description, handler: () => ({ log, tab: globalThis.tabName }) });
  useRegisterTool({ name: 'big', description: 'Returns too much.', handler: () => '€'.repeat(1_500_000) });
  useRegisterTool({
    name: 'buy',
    description: 'Buys an item.',
    schema: { type: 'object', properties: { item: { type: 'string' } }, required: ['item'] },
    mutation: true,
    queue,
    confirmationSummary: ({ item }) => `Buy ${item}${price}`,
    handler: ({ item }) => `order ${log.push(item)}`,
  });
  useRegisterTool({
    name: 'wait',
    description: 'Answers only when it is told to stop.',
    handler(_, { signal }) {
      log.push('started');
      return new Promise((resolve) => signal.addEventListener('abort', () => resolve(log.push('aborted'))));
    },
  });

  const session = useRelaySession({ storageKey: 'shop', ...(offersAll && { source: pageTools() }), ...options });
  globalThis.session = session;
  const [open, setOpen] = useState(false);
  return h(
    'main',
    null,
    h('h1', null, 'Shop'),
    hasExtras && h(Extras),
    hasForms && h(Forms),
    hasWaitingForms && h(WaitingForms),
    h(ConnectionStatus, { session, text }),
    h('button', { type: 'button', onClick: () => setOpen(true) }, 'Set up'),
    h(ConnectDialog, { session, text, open, onClose: () => setOpen(false), name: 'my shop' }),
    !usesDefaultDialog && h(ConfirmationDialog, { session, text }),
  );
}

const root = createRoot(document.body.appendChild(document.createElement('div')));
globalThis.unmount = () => root.unmount();
globalThis.render = (props) =>
  flushSync(() =>
    root.render(h(StrictMode, null, h(WebMCPProvider, { onCall: (call) => calls.push(call) }, h(Shop, props)))),
  );
