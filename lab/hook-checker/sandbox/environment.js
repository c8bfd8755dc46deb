// Replaces the parts of the sandbox's window that the checks must watch, or that a sandbox lacks.
import { describe } from '../../../devtools/meter/describe.js';
import { timers } from './clock.js';

/** @typedef {{ level: 'error' | 'warn' | 'info' | 'log' | 'debug', text: string }} Message */

/** @param {object} target */
const keysOn = (target) => [...Object.keys(target), ...Object.getOwnPropertySymbols(target)];

/** @returns {Storage} */
function createStorage() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(`${key}`) ?? null,
    setItem: (key, value) => void items.set(`${key}`, `${value}`),
    removeItem: (key) => void items.delete(`${key}`),
    clear: () => items.clear(),
  };
}

/**
 * What a developer would see in the console.
 * @type {Message[]}
 */
export const messages = [];
/** @type {string[]} */
export const unhandled = [];
/** @type {unknown[]} */
export const crashes = [];

for (const level of /** @type {const} */ (['error', 'warn', 'info', 'log', 'debug'])) {
  console[level] = (...parts) => parts.length > 0 && messages.push({ level, text: parts.map(describe).join(' ') });
}
// While these exist, React's development build reports each render to the browser's profiler, which nobody can open.
Object.assign(console, { timeStamp: undefined, createTask: undefined });
window.alert = console.error;
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  unhandled.push(describe(event.reason));
  console.error(event.reason);
});
addEventListener('error', ({ error }) => crashes.push(error));

// In a sandbox, reading `localStorage` throws.
const storages = { localStorage: createStorage(), sessionStorage: createStorage() };
for (const [name, value] of Object.entries(storages)) Object.defineProperty(window, name, { value });
const knownKeys = [window, document, navigator].map((target) => ({ target, keys: new Set(keysOn(target)) }));

/** Forgets what the hook did in one sequence, so that the next starts as a new page would. */
export function reset() {
  timers.clear();
  for (const list of [messages, unhandled, crashes]) list.length = 0;
  for (const storage of Object.values(storages)) storage.clear();
  for (const { target, keys } of knownKeys) {
    for (const key of keysOn(target)) if (!keys.has(key)) Reflect.deleteProperty(target, key);
  }
  // Native WebMCP refuses tools in a sandbox, and the last sequence's shim may still hold some.
  for (const { prototype } of [Document, Navigator]) Reflect.deleteProperty(prototype, 'modelContext');
}

// Opening a channel for each of thousands of waits would take longer than the waits.
const { port1, port2 } = new MessageChannel();
export const nextTask = () =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
