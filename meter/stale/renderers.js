// Gets hold of React through the hook that its DevTools and Fast Refresh use.
/** @import { DevToolsHook, Renderer } from './types.ts' */

const HOOK = '__REACT_DEVTOOLS_GLOBAL_HOOK__';

/** The least that React and Fast Refresh expect of the hook. */
function createStandIn() {
  /** @type {Map<number, Renderer>} */
  const renderers = new Map();
  return {
    renderers,
    supportsFiber: true,
    inject: (/** @type {Renderer} */ renderer) => renderers.set(renderers.size + 1, renderer).size,
    onCommitFiberRoot() {},
    onCommitFiberUnmount() {},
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
 * Returns the page's copies of React DOM, as a list that grows when another one loads. A copy that loaded before there
 * was any hook can't be found.
 * @param {(renderer: Renderer) => void} [onRenderer]
 */
export function followRenderers(onRenderer) {
  if (!Reflect.get(globalThis, HOOK)) Reflect.set(globalThis, HOOK, createStandIn());
  /** @type {DevToolsHook} */
  const hook = Reflect.get(globalThis, HOOK);

  /** @type {Renderer[]} */
  const renderers = [];
  /** @param {Renderer} renderer */
  function add(renderer) {
    if (renderer?.rendererPackageName !== 'react-dom' || renderers.includes(renderer)) return;
    renderers.push(renderer);
    onRenderer?.(renderer);
  }

  for (const renderer of hook.renderers?.size ? hook.renderers.values() : renderersOfFastRefresh(hook)) add(renderer);
  const { inject } = hook;
  hook.inject = (renderer) => {
    add(renderer);
    return inject.call(hook, renderer);
  };
  return renderers;
}

/** @param {Renderer} renderer */
export const isDevelopmentBuild = (renderer) => renderer.bundleType === 1;
