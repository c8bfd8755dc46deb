// Replaces the parts of the sandbox's window that the checks must watch or speed up, or that a sandbox lacks.
import { describe } from '../../../devtools/meter/describe.js';

/** @typedef {{ level: 'error' | 'warn' | 'info' | 'log' | 'debug', text: string }} Message */
/** @typedef {ReturnType<typeof takeOverWindow>} Environment */

/** A step lasts this long by the hook's clock. A longer timer, such as a call's time limit, isn't fired early. */
const STEP_MS = 500;
const FRAME_MS = 16;

/** Lets the checks fire the hook's short timers at once, so that hundreds of steps don't each have to wait. */
function takeOverTimers() {
  const { setTimeout, setInterval, clearTimeout } = window;
  const { now } = Date;
  let skipped = 0;
  let isHolding = false;
  Date.now = () => now() + skipped;
  /** @type {Map<number, { due: number, delay: number, fire(): void }>} */
  const timers = new Map();

  /** @param {number} id */
  function clear(id) {
    timers.delete(id);
    clearTimeout(id);
  }
  /**
   * @param {(handler: () => void, delay: number) => number} start
   * @returns {(handler: Function, delay?: number, ...rest: unknown[]) => number}
   */
  const watched =
    (start) =>
    (handler, delay = 0, ...rest) => {
      function fire() {
        if (start === setInterval) timer.due = Date.now() + Math.max(delay, FRAME_MS);
        else clear(id);
        handler(...rest);
      }
      const timer = { due: Date.now() + delay, delay, fire };
      const id = start(() => (isHolding && delay <= STEP_MS) || fire(), delay);
      timers.set(id, timer);
      return id;
    };
  const setWatchedTimeout = watched(setTimeout);

  Object.assign(window, {
    setTimeout: setWatchedTimeout,
    setInterval: watched(setInterval),
    // Timers stand in for these two, because a browser may never draw a frame that nobody sees, or never be idle.
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) =>
      setWatchedTimeout(() => callback(performance.now()), FRAME_MS),
    requestIdleCallback: (/** @type {IdleRequestCallback} */ callback) =>
      setWatchedTimeout(() => callback({ didTimeout: false, timeRemaining: () => FRAME_MS }), FRAME_MS),
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
    cancelIdleCallback: clear,
  });

  return {
    /** From now on a short timer fires only when the checks say so, and so can't race an agent's call. */
    hold() {
      isHolding = true;
    },

    reset() {
      isHolding = false;
      [...timers.keys()].forEach(clear);
    },

    /** Returns a function that fires the next timer within this step, and says whether there was one. */
    beginStep() {
      // Only skipped time counts, so a slow machine fires as many timers as a fast one.
      const end = skipped + STEP_MS;
      return function fireNext() {
        const [next] = [...timers.values()].filter(({ delay }) => delay <= STEP_MS).sort((a, b) => a.due - b.due);
        if (!next || skipped >= end) return false;
        skipped += Math.max(next.due - Date.now(), FRAME_MS);
        next.fire();
        return true;
      };
    },
  };
}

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

/** @param {() => void} onProgress Called after each step, so that the lab knows that the sandbox is alive. */
export function takeOverWindow(onProgress) {
  const timers = takeOverTimers();
  /**
   * What a developer would see in the console.
   * @type {Message[]}
   */
  const messages = [];
  /** @type {string[]} */
  const unhandled = [];
  /** @type {unknown[]} */
  const crashes = [];

  for (const level of /** @type {const} */ (['error', 'warn', 'info', 'log', 'debug'])) {
    console[level] = (...parts) => parts.length > 0 && messages.push({ level, text: parts.map(describe).join(' ') });
  }
  // React's development build reports each render to the browser's profiler, which nobody can open here.
  Object.assign(console, { timeStamp() {}, createTask: () => ({ run: (/** @type {Function} */ task) => task() }) });
  Object.assign(performance, { measure() {} });
  window.alert = console.error;
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    unhandled.push(describe(event.reason));
  });
  addEventListener('error', ({ error }) => crashes.push(error));

  // In a sandbox, reading `localStorage` throws.
  const storages = { localStorage: createStorage(), sessionStorage: createStorage() };
  for (const [name, value] of Object.entries(storages)) Object.defineProperty(window, name, { value });
  const knownKeys = [window, document, navigator].map((target) => ({ target, keys: new Set(keysOn(target)) }));

  /** Forgets what the hook did in one sequence, so that the next starts as a new page would. */
  function reset() {
    timers.reset();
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
  const nextTask = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  const { beginStep, hold: holdTimers } = timers;
  return { messages, unhandled, crashes, reset, nextTask, onProgress, beginStep, holdTimers };
}
