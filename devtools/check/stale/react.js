// All our use of React's fibers and dispatchers is here. They are the same in React 18 and 19, in either build.
//
// React hands a "renderer" to the DevTools hook. Through it, each hook is wrapped so that it notes its argument as a
// component renders. React keeps a key for each such note, and a commit shows to which component the note belongs.
/** @import { Renderer } from '../../patches/react-hook.js' */
/** @import { Component, HookCall, Lag } from './page-types.ts' */
import { captureStack } from '../../patches/built-ins.js';
import { listenToReact } from '../../patches/react-hook.js';
import { runAs } from './effects.js';
import { alwaysCurrent, isReference, ownPropertiesOf, peek, trapsOf } from './values.js';

/**
 * @typedef {object} Fiber React keeps two for each component, and each is the other's `alternate`.
 * @property {number} tag
 * @property {number} flags
 * @property {unknown} type
 * @property {Fiber | null} child
 * @property {Fiber | null} sibling
 * @property {Fiber | null} alternate
 * @property {object} memoizedProps
 * @property {Hook | null} memoizedState
 * @property {{ firstContext: ContextRead | null } | null} dependencies
 */
/** @typedef {{ memoizedState: unknown, queue: { dispatch?: object } | null, next: Hook | null }} Hook */
/** @typedef {{ memoizedValue: unknown, next: ContextRead | null }} ContextRead */
/** @typedef {Record<string, (...args: any[]) => any>} Dispatcher The object on which React looks up each hook. */

/** The tags of a function component: plain, in `forwardRef` and in `memo`. */
const FUNCTION_TAGS = [0, 11, 15];
/** The bit of a fiber's `flags` that says it rendered. */
const PERFORMED_WORK = 1;
/** The bit of an effect's `tag` that says it is to run after this commit. */
const HAS_EFFECT = 1;
const EFFECT_HOOKS = ['useEffect', 'useLayoutEffect', 'useInsertionEffect'];

/**
 * The latest call of each hook, committed or not, by something that React keeps for that hook.
 * @type {WeakMap<object, HookCall>}
 */
const calls = new WeakMap();
/** @type {WeakMap<Fiber, Component>} */
const components = new WeakMap();
/**
 * React hides the function that `useImperativeHandle` is given, but keeps the ref as the last of the dependencies.
 * @type {WeakMap<object, unknown>}
 */
const createOfHandle = new WeakMap();
const wrapped = new WeakSet();
let isHotReloading = false;

export const react = {
  /** @type {Set<Component>} */
  mounted: new Set(),
  commits: 0,
  /** When the last hot reload was, or 0. */
  editedAt: 0,
  isProduction: false,
  /**
   * One of React's own functions, which tells in which script React is. It is unset on a page without React.
   * @type {Function | undefined}
   */
  sample: undefined,
};

/** @param {Function} fn A state's setter is never stale, and captures none of the app's values. */
export const isSetter = (fn) => calls.get(fn)?.kind === 'initial';

/**
 * The latest call of `useRef` that returned a value, if it is a ref.
 * @param {unknown} value
 */
export const refCallOf = (value) => (typeof value === 'object' && value ? calls.get(value) : undefined);

/** @param {Fiber} fiber */
const componentOf = (fiber) => components.get(fiber) ?? components.get(fiber.alternate ?? fiber);

/**
 * @param {object} key
 * @param {Pick<HookCall, 'kind' | 'given'> & Partial<HookCall>} details
 */
function note(key, details) {
  const { used, usedAt } = calls.get(key) ?? { used: details.given, usedAt: 0 };
  /** @type {HookCall} */
  const call = { first: details.given, used, usedAt, commit: 0, isHotReloading, ...details };
  calls.set(key, call);
  return call;
}

/**
 * @param {unknown} given
 * @param {unknown} deps
 * @param {HookCall['site']} [site]
 */
function wrapEffect(given, deps, site) {
  if (typeof given !== 'function') return given;
  const create = () => {
    // Suspense and Activity run an effect again when they show it, whatever its dependencies.
    Object.assign(call, { progress: 'ran', used: given, usedAt: call.commit });
    return runAs(call, () => given(), true);
  };
  const call = note(create, { kind: 'effect', given, deps, site });
  return create;
}

