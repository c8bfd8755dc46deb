// Renders components as if none of their dependency lists had left anything out, and then as they were.
// React's own memos are never replaced. The components are only handed newer values for a while, so no state is lost.
/** @import { Deps, Dispatcher, Fiber, Owner, Renderer } from './types.ts' */
import { nextTask } from '../settling.js';
import { ancestorsOf, effectAt, isEffect, isRef, memosOf, readTree, storedBy } from './fibers.js';
import {
  isDerivedData,
  isHandler,
  isObject,
  isPlain,
  isSameHandler,
  onlyCopiesToRefs,
  recompute,
  writesARef,
} from './renewable.js';

/**
 * A component to render again: a tool's owner, or one above it, which may pass a memoized handler down.
 * @typedef {object} Target
 * @property {boolean} isOwner
 * @property {unknown} hooksBefore React's list of its hooks, which each render replaces.
 * @property {Set<string>} toolEffects The source text of the effects that register its tools.
 */

/** React calls a component from a function with one of these names. */
const REACT_FRAME = /react.stack.bottom.frame|renderWithHooks/;

/** Returns the stack frame of the component that is rendering. */
function captureComponentFrame() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 30;
  const frames = new Error().stack?.split('\n') ?? [];
  Error.stackTraceLimit = limit;
  return frames[frames.findIndex((frame) => REACT_FRAME.test(frame)) - 1];
}

/**
 * Passes every hook call through `wrap`'s result, until the returned function is called.
 * @param {Renderer} renderer
 * @param {(react: Dispatcher) => Dispatcher} wrap
 */
function interceptHooks({ currentDispatcherRef: slot }, wrap) {
  const key = 'H' in slot ? 'H' : 'current';
  let dispatcher = slot[key];
  // React reads the slot and later puts back what it read, so a wrapper must be recognised.
  /** @type {WeakMap<object, Dispatcher>} */
  const unwrapped = new WeakMap();
  Object.defineProperty(slot, key, {
    get() {
      if (!dispatcher) return dispatcher;
      const wrapper = { ...dispatcher, ...wrap(dispatcher) };
      unwrapped.set(wrapper, dispatcher);
      return wrapper;
    },
    set(value) {
      dispatcher = unwrapped.get(value) ?? value;
    },
  });
  return () => void Object.defineProperty(slot, key, { value: dispatcher, writable: true });
}

/**
 * @param {Renderer} renderer
 * @param {Owner[]} owners
 */
