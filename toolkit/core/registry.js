/** @import { ConnectOptions, Handle, Renderer, ToolRegistry, ToolSource, ViewState } from './types.ts' */
import { createActivityLog } from './activity.js';
import { linkToBrowser } from './browser-link.js';
import { runCall } from './call.js';
import { isDevelopment } from './development.js';
import { createEmitter } from './emitter.js';
import { ToolError, unknownTool } from './errors.js';
import { createConfirmationGate } from './gate.js';
import { documentContext, hasOnlyNavigatorContext, TOO_OLD, waitForLateHost } from './host.js';
import { createOwnerTable } from './owners.js';
import { createScreen } from './screen.js';
import { parseInput } from './validate.js';
import { createQueues } from './waiting.js';
import { createWarnings } from './warnings.js';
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
  const owners = createOwnerTable(scheduleSync);
  const activity = createActivityLog(owners.getOwner);
  const warnings = createWarnings();
  const gate = createConfirmationGate();
  const { subscribe, emit } = createEmitter();
  /** @type {ReturnType<typeof createHandleList<ConnectOptions>>} */
  const connections = createHandleList(scheduleSync);
  /** @type {ReturnType<typeof createHandleList<ViewState>>} */
  const slices = createHandleList();
  /** @type {ReturnType<typeof createHandleList<Renderer>>} */
  const renderers = createHandleList();
  const screen = createScreen({ getRenderers: renderers.values, getListing });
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
   * Passes an error to each connection's `onError`, or to `fallback` if there is none.
   * @param {ToolError} error
   * @param {(error: ToolError) => void} [fallback]
   */
  function notifyOfError(error, fallback) {
    const handlers = new Set(connections.values().flatMap(({ onError }) => onError ?? []));
    if (fallback && handlers.size === 0) fallback(error);
    // The handlers are called in a microtask, so that one which throws can't interrupt the registry's own work.
    for (const onError of handlers) queueMicrotask(() => onError(error));
  }

  /** @param {ToolError} problem */
  function report(problem) {
    tellWatcher(problem);
    notifyOfError(problem, console.error);
  }

  /**
   * @param {string} toolName
   * @param {unknown} cause
   */
  function onThrow(toolName, cause) {
    tellWatcher({ code: 'handler-threw', toolName, cause });
    const isHandled = connections.values().some(({ onError }) => onError);
    if (!isHandled && isDevelopment()) console.error(`The tool "${toolName}" failed.`, cause);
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
    const changed = owners.settle(report, warnings.noteOwners);
    const modelContext = findModelContext();
    if (modelContext === link?.modelContext) {
      changed.forEach(tellBrowserOf);
    } else {
      link?.close();
      link = modelContext && linkToBrowser(modelContext, registry, callFromBrowser, report);
      screen.holds.forEach(announceHold);
      for (const { name } of owners.listContracts()) tellBrowserOf(name);
    }
    changed.forEach(activity.prune);
    if (changed.length === 0) return;
    listing = Promise.resolve(link?.whenRegistered());
    emit();
  }

  /** @param {string} name */
  function tellBrowserOf(name) {
    const owner = owners.getOwner(name);
    if (!owner) return link?.withdraw(name);
    link?.offer(owner.contract);
    const hasChosen = connections.values().some(({ confirmBrowserCalls }) => confirmBrowserCalls !== undefined);
    if (link && !hasChosen) warnings.noteUnconfirmed(owner.spec);
  }

  function getListing() {
    syncIfScheduled();
    return listing;
  }

  /** @param {Promise<unknown>} hold */
  const announceHold = (hold) => void link?.modelContext.waitForToolsUntil?.(hold);

  const callHost = {
    getOwner: owners.getOwner,
    join: createQueues(),
    screen,
    report,
    onThrow,
    onFailure: notifyOfError,
    track: activity.track,
  };

  /** @type {ToolSource['call']} */
  function callFromBrowser(name, input, options) {
    const confirming = connections.values().find(({ confirmBrowserCalls }) => confirmBrowserCalls);
    return (confirming ? gate.guard(registry, confirming) : registry).call(name, input, options);
  }

  /** @type {ToolRegistry} */
  const registry = {
    registerTool: owners.add,
    getTool: owners.getTool,
    listTools: owners.listTools,
    contributeViewState: slices.add,
    getViewState: () => Object.assign({}, ...slices.values()),
    getActivity: activity.get,
    subscribeToActivity: activity.subscribe,
    connect: (options = {}) => connections.add(options),
    addRenderer: renderers.add,
    waitFor: (promise) => announceHold(screen.hold(promise)),
    gate,

    list: owners.listContracts,
    subscribe,
    call(name, input, options) {
      const owner = owners.getOwner(name);
      if (!owner) return Promise.reject(unknownTool(name));
      return runCall(owner, input, options ?? {}, callHost);
    },
    async summarize(name, input) {
      const owner = owners.getOwner(name);
      if (!owner) throw unknownTool(name);
      const args = await parseInput(input, owner.contract, owner.spec, report);
      return owner.spec.confirmationSummary?.(args);
    },
  };
  return registry;
}