/** @param {Dispatcher} dispatcher */
function wrapHooks(dispatcher) {
  const { useMemo, useCallback, useRef, useState, useReducer, useEffectEvent } = dispatcher;
  if (!useMemo || !useCallback || !useRef || !useState || !useReducer) return;
  react.sample ??= useState;

  for (const name of EFFECT_HOOKS) {
    const original = dispatcher[name];
    dispatcher[name] = function useEffect(given, deps) {
      // The toolkit offers a tool from such an effect. By then the component is no longer on the stack.
      const site = name === 'useLayoutEffect' && !deps ? captureStack(useEffect) : undefined;
      return original?.(wrapEffect(given, deps, site), deps);
    };
  }
  const attachHandle = dispatcher.useImperativeHandle;
  dispatcher.useImperativeHandle = (ref, given, deps) => {
    const create = wrapEffect(given, deps);
    if (isReference(ref)) createOfHandle.set(ref, create);
    return attachHandle?.(ref, create, deps);
  };

  /**
   * React memoizes a box around the value. The box is the key in `calls`, which a number or a string couldn't be.
   * @param {Pick<HookCall, 'used' | 'result' | 'made'>} box
   * @param {unknown} given
   */
  const unbox = (box, given) => note(box, { kind: 'memo', given, ...box }).result;
  dispatcher.useMemo = (given, deps) => {
    const box = useMemo(() => {
      const result = given();
      return { used: given, result, made: ownPropertiesOf(result) };
    }, deps);
    return unbox(box, given);
  };
  dispatcher.useCallback = (given, deps) => unbox(useCallback({ used: given, result: given }, deps), given);

  dispatcher.useRef = (given) => {
    const ref = useRef(given);
    const earlier = calls.get(ref);
    const current = peek(ref, 'current');
    const atMount = earlier?.held && !isHotReloading ? earlier.held.atMount : current;
    // StrictMode renders twice before a commit, and the first pass may have assigned the ref.
    const held = earlier?.commit ? { atMount, beforeRender: current } : earlier?.held;
    note(ref, { kind: 'initial', given, result: ref, held });
    return ref;
  };
  dispatcher.useState = (given) => {
    const state = useState(given);
    note(state[1], { kind: 'initial', given, result: state[0] });
    return state;
  };
  dispatcher.useReducer = (...args) => {
    const state = useReducer(...args);
    note(state[1], { kind: 'initial', given: undefined });
    return state;
  };
  if (!useEffectEvent) return;
  dispatcher.useEffectEvent = (given) => {
    const event = useEffectEvent(given);
    alwaysCurrent.add(event);
    return event;
  };
}

/** @param {Renderer} renderer */
function wrapDispatchers({ currentDispatcherRef: holder, bundleType }) {
  if (!holder) return;
  react.isProduction ||= bundleType === 0;
  if (wrapped.has(holder)) return;
  wrapped.add(holder);
  // React switches between several dispatchers. The current one is `H` in React 19, and `current` in React 18.
  const key = 'H' in holder ? 'H' : 'current';
  let current = holder[key];
  // A library of signals may have its own accessor here.
  const { get = () => current, set } = Object.getOwnPropertyDescriptor(holder, key) ?? {};
  Object.defineProperty(holder, key, {
    get,
    set(dispatcher) {
      current = dispatcher;
      set?.call(holder, dispatcher);
      if (!dispatcher || wrapped.has(dispatcher) || trapsOf(dispatcher)) return;
      wrapped.add(dispatcher);
      wrapHooks(dispatcher);
    },
  });
}

function onHotReload() {
  react.editedAt = performance.timeOrigin + performance.now();
  isHotReloading = true;
  // Fast Refresh renders and commits before the next microtask.
  queueMicrotask(() => {
    isHotReloading = false;
  });
}

