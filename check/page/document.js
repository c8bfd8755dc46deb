// Watches one document: the page's own, or that of a same-origin frame.
/** @import { Note } from '../types.ts' */

import { followActions } from '../../inspector/live/actions.js';
import { followContext } from '../../inspector/live/contexts.js';
import { attachStaleFinder } from '../../meter/stale/finder.js';
import { followRenderers } from '../../meter/stale/renderers.js';
import { documentContext } from '../../toolkit/core/host.js';
import { pageTools } from '../../toolkit/core/page-tools.js';
import { watchToolkit } from '../../toolkit/core/watcher.js';
import { installShim } from '../../webmcp-shim.js';
import { inspect } from './inspect.js';
import { withFormTools } from './shim-forms.js';

/** @typedef {ReturnType<typeof watchDocument>} WatchedDocument */

/** Notes say which source they come from. Its id is random, so that no two documents choose the same one. */
const newSourceId = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/**
 * @param {boolean} shim
 * @param {(source: number, note: Note) => void} send
 */
export function watchDocument(shim, send) {
  let source = newSourceId();
  /** @type {ReturnType<typeof inspect> | undefined} */
  let inspection;
  /** @type {ReturnType<typeof attachStaleFinder> | undefined} */
  let staleFinder;
  const renderers = window === top ? followRenderers() : [];

  followActions((action) => send(source, { type: 'action', action, during: false }));
  watchToolkit((fault) => inspection?.reportToolkitFault(fault));

  const needsShim = shim && !documentContext();
  if (needsShim) installShim();
  const tools = needsShim ? withFormTools(() => inspection?.forms.refresh()) : pageTools();
  followContext((context) => {
    const own = newSourceId();
    source = own;
    send(own, { type: 'context', origin, isFrame: window !== top, isShim: needsShim });
    // A polyfill may wrap the old context and forward to it. Only the newest reports, so that nothing counts twice.
    inspection?.forms.stop();
    inspection = inspect(context, tools.list, (note) => own === source && send(own, note));
    staleFinder?.detach();
    staleFinder = attachStaleFinder(context, inspection.meter, renderers);
  });

  return {
    tools,
    /** How many `toolchange` events the browser still owes. */
    backlog: () => inspection?.meter.countPendingEvents() ?? 0,
    describeTools: () => inspection?.describeTools(),
    /** @param {() => Promise<{ name: string }[]>} listTools */
    lookForStale: (listTools) => staleFinder?.look(listTools),
    async settle() {
      await inspection?.meter.settled();
      await inspection?.forms.refresh();
    },
    /** A frame whose scripts are forbidden runs no tasks, and would never answer. So idle frames aren't asked. */
    mayHaveTools: () => window === top || Boolean(inspection?.meter.log.registrationsByTool.size),
  };
}
