// An app on the toolkit with one tool, which renders the relay's status as any app would.
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { useRegisterTool, useRelaySession, WebMCPProvider } from '../../../toolkit/index.js';

const schema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
const relayBaseUrl = new URLSearchParams(location.search).get('relay') ?? '';

function App() {
  useRegisterTool({ name: 'echo', description: 'Returns its number.', schema, handler: ({ n }) => String(n) });
  const { status, connectionToken } = useRelaySession({ relayBaseUrl, storageKey: 'bench' });
  return createElement('p', { 'data-token': status === 'ready' ? connectionToken : undefined }, status);
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  createElement(WebMCPProvider, null, createElement(App)),
);
