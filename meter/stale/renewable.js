// Tells a value that a render derives, which may be out of date, from one that holds state and must be left alone.
/** @import { Fiber } from './types.ts' */
import { memosOf } from './fibers.js';

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isPlain = (value) =>
  isObject(value) && (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype);

/**
 * Returns the names in a tool or a list of tools, and none for any other value.
 * @param {unknown} value
 * @returns {string[]}
 */
export const toolNamesIn = (value) =>
  [value].flat().flatMap((tool) => {
    const isTool = isPlain(tool) && typeof (tool.execute ?? tool.handler) === 'function';
    return isTool && typeof tool.name === 'string' ? tool.name : [];
  });

/**
 * True for a function, a tool or a list of tools. All of them close over the render that made them. A function with
 * members of its own, such as a store's hook, holds state instead.
 * @param {unknown} value
 */
export const isHandler = (value) =>
  typeof value === 'function' ? Object.keys(value).length === 0 : toolNamesIn(value).length > 0;

/**
 * True if two renders made these from the same code.
 * @param {unknown} older
 * @param {unknown} newer
 */
export function isSameHandler(older, newer) {
  if (typeof older === 'function') return typeof newer === 'function' && `${older}` === `${newer}`;
  return isHandler(older) && `${toolNamesIn(older)}` === `${toolNamesIn(newer)}`;
}

/**
 * Returns plain data as JSON, and undefined if there is anything else in it, such as a store's method or a Map.
 * @param {unknown} data
 */
export function toJsonIfPlain(data) {
  try {
    return JSON.stringify(data, (_key, value) => {
      if (typeof value === 'function' || (isObject(value) && !isPlain(value))) throw new TypeError('Not plain data.');
      return value;
    });
  } catch {
    return undefined;
  }
}

/** @type {WeakMap<object, string | undefined>} */
const jsonWhenFirstSeen = new WeakMap();

/**
 * Notes what a component's memoized objects contain, so that `isDerivedData` can tell whether the app changes them.
 * @param {Fiber} fiber
 */
export function rememberMemos(fiber) {
  for (const value of memosOf(fiber)) {
    if (isPlain(value) && !jsonWhenFirstSeen.has(value)) jsonWhenFirstSeen.set(value, toJsonIfPlain(value));
  }
}

/**
 * True for a primitive, and for plain data that is known never to have been changed in place.
 * @param {unknown} value
 */
export function isDerivedData(value) {
  if (!isObject(value)) return typeof value !== 'function';
  const json = jsonWhenFirstSeen.get(value);
  return json !== undefined && json === toJsonIfPlain(value);
}

/**
 * Computes memoized data again. Returns the old value if the new one is the same, or is an id or a time of creation.
 * @param {unknown} old
 * @param {() => unknown} create
 */
export function recompute(old, create) {
  if (/\bDate\b|\bperformance\b/.test(`${create}`)) return old;
  const fresh = create();
  const json = toJsonIfPlain(fresh);
  return json !== toJsonIfPlain(old) && json === toJsonIfPlain(create()) ? fresh : old;
}

const WRITES_A_REF = /\.current\s*=[^=]/;
const COPY_TO_A_REF = /[\w$]+\.current\s*=\s*(?!(?:true|false|null|undefined)\b)[A-Za-z_$][\w$.]*(?![\w$.(])/g;

/** @param {() => unknown} effect */
export const writesARef = (effect) => WRITES_A_REF.test(`${effect}`);

/**
 * True for an effect such as `() => { latest.current = count; }`, which can be run and undone without a trace.
 * @param {() => unknown} effect
 */
export function onlyCopiesToRefs(effect) {
  const body = `${effect}`.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '').replace(/^[^)]*\)\s*(=>)?/, '');
  return writesARef(effect) && /^[\s{}(),;]*$/.test(body.replace(COPY_TO_A_REF, ''));
}
