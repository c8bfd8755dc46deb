// Watches one document's tools, and says what is wrong with them. `check` and the panel both listen to it.
/** @import { FindingKind } from '../../meter/problem-text.js' */
/** @import { News, SharedWatcher, WatcherOptions } from './types.ts' */

import { documentContext } from '../../../toolkit/core/host.js';
import { pageTools } from '../../../toolkit/core/page-tools.js';
import { watchToolkit } from '../../../toolkit/core/watcher.js';
import { describeWithoutSecrets } from '../../meter/calls.js';
import { describe } from '../../meter/describe.js';
import { isBug, OLD_NAME, WHOLE_PAGE } from '../../meter/problem-text.js';
import { nextTask } from '../../meter/settling.js';
import { listenToReact } from '../../patches/react-hook.js';
import { followActions } from './actions.js';
import { followContext } from './contexts.js';
import { followCrashes } from './crashes.js';
import { keepFindings } from './findings.js';
import { inspect } from './inspection.js';
import { followOldName } from './old-api.js';
import { followRoutes } from './routes.js';

/** The panel and `check` are bundled apart, so they meet on the global object. Change the number with the interface. */
const SHARED = Symbol.for('webmcp-lab.page-watcher.2');

/**
 * The toolkit's other faults reach the browser, so the meter sees them.
 * @type {Partial<Record<string, FindingKind>>}
 */
const KIND_OF_FAULT = { 'invalid-spec': 'refused', conflict: 'conflict', 'handler-threw': 'handler-threw' };

/** @returns {SharedWatcher | undefined} */
export const findSharedWatcher = () => Reflect.get(globalThis, SHARED);

/**
 * Lets the panel use this watcher, so that the page has a single meter.
 * @param {SharedWatcher} watcher
 */
export const shareWatcher = (watcher) => Object.defineProperty(globalThis, SHARED, { value: watcher });

/** @param {WatcherOptions} options */
export function watchPage({ listener, signal, tools, siteOfSpec = () => '', redact = (label) => label }) {
  const listeners = new Set([listener]);
  const findings = keepFindings();
  /** @type {ReturnType<typeof inspect> | undefined} */
  let inspection;
  /**
   * Set during a hot reload, to the tools that it has registered or withdrawn so far.
   * @type {Set<string> | undefined}
   */
  let reloadedTools;
  /** @type {(() => void) | undefined} */
  let stopFollowingOldName;
  /**
   * The downloads of scripts that findings still wait for.
   * @type {Promise<unknown> | undefined}
   */
  let pending;
  /** @type {'old' | 'new' | undefined} */
  let apiInUse;

  /** @param {News} news */
  function tell(news) {
    if (signal?.aborted) return;
    if ('tool' in news) findings.note(news);
    for (const each of listeners) each(news);
  }

  /** @param {string} action */
  function logAction(action) {
    inspection?.watch.meter.log.append({ type: 'action', action, during: false });
    tell({ type: 'action', action });
  }

  function noteHotReload() {
    if (reloadedTools) return;
    const touched = new Set();
    reloadedTools = touched;
    logAction('Hot reload');
    // A library may register a moment after its effect.
    const end = nextTask()
      .then(() => (reloadedTools = undefined))
      .then(() => touched);
    const retracting = findings.findObsolete(end, ({ kind, tool }) => tell({ type: 'retraction', kind, tool }));
    pending = Promise.all([pending, retracting]);
    tell({ type: 'hot-reload' });
  }

  /** @param {string | undefined} stack */
  function noteOldApi(stack) {
    if (stack === undefined || apiInUse) return;
    apiInUse = 'old';
    tell({ type: 'finding', kind: 'old-api', tool: OLD_NAME, reason: '', stack });
  }

  /**
   * An app with a tool on `document.modelContext` read the old name only as a fallback, or has a polyfill that
   * forwards.
   */
  function noteNewApi() {
    if (apiInUse === 'old') tell({ type: 'retraction', kind: 'old-api', tool: OLD_NAME });
    apiInUse = 'new';
    stopFollowingOldName?.();
  }

  /** @param {any} error */
  function noteCrash(error) {
    const reason = error === undefined ? '' : describeWithoutSecrets(error);
    tell({ type: 'finding', kind: 'crashed', tool: WHOLE_PAGE, reason, stack: error?.stack ?? '' });
  }

  const noteRoute = followRoutes();
  followCrashes(noteCrash, signal);
  listenToReact(globalThis, { onHotReload: noteHotReload });
  followContext((context) => {
    // A polyfill may wrap the old context and forward to it. Only the newest is watched, so that nothing counts twice.
    inspection?.stop();
    inspection = inspect(context, tools ?? pageTools(context), noteRoute, (finding) => {
      // A hot reload runs effects again, so correct code then registers again too.
      if (finding.kind !== 'churn' || !reloadedTools) tell(finding);
    });
    const { watch } = inspection;
    tell({ type: 'context', watch });
    watch.meter.log.subscribe((event) => {
      if (event.type === 'register' || event.type === 'abort') reloadedTools?.add(event.tool);
      if (event.type !== 'register' || apiInUse === 'new') return;
      if (documentContext()) noteNewApi();
      else noteOldApi(watch.siteOf(event.tool));
    });
    stopFollowingOldName ??= followOldName((read) => (pending = Promise.all([pending, read.then(noteOldApi)])));
  }, signal);
  followActions(logAction, redact, signal);

  watchToolkit((news, isRepeat) => {
    const fault = KIND_OF_FAULT[news.code];
    if (!fault || !('toolName' in news)) return;
    const { toolName, cause, message } = news;
    const tool = describe(toolName);
    const kind = fault === 'handler-threw' && isBug(cause) ? 'handler-bug' : fault;
    if (isRepeat && findings.renew({ kind, tool })) return;
    // The toolkit registers with the browser from its own file, so only a render's stack leads to the component.
    const stack = `${Object(cause).stack ?? ''}\n${siteOfSpec(tool)}`;
    const isRejectedSpec = fault === 'refused';
    tell({ type: 'finding', kind, tool, reason: describeWithoutSecrets(message ?? cause), stack, isRejectedSpec });
  });
  signal?.addEventListener('abort', () => {
    inspection?.stop();
    stopFollowingOldName?.();
  });

  return {
    tell,

    /** @type {SharedWatcher['subscribe']} */
    subscribe(another, untilAborted) {
      if (inspection) another({ type: 'context', watch: inspection.watch });
      findings.list().forEach(another);
      listeners.add(another);
      untilAborted.addEventListener('abort', () => listeners.delete(another));
    },

    /** @type {ReturnType<typeof inspect>['suspectLeak']} */
    suspectLeak: (...args) => inspection?.suspectLeak(...args),

    /** Resolves once the listeners have every finding about what the page has done so far. */
    settled: () => Promise.all([inspection?.settled(), pending]),
  };
}
