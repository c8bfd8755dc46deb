// `webmcp-lab/inspector`. The build bundles it with its styles and a React of its own, so it needs no loader, works
// beside any version of React, and is no part of the app's tree.
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { createHost } from './host.js';
import { Panel } from './panel.js';
import { startSession } from './session.js';

/** Kept on the global object, because `webmcp-lab check` and the app may each bring a copy of this module. */
const MOUNTED = Symbol.for('webmcp-lab.inspector');

/**
 * Shows a floating panel that watches the page's WebMCP tools. Call it in development, before the app renders.
 * It does nothing on a server, or if the page has the panel already.
 * @returns {() => void} Removes the panel, and stops watching.
 */
export function mountInspector() {
  if (!globalThis.document || Reflect.get(globalThis, MOUNTED)) return () => {};
  Reflect.set(globalThis, MOUNTED, true);

  const mounted = new AbortController();
  const session = startSession(mounted.signal);
  const root = createRoot(createHost(mounted.signal));
  root.render(createElement(Panel, { session }));
  mounted.signal.addEventListener('abort', () => {
    root.unmount();
    Reflect.deleteProperty(globalThis, MOUNTED);
  });
  return () => mounted.abort();
}
