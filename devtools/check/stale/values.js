// Reads the app's values without running any of its code: no getter, no proxy trap, no `toString`.

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const functionToString = Function.prototype.toString;

/** How many values one search or comparison looks at. */
export const VALUES_LIMIT = 50_000;

/** @type {WeakMap<object, { target: object, traps: object }>} */
const proxies = new WeakMap();

/**
 * Notes each proxy as it is made. Later, nothing in a page can tell one from an object without running its traps.
 * @param {typeof globalThis} realm
 */
export function followProxies(realm) {
  const Native = realm.Proxy;
  const { revocable } = Native;
  realm.Proxy = new Native(Native, {
    construct(_, [target, traps]) {
      const proxy = new Native(target, traps);
      proxies.set(proxy, { target, traps });
      return proxy;
    },
  });
  Native.revocable = (target, traps) => {
    const made = revocable(target, traps);
    proxies.set(made.proxy, { target, traps });
    return made;
  };
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
export const isReference = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** @param {unknown} value */
export const trapsOf = (value) => (isReference(value) ? proxies.get(value)?.traps : undefined);

/**
 * Returns what a proxy stands for, and any other value as it is.
 * @param {unknown} value
 * @returns {unknown}
 */
export function unwrap(value) {
  const proxy = isReference(value) && proxies.get(value);
  return proxy ? unwrap(proxy.target) : value;
}

/**
 * A built-in method throws when it is given another kind of object, and so does a window of another origin.
 * @template Result
 * @param {() => Result} read
 */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Finds a property on an object or its prototypes.
 * @param {unknown} value
 * @param {string} key
 * @returns {{ value?: unknown, get?: Function, isInherited: boolean } | undefined}
 */
export function propertyOf(value, key) {
  const object = unwrap(value);
  for (let holder = object; isReference(holder); holder = unwrap(getPrototypeOf(holder))) {
    const descriptor = attempt(() => getOwnPropertyDescriptor(holder, key));
    if (descriptor) return { value: descriptor.value, get: descriptor.get, isInherited: holder !== object };
  }
  return undefined;
}

/**
 * A property's value, or undefined if a getter would have to run.
 * @param {unknown} object
 * @param {string} key
 */
export const peek = (object, key) => propertyOf(object, key)?.value;

/** @param {unknown} value A list gives none, since it may be long. */
export function ownPropertiesOf(value) {
  const object = unwrap(value);
  if (!isReference(object) || Array.isArray(object) || ArrayBuffer.isView(object)) return undefined;
  return attempt(() => Object.getOwnPropertyDescriptors(object));
}

/**
 * Returns what a cache has for a key, and computes that if it has nothing yet.
 * @template Key, Value
 * @param {{ has(key: Key): boolean, get(key: Key): Value | undefined, set(key: Key, value: Value): unknown }} cache
 * @param {Key} key
 * @param {(key: Key) => Value} compute
 */
export function remember(cache, key, compute) {
  if (!cache.has(key)) cache.set(key, compute(key));
  return /** @type {Value} */ (cache.get(key));
}

/** @type {WeakMap<object, string>} */
const sources = new WeakMap();

/** @param {unknown} fn Anything but a function has an empty source. */
export const sourceOf = (fn) =>
  typeof fn === 'function' ? remember(sources, fn, () => functionToString.call(unwrap(fn))) : '';

/** @param {unknown} fn */
export const isNative = (fn) => sourceOf(fn).endsWith('{ [native code] }');

/**
 * What an array, a plain object, a Map or a Set holds. Anything else gives undefined. A getter stands for its value.
 * @param {unknown} value
 * @returns {Map<unknown, unknown> | undefined}
 */
export function entriesOf(value) {
  const object = unwrap(value);
  if (typeof object !== 'object' || object === null) return undefined;
  const prototype = unwrap(getPrototypeOf(object));
  if (Array.isArray(object) || !prototype || !getPrototypeOf(prototype)) {
    // A React element or context leads on to the whole tree.
    if (propertyOf(object, '$$typeof') || (Array.isArray(object) && object.length > VALUES_LIMIT)) return undefined;
    const entry = (/** @type {string} */ key) => {
      const { value, get } = getOwnPropertyDescriptor(object, key) ?? {};
      return /** @type {const} */ ([key, get ?? value]);
    };
    return attempt(() => new Map(Object.keys(object).map(entry)));
  }
  const kind = peek(peek(prototype, 'constructor'), 'name');
  if (kind === 'Map') return attempt(() => new Map(Map.prototype.entries.call(object)));
  if (kind !== 'Set') return undefined;
  return attempt(() => new Map([...Set.prototype.values.call(object)].entries()));
}

/**
 * Returns a `Date`, `URL` or `URLSearchParams` as text that can be compared. Any other object gives undefined.
 * @param {unknown} object
 */
const textOf = (object) =>
  attempt(() => `${Date.prototype.getTime.call(object)}`) ??
  attempt(() => URLSearchParams.prototype.toString.call(object)) ??
  attempt(() => URL.prototype.toString.call(object));

/** What `useEffectEvent` returns. Each render gets another function, and all of them call the latest handler. */
export const alwaysCurrent = new WeakSet();

/**
 * Compares two values by what they hold. Functions with the same source count as the same: what they have captured is
 * compared when the handler is found to reach them.
 * @param {unknown} first
 * @param {unknown} second
 * @returns {'same' | 'changed' | 'opaque'}
 */
export function compare(first, second) {
  const pairs = [[first, second]];
  const seen = new Map();
  let isOpaque = false;
  for (const [old, latest] of pairs) {
    if (Object.is(unwrap(old), unwrap(latest)) || (seen.has(old) && seen.get(old) === latest)) continue;
    if (!isReference(old) || !isReference(latest) || typeof old !== typeof latest) return 'changed';
    if (pairs.length > VALUES_LIMIT) return 'opaque';
    seen.set(old, latest);
    if (typeof old === 'function') {
      if (sourceOf(old) !== sourceOf(latest) && !alwaysCurrent.has(old)) return 'changed';
      continue;
    }
    const [oldEntries, latestEntries] = [entriesOf(old), entriesOf(latest)];
    if (oldEntries && latestEntries) {
      if (oldEntries.size !== latestEntries.size) return 'changed';
      for (const [key, value] of oldEntries) {
        if (latestEntries.has(key)) pairs.push([value, latestEntries.get(key)]);
        else if (isReference(key)) isOpaque = true;
        else return 'changed';
      }
    } else if (textOf(old) !== textOf(latest)) return 'changed';
    else isOpaque ||= textOf(old) === undefined;
  }
  return isOpaque ? 'opaque' : 'same';
}
