// Hears of commits, unmounts and hot reloads, through the hook that React's DevTools and Fast Refresh use.

/** @typedef {{ scheduleRefresh?: (...args: unknown[]) => void }} Renderer */
/** @typedef {Record<string, any> & { renderers?: Map<number, Renderer> }} DevToolsHook */

const HOOK = '__REACT_DEVTOOLS_GLOBAL_HOOK__';

/** The least that React and Fast Refresh expect of the hook. */
function createStandIn() {
  /** @type {Map<number, Renderer>} */
  const renderers = new Map();
  return {
    renderers,
    supportsFiber: true,
    inject: (/** @type {Renderer} */ renderer) => renderers.set(renderers.size + 1, renderer).size,
  };
}

/**
 * Fast Refresh's own hook leaves `renderers` empty, and keeps them in a private Map. It reads that Map whenever it is
 * told of a commit, so this reports a commit by a renderer that doesn't exist, and notes which Map is read.
 * @param {DevToolsHook} hook
 * @returns {Renderer[]}
 */
function renderersOfFastRefresh(hook) {
  const NO_SUCH_RENDERER = -1;
  const { get } = Map.prototype;
  /** @type {Renderer[]} */
  const found = [];
  Map.prototype.get = function (key) {
    if (key === NO_SUCH_RENDERER) found.push(...this.values());
    return get.call(this, key);
  };
  try {
    hook.onCommitFiberRoot?.(NO_SUCH_RENDERER, {});
  } catch {
    // Somebody else's hook may object to the made-up commit. It then has no renderers to give.
  } finally {
    Map.prototype.get = get;
  }
  return found;
}

/**
 * Calls `listener` before each call of a method.
 * @param {Record<string, any>} owner
 * @param {string} name
 * @param {(...args: any[]) => void} listener
 */
function listenTo(owner, name, listener) {
  const original = owner[name];
  owner[name] = (/** @type {unknown[]} */ ...args) => {
    listener(...args);
    return original?.apply(owner, args);
  };
}

/**
 * Nothing is heard if React loaded before there was any hook. `onHotReload` is called just before React applies one.
 * @param {Record<'onCommit' | 'onUnmount' | 'onHotReload', () => void>} listeners
 */
export function followReact({ onCommit, onUnmount, onHotReload }) {
  if (!Reflect.get(globalThis, HOOK)) Reflect.set(globalThis, HOOK, createStandIn());
  /** @type {DevToolsHook} */
  const hook = Reflect.get(globalThis, HOOK);

  /** @param {Renderer} renderer */
  const follow = (renderer) => renderer?.scheduleRefresh && listenTo(renderer, 'scheduleRefresh', onHotReload);
  if (hook.renderers?.size) hook.renderers.forEach(follow);
  else if (hook.onScheduleFiberRoot) renderersOfFastRefresh(hook).forEach(follow);
  listenTo(hook, 'inject', follow);
  listenTo(hook, 'onCommitFiberRoot', onCommit);
  listenTo(hook, 'onCommitFiberUnmount', onUnmount);
}
