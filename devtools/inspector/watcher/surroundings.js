// Tells the meter about an app's routes and timers, so that it finds churn which they would hide.
/** @import { Surroundings } from '../../meter/types.ts' */

/** A tool that is withdrawn for longer than this is taken to be withdrawn on purpose. */
const LONGEST_DELAY_MS = 1000;

/** Each function that calls back in a later task, and how to read the delay from its second argument. */
const timerFunctions = () =>
  /** @type {[owner: any, name: string, delayOf: (second: any) => unknown][]} */ ([
    [globalThis, 'setTimeout', (delay) => delay],
    [globalThis, 'requestAnimationFrame', () => 0],
    [globalThis, 'requestIdleCallback', () => 0],
    [globalThis.Scheduler?.prototype, 'postTask', (options) => options?.delay],
  ]);

/**
 * The timers are wrapped only from an abort to the end of its task, and they fire just as they would have.
 * @type {NonNullable<Surroundings['followTimers']>}
 */
function followTimers(onFire) {
  let isFollowing = true;
  const restorers = timerFunctions().map(([owner, name, delayOf]) => {
    const original = owner?.[name];
    if (!original) return undefined;
    const wrapper = new Proxy(original, {
      apply(target, self, args) {
        const [callback, ...rest] = args;
        const isFollowed =
          isFollowing && typeof callback === 'function' && !(Number(delayOf(rest[0])) > LONGEST_DELAY_MS);
        /** @param {unknown[]} values */
        function fire(...values) {
          onFire();
          return callback.apply(globalThis, values);
        }
        return Reflect.apply(target, self, isFollowed ? [fire, ...rest] : args);
      },
    });
    Reflect.set(owner, name, wrapper);
    return () => owner[name] === wrapper && Reflect.set(owner, name, original);
  });
  return () => {
    isFollowing = false;
    for (const restore of restorers) restore?.();
  };
}

/** `path` includes a hash router's. `replaceState` keeps the history `entry`, and `pushState` doesn't. */
const readAddress = () => ({
  url: location.href,
  path: location.pathname + (location.hash.match(/^#!?\/[^?]*/) ?? ''),
  entry: globalThis.navigation?.currentEntry?.key,
});

/** @param {ReturnType<typeof readAddress>} before */
function hasMovedFrom(before) {
  if (location.href === before.url) return false;
  const { path, entry } = readAddress();
  return entry === undefined || entry !== before.entry || path !== before.path;
}

/**
 * Two routes may offer the same tool, and that is no churn. But many apps also keep state in the URL. So a change of
 * route is one that unmounts a component, and that does more than rewrite the query.
 * @returns {Surroundings & Record<'onCommit' | 'onUnmount', () => void>}
 */
export function createSurroundings() {
  let unmounts = 0;
  /** @type {ReturnType<typeof readAddress> | undefined} */
  let addressAtCommit;

  return {
    followTimers,
    onCommit() {
      addressAtCommit = readAddress();
    },
    onUnmount: () => void unmounts++,

    noteRoute() {
      // Some routers change the URL in an effect, between the new route's commit and its registrations.
      const addresses = [readAddress(), addressAtCommit ?? []].flat();
      const unmountsBefore = unmounts;
      // Without React, the address is all that is known.
      return () => addresses.some(hasMovedFrom) && (!addressAtCommit || unmounts > unmountsBefore);
    },
  };
}
