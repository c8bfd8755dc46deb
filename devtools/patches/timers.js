// Links a timer's callback to the code that set the timer. The timer still fires exactly when it would have.
import { intercept } from './built-ins.js';

/**
 * Called when a timer is set. To follow that timer, it returns a function that runs the callback when it is due.
 * @typedef {(delayMs: number) => ((runCallback: () => unknown) => unknown) | undefined} TimerListener
 */

/**
 * @param {typeof globalThis} realm
 * @param {TimerListener} onSet
 * @param {{ intervals?: boolean }} [options] Whether `setInterval` is followed too.
 * @returns {() => void} Restores the timer functions. The timers that are set already are still followed.
 */
export function followTimers(realm, onSet, { intervals = false } = {}) {
  /**
   * @param {unknown} owner
   * @param {string} name
   * @param {(secondArgument: any) => unknown} [delayOf]
   */
  const follow = (owner, name, delayOf) =>
    intercept(owner, name, (setTimer, args) => {
      const [callback, ...rest] = args;
      const onDue = typeof callback === 'function' && onSet(Number(delayOf?.(rest[0])) || 0);
      if (!onDue) return setTimer(args);
      return setTimer([(/** @type {unknown[]} */ ...values) => onDue(() => callback.apply(realm, values)), ...rest]);
    });

  const restorers = [
    follow(realm, 'setTimeout', (delay) => delay),
    follow(realm, 'requestAnimationFrame'),
    follow(realm, 'requestIdleCallback'),
    follow(realm.Scheduler?.prototype, 'postTask', (options) => options?.delay),
  ];
  if (intervals) restorers.push(follow(realm, 'setInterval', (delay) => delay));
  return () => {
    for (const restore of restorers) restore();
  };
}
