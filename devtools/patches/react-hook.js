// Listens to React through the global hook that it provides for its DevTools, and that Fast Refresh uses too.

/**
 * What each copy of React DOM passes to the hook when it loads.
 * @typedef {{ bundleType?: number, currentDispatcherRef?: Record<string, unknown>, setRefreshHandler?: Function }} Renderer
 */

/**
 * @typedef {object} ReactListeners
 * @property {(renderer: Renderer) => void} [onRenderer]
 * @property {(root: any, hasFailed: boolean) => void} [onCommit] `hasFailed` says that an error has emptied the root.
 * @property {(fiber: any) => void} [onUnmount]
 * @property {() => void} [onHotReload] Called just before Fast Refresh applies an edit, which it does synchronously.
 */

const HOOK = '__REACT_DEVTOOLS_GLOBAL_HOOK__';

/** Whether the page can be hot reloaded. Fast Refresh adds this method to the hook. */
export const hasFastRefresh = () => Boolean(Reflect.get(globalThis, HOOK)?.onScheduleFiberRoot);

/** Returns the smallest hook that React and Fast Refresh accept. */
function createHook() {
  /** @type {Map<number, Renderer>} */
  const renderers = new Map();
  return {
    renderers,
    supportsFiber: true,
    inject: (/** @type {Renderer} */ renderer) => renderers.set(renderers.size + 1, renderer).size,
  };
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
 * React looks for the hook only once, when it loads. If there was none then, the listeners are never called.
 * @param {typeof globalThis} realm
 * @param {ReactListeners} listeners
 */
export function listenToReact(realm, { onRenderer, onCommit, onUnmount, onHotReload }) {
  const hook = Reflect.get(realm, HOOK) || createHook();
  Reflect.set(realm, HOOK, hook);

  // Before each edit, Fast Refresh calls `setRefreshHandler` on every renderer, even one whose root has crashed. A hook
  // that it created doesn't list the renderers that have loaded already, so we register one that only listens. The hook
  // of the DevTools extension, which has `rendererInterfaces`, does list them, and would warn of an unknown renderer.
  if (onHotReload && hook.onScheduleFiberRoot && !hook.rendererInterfaces) {
    hook.inject({ setRefreshHandler: () => onHotReload(), scheduleRefresh() {} });
  }

  /** @param {Renderer} renderer */
  function addRenderer(renderer) {
    onRenderer?.(renderer);
    if (onHotReload && renderer.setRefreshHandler) listenTo(renderer, 'setRefreshHandler', onHotReload);
  }
  hook.renderers?.forEach(addRenderer);
  listenTo(hook, 'inject', addRenderer);
  listenTo(hook, 'onCommitFiberRoot', (_rendererId, root, _priority, didError) => onCommit?.(root, Boolean(didError)));
  listenTo(hook, 'onCommitFiberUnmount', (_rendererId, fiber) => onUnmount?.(fiber));
}
