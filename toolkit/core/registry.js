/** @import { createCallRunner } from './calls/index.js' */
/** @import { CallHost } from './calls/types.ts' */
/** @import { Owner } from './owners.js' */
/** @import { ConnectOptions, ConsentRule, Handle, Renderer, ToolRegistry, ToolSource, ViewState } from './types.ts' */

import { whenListed } from '../../webmcp-shim.js';
import { createActivityLog } from './activity.js';
import { asksForItself } from './behind-tools.js';
import { linkToBrowser } from './browser-link.js';
import { createEmitter } from './emitter.js';
import { createConfirmationGate } from './gate.js';
import { documentContext, hasOnlyNavigatorContext, TOO_OLD, waitForLateHost } from './host.js';
import { copyJson } from './json.js';
import { LOADING_MS } from './limits.js';
import { loadCalls } from './load-calls.js';
import { createOwnerTable } from './owners.js';
import { ToolError } from './tool-error.js';
import { waitAtMost } from './waiting.js';
import { tellWatcher } from './watcher.js';

const UNSUPPORTED =
  'This browser has no WebMCP, so its agent sees no tools. Call installShim() from "webmcp-lab/shim", ' +
  'leave initPolyfill on, or turn on chrome://flags/#enable-webmcp-testing.';

/**
 * A list of values, oldest first. Adding one returns a handle that can replace or remove it.
 * @template Value
 * @param {() => void} [onChange]
 */
function createHandleList(onChange) {
  /** @type {Map<unknown, Value>} */
  const values = new Map();
  return {
    values: () => [...values.values()],
    /**
     * @param {Value} first
     * @returns {Handle<Value>}
     */
    add(first) {
      function release() {
        values.delete(release);
        onChange?.();
      }
      release.update = (/** @type {Value} */ value) => {
        if (values.has(release)) values.set(release, value);
        onChange?.();
      };
      values.set(release, first);
      onChange?.();
      return release;
    },
  };
}

/**
 * Creates a registry, which holds tools and runs their calls. `connect` offers the tools to the browser.
 * @returns {ToolRegistry}
 */
