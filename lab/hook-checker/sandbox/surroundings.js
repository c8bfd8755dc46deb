// Replaces the parts of the sandbox's window that the checks must watch, or that a sandbox lacks.
import { describe } from '../../../meter/describe.js';

/** @typedef {{ level: 'error' | 'warn' | 'info' | 'log' | 'debug', text: string }} Message */

/** The checks wait for a hook's timers if they are no longer than this. */
const LONGEST_DELAY_MS = 300;
const FRAME_MS = 16;

/** Returns a function that waits for the short timers, animation frames and idle callbacks asked for so far. */
export function watchTimers() {
  const { setTimeout, setInterval, clearTimeout } = window;
  /** @type {Promise<unknown>[]} */
  const timers = [];

  /**
   * @param {(handler: TimerHandler, delay: number, ...rest: unknown[]) => number} start
   * @returns {typeof start}
   */
  const watched =
    (start) =>
    (handler, delay = 0, ...rest) => {
      const id = start(handler, delay, ...rest);
      if (delay <= LONGEST_DELAY_MS) timers.push(new Promise((resolve) => setTimeout(resolve, delay)));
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
    cancelAnimationFrame: clearTimeout,
    cancelIdleCallback: clearTimeout,
  });
  return () => Promise.all(timers.splice(0));
}

/** Returns a list that grows with each message that a developer would see in the console. */
export function watchConsole() {
  /** @type {Message[]} */
  const messages = [];
  addEventListener('unhandledrejection', ({ reason }) => messages.push({ level: 'error', text: describe(reason) }));
  for (const level of /** @type {const} */ (['error', 'warn', 'info', 'log', 'debug'])) {
    console[level] = (...parts) => messages.push({ level, text: parts.map(describe).join(' ') });
  }
  return messages;
}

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

/** In a sandbox, reading `localStorage` throws. The hook gets empty storage that lasts for one check. */
export function supplyStorage() {
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { value: createStorage() });
}
