// The part of `watchTools` that runs in the page, ahead of the app's own scripts. The build bundles it.
/** @import { CallOutcome, ListedTool } from '../types.ts' */
/** @import { WatchedDocument } from './document.js' */
import { watchDocument } from './document.js';
import { createOutbox } from './outbox.js';

/**
 * Starts metering, in the page and in each of its frames. `binding` and `handle` are names on the top window: the
 * function that sends notes to Node, and the object whose methods Node calls.
 * @param {{ shim: boolean, binding: string, handle: string }} setup
 */
export function watch({ shim, binding, handle }) {
  if (window === top) Object.defineProperty(window, handle, { value: createRemote(binding) });
  // A window of another origin has no visible prototype. Such a frame is somebody else's code, and is left alone.
  /** @type {ReturnType<typeof createRemote> | undefined} */
  const remote = top && Object.getPrototypeOf(top) ? Reflect.get(top, handle) : undefined;
  if (!remote) return;

  const leave = remote.join(watchDocument(shim, remote.send));
  addEventListener('beforeunload', remote.flush);
  addEventListener('pagehide', leave);
}

/** @param {string} binding */
function createRemote(binding) {
  const outbox = createOutbox((json, isUrgent) => Reflect.get(window, binding)(json, isUrgent));
  /**
   * The page's own document comes first. Each has a promise that resolves when the document is unloaded.
   * @type {Map<WatchedDocument, Promise<void>>}
   */
  const documents = new Map();

  /** Sends all that is known so far. Resolves to the number of events that the browser has yet to announce. */
  async function flush() {
    for (const watched of documents.keys()) watched.describeTools();
    await outbox.flush();
    return [...documents.keys()].reduce((sum, watched) => sum + watched.backlog(), 0);
  }

  /** A browser lists the tools of same-origin frames with the page's own. A shim doesn't, so each document is asked. */
  async function findTools() {
    /** @type {Map<string, { listed: ListedTool, owner: WatchedDocument }>} */
    const found = new Map();
    for (const [owner, unloaded] of documents) {
      if (!owner.mayHaveTools()) continue;
      for (const { mutation, ...listed } of (await Promise.race([owner.tools.list(), unloaded])) ?? []) {
        if (!found.has(listed.name)) found.set(listed.name, { listed, owner });
      }
    }
    return found;
  }

  const list = async () => [...(await findTools()).values()].map(({ listed }) => listed);

  return {
    send: outbox.send,
    flush,

    /**
     * Returns the function to call when the document is unloaded.
     * @param {WatchedDocument} watched
     */
    join(watched) {
      let noteUnloaded = () => {};
      documents.set(watched, new Promise((resolve) => (noteUnloaded = resolve)));
      return () => {
        flush();
        documents.delete(watched);
        noteUnloaded();
      };
    },

    async settle() {
      for (const [watched, unloaded] of documents) {
        if (watched.mayHaveTools()) await Promise.race([watched.settle(), unloaded]);
      }
      await flush();
    },

    hasTools: async () => (await findTools()).size > 0,
    list,

    /** Only the page's own document is looked into. A frame's tools are reported as unjudged. */
    lookForStale: () => [...documents.keys()][0]?.lookForStale(list),

    /**
     * Resolves to undefined if there is no such tool. The result is sent as JSON, so that none of its keys is lost.
     * @param {string} name
     * @param {string} json
     * @returns {Promise<CallOutcome | undefined>}
     */
    async call(name, json) {
      const owner = (await findTools()).get(name)?.owner;
      return owner?.tools.call(name, JSON.parse(json)).then(
        (result) => ({ output: JSON.stringify(result ?? null) }),
        (error) => ({ failure: `${error.cause ?? error}` }),
      );
    },
  };
}
