// The part of `watchTools` that runs in the page, ahead of the app's own scripts. The build bundles it.
/** @import { Staleness } from '../../inspector/watcher/types.ts' */
/** @import { ListedTool } from '../types.ts' */
/** @import { CallOutcome, PageSetup } from './messages.ts' */
/** @import { WatchedDocument } from './document.js' */
import { watchDocument } from './document.js';
import { HANDLE, JUDGE, SEND } from './names.js';
import { createOutbox } from './outbox.js';

/**
 * Starts metering, in the page and in each of its frames.
 * @param {PageSetup} setup
 */
export function watch(setup) {
  if (window === top) Object.defineProperty(window, HANDLE, { value: createRemote() });
  // A window of another origin has no visible prototype. Such a frame is somebody else's code, and is left alone.
  /** @type {ReturnType<typeof createRemote> | undefined} */
  const remote = top && Object.getPrototypeOf(top) ? Reflect.get(top, HANDLE) : undefined;
  if (!remote) return;

  const leave = remote.join(watchDocument(setup, remote));
  addEventListener('beforeunload', remote.flush);
  addEventListener('pagehide', leave);
}

function createRemote() {
  const outbox = createOutbox((json, isUrgent) => Reflect.get(window, SEND)(json, isUrgent));
  /**
   * The page's own document comes first. Each has a promise that resolves when the document is unloaded.
   * @type {Map<WatchedDocument, Promise<void>>}
   */
  const documents = new Map();
  /** @type {Set<string>} */
  let latestNames = new Set();

  /** Sends all that is known so far. Resolves to the number of events that the browser has yet to announce. */
  async function flush() {
    for (const watched of documents.keys()) watched.describeTools();
    await outbox.flush();
    return [...documents.keys()].reduce((sum, watched) => sum + watched.countPendingEvents(), 0);
  }

  /** A browser lists the tools of same-origin frames with the page's own. A shim doesn't, so each document is asked. */
  async function findTools() {
    /** @type {Map<string, { listed: ListedTool, watched: WatchedDocument }>} */
    const found = new Map();
    for (const [watched, unloaded] of documents) {
      if (!watched.mayHaveTools()) continue;
      for (const { mutation, ...listed } of (await Promise.race([watched.tools.list(), unloaded])) ?? []) {
        if (!found.has(listed.name)) found.set(listed.name, { listed, watched });
      }
    }
    latestNames = new Set(found.keys());
    return found;
  }

  return {
    judgeStaleness: () => Reflect.get(window, JUDGE)(),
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

    list: async () => [...(await findTools()).values()].map(({ listed }) => listed),

    /** @param {Staleness} staleness */
    showStaleness(staleness) {
      for (const watched of documents.keys()) watched.tell({ type: 'staleness', staleness });
    },

    /**
     * Playwright polls this, and needs its answer at once. So it answers from the last listing, and starts the next.
     * @param {string} name
     */
    wasListed(name) {
      findTools().catch(() => {});
      return latestNames.has(name);
    },

    /**
     * Answers the oldest prompt, and returns it as JSON. Returns undefined if there is none.
     * @param {'approve' | 'deny'} answer
     */
    answerPrompt(answer) {
      const prompts = [...documents.keys()].flatMap((watched) => watched.prompts());
      const [first] = prompts.sort((a, b) => a.prompt.createdAt.localeCompare(b.prompt.createdAt));
      if (!first) return undefined;
      const { callId, toolName, summary, argsPreview } = first.prompt;
      first.gate[answer](callId);
      return JSON.stringify({ toolName, summary, argsPreview });
    },

    /**
     * Resolves to undefined if there is no such tool. The result is sent as JSON, so that none of its keys is lost.
     * @param {string} name
     * @param {string} json
     * @returns {Promise<CallOutcome | undefined>}
     */
    async call(name, json) {
      const watched = (await findTools()).get(name)?.watched;
      return watched?.call(name, JSON.parse(json)).then(
        (result) => ({ output: JSON.stringify(result ?? null) }),
        (error) => ({ failure: `${error.cause ?? error}` }),
      );
    },
  };
}