export function createToolRegistry() {
  const owners = createOwnerTable(scheduleSync, (owner, unlist) => runner?.keepsListed(owner, unlist));
  const activity = createActivityLog(owners.getOwner);
  const gate = createConfirmationGate();
  const { subscribe, emit } = createEmitter();
  /** @type {ReturnType<typeof createHandleList<ConnectOptions>>} */
  const connections = createHandleList(scheduleSync);
  /** @type {ReturnType<typeof createHandleList<ViewState>>} */
  const slices = createHandleList();
  /** @type {ReturnType<typeof createHandleList<Renderer>>} */
  const renderers = createHandleList();
  /**
   * One promise for each `waitFor` that hasn't ended.
   * @type {Set<Promise<unknown>>}
   */
  const pendingTools = new Set();
  /** @type {ReturnType<typeof createCallRunner> | undefined} */
  let runner;
  /** A new call must not overtake these. */
  let callsAwaitingDownload = 0;
  /** True once an agent or the page's code can see the tools. */
  let mayBeCalled = false;
  /** @type {Promise<unknown> | undefined} */
  let prefetched;
  /**
   * Resolves when the browser has the latest change of the tool list.
   * @type {Promise<unknown> | undefined}
   */
  let listing;
  /** @type {ReturnType<typeof linkToBrowser> | undefined} */
  let link;
  let isScheduled = false;
  /**
   * Set while the registry is connected to a page that has no `modelContext`.
   * @type {(() => void) | undefined}
   */
  let stopWaitingForHost;

  /**
   * Calls each connection's listener in a microtask, so that one which throws can't interrupt the registry's own work.
   * @param {'onError' | 'onCall'} key
   * @param {any} value
   * @returns Whether there was one.
   */
  function notify(key, value) {
    const listeners = new Set(connections.values().flatMap((connection) => connection[key] ?? []));
    for (const listener of listeners) queueMicrotask(() => listener(value));
    return listeners.size > 0;
  }

  /**
   * @param {ToolError} problem
   * @param {boolean} [isRepeat] Only a watcher needs to hear that, to learn what a hot reload hasn't mended.
   */
  function report(problem, isRepeat) {
    tellWatcher(problem, isRepeat);
    if (!isRepeat && !notify('onError', problem)) console.error(problem);
  }

  function findModelContext() {
    const connection = connections.values().find(({ modelContext }) => modelContext !== null);
    const found = connection && (connection.modelContext ?? documentContext());
    if (found || !connection) {
      stopWaitingForHost?.();
      stopWaitingForHost = undefined;
    } else if (!stopWaitingForHost) {
      stopWaitingForHost = waitForLateHost(scheduleSync);
      report(new ToolError('unsupported', undefined, hasOnlyNavigatorContext() ? TOO_OLD : UNSUPPORTED));
    }
    return found;
  }

  // React unregisters and registers within one task. Waiting for a microtask lets the two cancel each other out,
  // so that the browser is told only the real difference.
  function scheduleSync() {
    if (!isScheduled) queueMicrotask(syncIfScheduled);
    isScheduled = true;
  }

  function syncIfScheduled() {
    if (isScheduled) sync();
  }

  function sync() {
    isScheduled = false;
    const changed = owners.settle(report);
    const modelContext = findModelContext();
    if (modelContext === link?.modelContext) {
      changed.forEach(tellBrowserOf);
    } else {
      link?.close();
      link = modelContext && linkToBrowser(modelContext, registry, callFromBrowser, report);
      if (modelContext) whenListed(modelContext, expectCalls);
      for (const pending of pendingTools) link?.announcePendingTools(pending);
      for (const { name } of owners.listContracts()) tellBrowserOf(name);
    }
    changed.forEach(activity.prune);
    if (changed.length === 0) return;
    listing = Promise.resolve(link?.whenRegistered());
    if (mayBeCalled) expectCalls();
    emit();
  }

  /** @param {string} [name] The tool that is being called. */
  const loadRunner = (name) => loadCalls(name).then(({ createCallRunner }) => (runner ??= createCallRunner(callHost)));

  // By the first call, the page may be offline or a deploy may have removed the files, so they are fetched now.
  function expectCalls() {
    mayBeCalled = true;
    if (!prefetched && owners.listContracts().length > 0) prefetched = loadRunner().catch(() => {});
  }

  /** @param {string} name */
  function tellBrowserOf(name) {
    const owner = owners.getOwner(name);
    if (owner) link?.update(owner.contract);
    else link?.unregister(name);
  }

  /** @type {CallHost} */
  const callHost = {
    owners,
    activity,
    gate,
    pendingTools,
    subscribe,
    report,
    notify,
    getConnections: connections.values,
    getRenderers: renderers.values,
    getListing() {
      syncIfScheduled();
      return listing;
    },
  };

  /**
   * Of several connections the most careful one decides. A nested provider has a say only if it sets the prop.
   * @param {Pick<Owner, 'spec' | 'contract'>} owner
   */
  function asksBrowserAgent({ spec, contract }) {
    const asks = (/** @type {ConnectOptions} */ { confirmBrowserCalls, modelContext }) =>
      confirmBrowserCalls ?? (modelContext !== null && !spec.mayRunUnconfirmed);
    return Boolean(contract.mutation) && (connections.values().length === 0 || connections.values().some(asks));
  }

  /** @type {ConsentRule} */
  const browserConsent = {
    prompts: gate,
    isNeeded: asksBrowserAgent,
    get seconds() {
      return connections.values().flatMap((connection) => connection.confirmationWindowSeconds ?? [])[0];
    },
  };

  /** @type {ToolSource['call']} */
  function callFromBrowser(name, input, options) {
    return registry.call(name, input, { signal: options?.signal, caller: 'browser', consent: browserConsent });
  }

  /** @type {ToolRegistry} */
  const registry = {
    registerTool: owners.add,
    getTool: owners.getTool,
    listTools() {
      expectCalls();
      return owners.listTools();
    },
    contributeViewState: slices.add,
    getViewState: () => Object.assign({}, ...slices.values()),
    getActivity: activity.get,
    subscribeToActivity: activity.subscribe,
    connect: (options = {}) => connections.add(options),
    addRenderer: renderers.add,
    waitFor(promise) {
      /** @type {Promise<unknown>} */
      const pending = waitAtMost(promise, LOADING_MS).then(() => pendingTools.delete(pending));
      pendingTools.add(pending);
      link?.announcePendingTools(pending);
    },
    gate,

    list() {
      expectCalls();
      return owners.listContracts();
    },
    subscribe,
    call(name, input, options = {}) {
      // Who the call was sent to is noted at once, because that can change while the code for calls is downloaded.
      const sentTo = owners.getCandidates(name).map((owner) => ({ ...owner }));
      const call = { name, input, options, sentTo, arrivedAt: performance.now() };
      if (runner && callsAwaitingDownload === 0) return runner.run(call);
      callsAwaitingDownload++;
      try {
        // The caller may change its object during the download.
        call.input = copyJson(input);
      } catch {
        // The call itself says what is wrong with this input.
      }
      return loadRunner(name).then(
        ({ run }) => {
          callsAwaitingDownload--;
          return run(call);
        },
        (error) => {
          callsAwaitingDownload--;
          const { caller = 'app' } = options;
          const durationMs = performance.now() - call.arrivedAt;
          if (!notify('onError', error)) console.error(error);
          notify('onCall', { toolName: name, caller, outcome: 'failed', durationMs, approved: false });
          throw error;
        },
      );
    },
    summarize: (name, input) => loadRunner(name).then(({ summarize }) => summarize(name, input)),
  };
  asksForItself.set(registry, () => true);
  tellWatcher({
    code: 'registry',
    registry,
    asksBrowserAgent: (name) => owners.getCandidates(name).some(asksBrowserAgent),
  });
  return registry;
}
