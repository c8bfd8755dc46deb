// Makes the hook's timers fire only when the checks say so. No step then has to wait, and no timer races a call.

/** How long a step usually lasts by the hook's clock. A longer timer, such as a call's time limit, doesn't fire in it. */
const STEP_MS = 500;
/** Each timer takes at least its share of the step, so that one which keeps setting itself comes to an end. */
const TIMERS_PER_STEP = 32;
const FRAME_MS = 16;

const { now } = Date;
let skipped = 0;
let lastId = 0;
Date.now = () => now() + skipped;
/** @type {Map<number, { id: number, delay: number, due: number, repeats?: boolean, fire(): void }>} */
export const timers = new Map();

/** @type {(fire: () => void, delay: unknown, repeats?: boolean) => number} */
function start(fire, given, repeats) {
  const [id, delay] = [++lastId, Number(given) || 0];
  timers.set(id, { id, delay, due: skipped + delay, repeats, fire });
  return id;
}
const clear = (/** @type {number} */ id) => void timers.delete(id);

/** @type {Record<string, (callback: any, ...rest: any[]) => unknown>} */
const replacements = {
  setTimeout: (callback, delay, ...rest) => start(() => callback(...rest), delay),
  setInterval: (callback, delay, ...rest) => start(() => callback(...rest), delay, true),
  // Timers stand in for these two, because a browser may never draw a frame that nobody sees, or never be idle.
  requestAnimationFrame: (callback) => start(() => callback(performance.now()), FRAME_MS),
  requestIdleCallback: (callback) => start(() => callback({ didTimeout: false, timeRemaining: () => FRAME_MS }), 0),
  clearTimeout: clear,
  clearInterval: clear,
  cancelAnimationFrame: clear,
  cancelIdleCallback: clear,
};
Object.assign(window, replacements);

/** Returns a function that fires the next timer within this step, and says whether there was one. */
export function beginStep(duration = STEP_MS) {
  const end = skipped + duration;
  return function fireNext() {
    const [next] = [...timers.values()].filter(({ delay }) => delay <= duration).sort((a, b) => a.due - b.due);
    if (!next || skipped >= end) return false;
    skipped = Math.max(next.due, skipped + Math.ceil(duration / TIMERS_PER_STEP));
    if (next.repeats) next.due = skipped + next.delay;
    else clear(next.id);
    next.fire();
    return true;
  };
}
