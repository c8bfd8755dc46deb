// An app on the toolkit, which renders the relay's status as any app would. `?tools=` says how many tools it has.
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { useRegisterTools, useRelaySession, WebMCPProvider } from '../../../toolkit/index.js';

const query = new URLSearchParams(location.search);
const relayBaseUrl = query.get('relay') ?? '';

const echo = {
  description: 'Returns its number.',
  schema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  handler: (/** @type {{ n: number }} */ { n }) => String(n),
};
const tools = [
  ...Array.from({ length: Number(query.get('tools')) - 2 }, (_, index) => ({ ...echo, name: `other_${index}` })),
  { ...echo, name: 'echo', annotations: { readOnlyHint: true } },
  // Without the hint, the toolkit takes this for a write: it waits in the queue, and then for React's commit.
  { ...echo, name: 'write' },
];

function Tools() {
  useRegisterTools(tools);
  return null;
}

function Status() {
  const { status, connectionToken } = useRelaySession({ relayBaseUrl, storageKey: 'bench' });
  return createElement('p', { 'data-token': status === 'ready' ? connectionToken : undefined }, status);
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  createElement(WebMCPProvider, null, createElement(Tools), createElement(Status)),
);
