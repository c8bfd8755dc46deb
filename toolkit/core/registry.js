/** @import { ConnectOptions, Handle, ToolRegistry, ToolSource, ViewState } from './types.ts' */
import { createActivityLog } from './activity.js';
import { linkToBrowser } from './browser-link.js';
import { runCall } from './call.js';
import { createEmitter } from './emitter.js';
import { ToolError, unknownTool } from './errors.js';
import { createConfirmationGate } from './gate.js';
import { documentContext, hasOnlyNavigatorContext, TOO_OLD, waitForLateHost } from './host.js';
import { createCatalog } from './owners.js';
import { parseInput } from './validate.js';

const UNSUPPORTED =
  'This browser has no WebMCP, so its agent sees no tools. Call installShim() from "webmcp-lab/shim", ' +
  'leave initPolyfill on, or turn on chrome://flags/#enable-webmcp-testing.';

/** Values that their givers can replace or take back, oldest first. @template Value @param {() => void} [onChange] */
function createHeldList(onChange) {
  /** @type {Map<unknown, Value>} */
  const held = new Map();
  return {
    values: () => [...held.values()],
    /** @param {Value} first @returns {Handle<Value>} */
    add(first) {
      function release() {
        held.delete(release);
        onChange?.();
      }
      release.update = (/** @type {Value} */ value) => {
        if (held.has(release)) held.set(release, value);
        onChange?.();
      };
      held.set(release, first);
      onChange?.();
      return release;
    },
  };
}

/**
 * All of the toolkit's logic, without React. `connect` offers its tools to the browser.
 * @returns {ToolRegistry}
 */
export function createToolRegistry() {
  const catalog = createCatalog(scheduleSync);
  const activity = createActivityLog(catalog.getOwner);
  const gate = createConfirmationGate();
  const { subscribe, emit } = createEmitter();
  /** @type {ReturnType<typeof createHeldList<ConnectOptions>>} */
  const connections = createHeldList(scheduleSync);
  /** @type {ReturnType<typeof createHeldList<ViewState>>} */
  const slices = createHeldList();
  /** @type {ReturnType<typeof linkToBrowser> | undefined} */
  let link;
  let isScheduled = false;
  /**
   * Set while the registry is connected to a page that has no `modelContext`.
   * @type {(() => void) | undefined}
   */
  let stopWaitingForHost;

  /** @param {ToolError} error @param {(error: ToolError) => void} [fallback] */
  function notify(error, fallback) {
    const handlers = new Set(connections.values().flatMap(({ onError }) => onError ?? []));
    if (fallback && handlers.size === 0) fallback(error);
    // Later, so that a handler which throws leaves no work half done.
    for (const onError of handlers) queueMicrotask(() => onError(error));
  }

  /** @param {ToolError} problem */
  const report = (problem) => notify(problem, console.error);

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

  // React removes and adds within one task, so by the next microtask only the real difference is left.
  function scheduleSync() {
    if (!isScheduled) queueMicrotask(sync);
    isScheduled = true;
  }

  function sync() {
    isScheduled = false;
    const changed = catalog.settle(report);
    const modelContext = findModelContext();
    if (modelContext === link?.modelContext) {
      for (const name of changed) {
        const owner = catalog.getOwner(name);
        if (owner) link?.offer(owner.contract);
        else link?.withdraw(name);
      }
    } else {
      link?.close();
      link = modelContext && linkToBrowser(modelContext, callFromBrowser, report);
      for (const contract of catalog.listContracts()) link?.offer(contract);
    }
    changed.forEach(activity.prune);
    if (changed.length > 0) emit();
  }

  /** @type {ToolSource['call']} */
  function callFromBrowser(name, input, options) {
    const confirming = connections.values().find(({ confirmBrowserCalls }) => confirmBrowserCalls);
    return (confirming ? gate.guard(registry, confirming) : registry).call(name, input, options);
  }

  /** @type {ToolRegistry} */
  const registry = {
    registerTool: catalog.add,
    getTool: catalog.getTool,
    listTools: catalog.listTools,
    contributeViewState: slices.add,
    getViewState: () => Object.assign({}, ...slices.values()),
    getActivity: activity.get,
    subscribeToActivity: activity.subscribe,
    connect: (options = {}) => connections.add(options),
    gate,

    list: catalog.listContracts,
    subscribe,
    call(name, input, options) {
      const owner = catalog.getOwner(name);
      if (!owner) return Promise.reject(unknownTool(name));
      const call = runCall(owner, input, options?.signal);
      activity.track(name, call);
      return call.catch((error) => {
        if (error.code !== 'cancelled') notify(error);
        throw error;
      });
    },
    async summarize(name, input) {
      const owner = catalog.getOwner(name);
      if (!owner) throw unknownTool(name);
      const args = await parseInput(input, owner.contract, owner.spec.schema);
      return owner.spec.confirmationSummary?.(args);
    },
  };
  return registry;
}
