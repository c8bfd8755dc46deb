// Makes the hook's timers fire only when the checks say so. No step then has to wait, and no timer races a call.

/** A step lasts this long by the hook's clock. A longer timer, such as a call's time limit, never fires. */
const STEP_MS = 500;
const FRAME_MS = 16;

const { now } = Date;
let skipped = 0;
let lastId = 0;
Date.now = () => now() + skipped;
/** @type {Map<number, { id: number, due: number, interval?: number, fire(): void }>} */
export const timers = new Map();

/** @type {(fire: () => void, delay?: number, interval?: number) => number} */
function start(fire, delay = 0, interval) {
  const id = ++lastId;
  if (delay <= STEP_MS) timers.set(id, { id, due: skipped + Number(delay), interval, fire });
  return id;
}
const clear = (/** @type {number} */ id) => void timers.delete(id);

/** @type {Record<string, (callback: any, ...rest: any[]) => unknown>} */
const replacements = {
  setTimeout: (callback, delay, ...rest) => start(() => callback(...rest), delay),
  setInterval: (callback, delay = 0, ...rest) => start(() => callback(...rest), delay, Number(delay)),
  // Timers stand in for these two, because a browser may never draw a frame that nobody sees, or never be idle.
  requestAnimationFrame: (callback) => start(() => callback(performance.now()), FRAME_MS),
  requestIdleCallback: (callback) => start(() => callback({ didTimeout: false, timeRemaining: () => FRAME_MS })),
  clearTimeout: clear,
  clearInterval: clear,
  cancelAnimationFrame: clear,
  cancelIdleCallback: clear,
};
Object.assign(window, replacements);

/** Returns a function that fires the next timer within this step, and says whether there was one. */
export function beginStep() {
  const end = skipped + STEP_MS;
  return function fireNext() {
    const [next] = [...timers.values()].sort((a, b) => a.due - b.due);
    if (!next || skipped >= end) return false;
    skipped = Math.max(next.due, skipped + FRAME_MS);
    if (next.interval === undefined) clear(next.id);
    else next.due = skipped + next.interval;
    next.fire();
    return true;
  };
}