export function createRenewal(renderer, owners) {
  const readOwnersTree = () => readTree(owners.map(({ fiber }) => fiber));
  const tree = readOwnersTree();
  /** A new function as an element's type or ref would remount or detach that element. */
  const usedByElements = new Set(tree.fibers.flatMap(({ elementType, ref }) => [elementType, ref]));

  /** @type {Map<Fiber | null, Target>} */
  const targets = new Map();
  /** @param {Fiber} fiber */
  function addTarget(fiber) {
    const target = targets.get(fiber) ?? { isOwner: false, hooksBefore: fiber.memoizedState, toolEffects: new Set() };
    targets.set(fiber, target);
    return target;
  }
  for (const { fiber: either, hookIndex } of owners) {
    const fiber = tree.committed(either);
    if (!fiber) continue;
    const target = Object.assign(addTarget(fiber), { isOwner: true });
    const effect = effectAt(fiber, hookIndex);
    if (effect) target.toolEffects.add(`${effect.create}`);
    for (const ancestor of ancestorsOf(fiber).flatMap((ancestor) => tree.committed(ancestor) ?? [])) {
      if (memosOf(ancestor).some(isHandler)) addTarget(ancestor);
    }
  }

  /** Leads from each memoized object or function to its newer version, and back. */
  const newerOf = new Map();
  const olderOf = new Map();
  /**
   * What each ref held before it was given a newer value.
   * @type {Map<{ current: unknown }, unknown>}
   */
  const changedRefs = new Map();
  /**
   * Where the owners call each of their effect and ref hooks.
   * @type {WeakMap<object, string | undefined>}
   */
  const sites = new WeakMap();

  function rendering() {
    const fiber = renderer.getCurrentFiber();
    const target = fiber && (targets.get(fiber) ?? targets.get(fiber.alternate));
    return target ? { ...target, fiber, isFirst: fiber.alternate?.memoizedState === target.hooksBefore } : undefined;
  }

  /**
   * Hides the newer values from React's comparison, so that they don't set off other effects and memos.
   * @param {Deps} deps
   */
  const asBefore = (deps) => deps?.map((dep) => olderOf.get(dep) ?? dep);

  /**
   * @param {unknown} old
   * @param {() => unknown} create
   */
  function renew(old, create) {
    const component = rendering();
    if (!component || (usedByElements.has(old) && Object(old) === old)) return old;
    if (newerOf.has(old)) return newerOf.get(old);
    // An object that only passes handlers on, as a context's value does, is as old as they are.
    const hasHandlers = isHandler(old) || (isPlain(old) && Object.values(old).some((field) => newerOf.has(field)));
    const newer = hasHandlers ? create() : component.isOwner && isDerivedData(old) ? recompute(old, create) : old;
    if (newer !== old && (hasHandlers || isObject(old))) {
      newerOf.set(old, newer);
      olderOf.set(newer, old);
    }
    return newer;
  }

  /**
   * @param {Dispatcher['useEffect']} addEffect
   * @returns {Dispatcher['useEffect']}
   */
  const wrapEffectHook = (addEffect) => (create, deps) => {
    const component = rendering();
    const listed = writesARef(create) ? deps : asBefore(deps);
    if (!component?.isOwner || !component.isFirst) return addEffect(create, listed);
    // An effect without a list always runs. The list is then put back, for the next render to compare.
    addEffect(create, component.toolEffects.has(`${create}`) ? undefined : listed);
    const effect = component.fiber.updateQueue.lastEffect;
    effect.deps = listed ?? null;
    sites.set(effect, captureComponentFrame());
  };

  /**
   * @param {Dispatcher} react
   * @returns {Dispatcher}
   */
  const wrapHooks = (react) => ({
    useCallback: (callback, deps) => renew(react.useCallback(callback, asBefore(deps)), () => callback),
    useMemo: (create, deps) => renew(react.useMemo(create, asBefore(deps)), create),
    useEffect: wrapEffectHook(react.useEffect.bind(react)),
    useLayoutEffect: wrapEffectHook(react.useLayoutEffect.bind(react)),
    useInsertionEffect: wrapEffectHook(react.useInsertionEffect.bind(react)),
    useRef(initial) {
      const ref = react.useRef(initial);
      if (!rendering()?.isOwner || sites.has(ref)) return ref;
      sites.set(ref, captureComponentFrame());
      // This mends a ref that was given the first render's handler, and never another.
      if (isSameHandler(ref.current, initial)) {
        changedRefs.set(ref, ref.current);
        ref.current = initial;
      }
      return ref;
    },
  });

  /**
   * Runs the owner's effects that only copy values into refs, in case their dependency lists are incomplete.
   * @param {Fiber} fiber
   */
  function updateRefs(fiber) {
    const hooks = storedBy(fiber);
    const before = hooks.filter(isRef).map((ref) => ({ ref, value: ref.current }));
    for (const { create } of hooks.filter(isEffect)) if (onlyCopiesToRefs(create)) create();
    for (const { ref, value } of before)
      if (ref.current !== value && !changedRefs.has(ref)) changedRefs.set(ref, value);
  }

  /** Resolves to the tree, once the targets have rendered and their effects have run. */
  async function render() {
    const { committed } = readOwnersTree();
    for (const fiber of [...targets.keys()].flatMap((target) => (target && committed(target)) ?? [])) {
      // React discards a render whose props and state are as before, even if it was asked for.
      fiber.memoizedProps = { ...fiber.memoizedProps, 'webmcp-lab': true };
      renderer.scheduleUpdate(fiber);
    }
    await nextTask();
    return readOwnersTree();
  }

  let stopIntercepting = () => {};
  return {
    /** Resolves to a function that gives the stack frame in which an owner calls its tool hook. */
    async begin() {
      stopIntercepting = interceptHooks(renderer, wrapHooks);
      const { committed } = await render();
      const fibers = new Set(owners.flatMap(({ fiber }) => committed(fiber) ?? []));
      fibers.forEach(updateRefs);
      const hooksOf = new Map([...fibers].map((fiber) => [fiber, storedBy(fiber)]));
      return (/** @type {Owner} */ { fiber, hookIndex = -1 }) =>
        sites.get(hooksOf.get(committed(fiber) ?? fiber)?.[hookIndex]);
    },

    async end() {
      stopIntercepting();
      for (const [ref, value] of changedRefs) ref.current = value;
      await render();
    },
  };
}
