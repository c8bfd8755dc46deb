// Reads React's tree of components, and their hooks.
/** @import { Effect, Fiber, Hook } from './types.ts' */

/**
 * Returns what each of a component's hooks stores, in the order of the calls. A hook that holds state gives undefined.
 * @param {Fiber} fiber
 * @returns {Hook['memoizedState'][]}
 */
export function storedBy(fiber) {
  const stored = [];
  const first = fiber._debugHookTypes ? fiber.memoizedState : null;
  for (let hook = first; hook; hook = hook.next) stored.push(hook.queue ? undefined : hook.memoizedState);
  return stored;
}

/**
 * @param {Hook['memoizedState']} stored
 * @returns {stored is Effect}
 */
export const isEffect = (stored) => typeof stored?.create === 'function';

/**
 * @param {Fiber} [fiber]
 * @param {number} [hookIndex]
 */
export function effectAt(fiber, hookIndex = -1) {
  const stored = fiber && storedBy(fiber)[hookIndex];
  return isEffect(stored) ? stored : undefined;
}

/**
 * True if React would see no reason to run `later` after `earlier`.
 * @param {Effect} earlier
 * @param {Effect} [later]
 */
export const hasSameDeps = ({ deps }, later) =>
  Boolean(later && deps?.every((dep, index) => Object.is(dep, later.deps?.[index])));

/**
 * @param {Hook['memoizedState']} stored
 * @returns {stored is { current: unknown }}
 */
export const isRef = (stored) => typeof stored === 'object' && stored !== null && 'current' in stored;

/**
 * Returns the values that a component keeps with `useMemo` and `useCallback`. React stores each as `[value, deps]`.
 * @param {Fiber} fiber
 * @returns {unknown[]}
 */
export const memosOf = (fiber) =>
  storedBy(fiber)
    .filter(Array.isArray)
    .map(([value]) => value);

/**
 * Lists the fibers above this one, nearest first.
 * @param {Fiber} fiber
 */
export function ancestorsOf(fiber) {
  const ancestors = [];
  for (let parent = fiber.return; parent; parent = parent.return) ancestors.push(parent);
  return ancestors;
}

/**
 * @param {Fiber} one
 * @param {Fiber} other
 */
export const isSameComponent = (one, other) => one === other || one.alternate === other;

/** @param {Fiber} fiber */
export function nameOf({ type }) {
  const component = type.render ?? type;
  return String(type.displayName || component.displayName || component.name || 'Anonymous');
}

/** The fibers of the roots whose containers are in the document. React marks a container with a property. */
const rootsInDocument = () =>
  [document, ...document.querySelectorAll('*')].flatMap((node) =>
    Object.keys(node)
      .filter((key) => key.startsWith('__reactContainer$'))
      .flatMap((key) => Reflect.get(node, key) ?? []),
  );

/**
 * Takes stock of what React has committed.
 * @param {Fiber[]} known Their trees are included even if they are out of the document's sight, as in a shadow root.
 */
export function readTree(known) {
  /** @type {Fiber[]} */
  const roots = [...rootsInDocument(), ...known.map((fiber) => ancestorsOf(fiber).at(-1) ?? fiber)];
  const fibers = new Set(roots.flatMap((root) => root.stateNode?.current ?? []));
  // A Set's iterator also visits what is added on the way.
  for (const { child, sibling } of fibers) {
    if (child) fibers.add(child);
    if (sibling) fibers.add(sibling);
  }
  return {
    fibers: [...fibers],
    /**
     * Returns whichever of a component's two fibers is committed, or undefined if it has unmounted.
     * @param {Fiber} fiber
     */
    committed: (fiber) => [fiber, fiber.alternate ?? fiber].find((candidate) => fibers.has(candidate)),
  };
}