/** @param {Hook} hook */
function callOf({ memoizedState: stored, queue }) {
  const deps = peek(stored, 'deps');
  const handle = Array.isArray(deps) && createOfHandle.get(deps.at(-1));
  const keys = queue ? [queue.dispatch] : [stored, peek(stored, 'create'), peek(stored, '0'), handle];
  const key = keys.find((key) => isReference(key) && calls.has(key));
  return isReference(key) ? calls.get(key) : undefined;
}

/**
 * @param {Component} component
 * @param {Fiber} fiber
 */
function noteRender(component, fiber) {
  const before = component.calls;
  const type = peek(fiber.type, 'render') ?? fiber.type;
  const name = peek(fiber.type, 'displayName') || peek(type, 'name');
  Object.assign(component, { type, name: typeof name === 'string' && name ? name : 'Anonymous' });
  Object.assign(component, { props: fiber.memoizedProps, state: [], contexts: [], calls: [], before });
  for (let read = fiber.dependencies?.firstContext; read; read = read.next) component.contexts.push(read.memoizedValue);
  for (let hook = fiber.memoizedState; hook; hook = hook.next) {
    if (hook.queue) component.state.push(hook.memoizedState);
    const call = callOf(hook);
    if (!call || call.component) continue;
    const previous = before[component.calls.length];
    // A hot reload runs every hook again, which doesn't show that a hook follows the state.
    if (previous && !call.isHotReloading) call.first = previous.first;
    if (call.kind === 'effect' && !call.progress) {
      if (Number(peek(hook.memoizedState, 'tag')) & HAS_EFFECT) call.progress = 'due';
      else if (previous) Object.assign(call, { used: previous.used, usedAt: previous.usedAt });
    }
    Object.assign(call, { component, index: component.calls.length, commit: react.commits });
    call.usedAt ||= react.commits;
    component.calls.push(call);
  }
}

/** @param {{ current?: Fiber }} root */
function noteCommit({ current }) {
  react.commits++;
  /** @type {[Fiber | null | undefined, Component | undefined][]} */
  const stack = [[current, undefined]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [fiber, parent] = next;
    if (!fiber) continue;
    let component = componentOf(fiber);
    if (FUNCTION_TAGS.includes(fiber.tag)) {
      const hasRendered = !component || fiber.flags & PERFORMED_WORK;
      component ??= { name: '', parent, props: {}, state: [], contexts: [], calls: [], before: [] };
      components.set(fiber, component);
      react.mounted.add(component);
      if (hasRendered) noteRender(component, fiber);
    }
    stack.push([fiber.sibling, parent]);
    // React shares the children between both fibers if nothing below has changed.
    if (fiber.child !== fiber.alternate?.child) stack.push([fiber.child, component ?? parent]);
  }
}

/**
 * @param {typeof globalThis} realm A window in which React hasn't loaded yet.
 * @param {() => void} onUnmount React reports only a real removal: not StrictMode's trial, nor what Suspense hides.
 */
export function followReact(realm, onUnmount) {
  /** @param {Fiber} fiber */
  function noteUnmount(fiber) {
    const component = componentOf(fiber);
    if (!component) return;
    component.end = isHotReloading ? 'hot-reload' : 'unmount';
    react.mounted.delete(component);
    onUnmount();
  }
  listenToReact(realm, { onRenderer: wrapDispatchers, onCommit: noteCommit, onUnmount: noteUnmount, onHotReload });
}

/**
 * A component and those above it, nearest first.
 * @param {Component | undefined} component
 * @returns {Component[]}
 */
export function lineageOf(component) {
  const lineage = [];
  for (let each = component; each; each = each.parent) lineage.push(each);
  return lineage;
}

/**
 * The hooks that go on using what an earlier render gave them. An effect that didn't run counts even if it was given
 * the same function again, as by React Compiler, since what it copied from a store is old all the same.
 * @param {HookCall[]} calls
 * @returns {Lag[]}
 */
export const lagsIn = (calls) =>
  calls
    .filter(
      ({ kind, given, used, usedAt, commit }) => usedAt < commit && (kind === 'effect' || !Object.is(given, used)),
    )
    .map((call) => ({ call, old: call.used, latest: call.given }));
