'use client';
// Lets the registry wait for React's commits. React has no event for them, but it commits updates of the same priority
// together. So this sets a state of its own, a marker, and once the marker is committed the handler's updates are too.
/** @import { Renderer } from '../core/types.ts' */
import * as React from 'react';
import { startTransition, useEffect, useLayoutEffect, useMemo, useReducer, useState } from 'react';
import { flushSync } from 'react-dom';

/** How many lanes React has for transitions. It gives them out in turn, one for each event or microtask. */
const TRANSITION_LANES = 10;

// This is saved at import, so that a call doesn't wait for the fake timers that a test installs later.
const { setTimeout: startTimer } = globalThis;

/** In a test, `act` holds back React's work until its callback has ended. A call inside it must not wait for that work. */
export const isActEnvironment = () => Boolean(Reflect.get(globalThis, 'IS_REACT_ACT_ENVIRONMENT'));

/**
 * Calls the function, and commits its updates at once. In a test it does so within `act`, or React would warn.
 * @param {() => unknown} run
 */
function runAndCommit(run) {
  if (!isActEnvironment()) return flushSync(run);
  let result;
  const act = Reflect.get(React, 'act') ?? Reflect.get(React, 'unstable_act');
  act(() => {
    result = flushSync(run);
  });
  return result;
}

/** Returns a function that sets the marker, and resolves when that is committed and the commit's effects have run. */
function useMarker() {
  const [committed, setCommitted] = useState(0);
  const [marker] = useState(() => {
    /** @type {Map<number, () => void>} */
    const waiting = new Map();
    let last = 0;
    const created = {
      isHidden: false,
      /** @returns {Promise<void>} */
      set: () =>
        new Promise((resolve) => {
          if (created.isHidden) return resolve();
          waiting.set(++last, resolve);
          setCommitted(last);
        }),
      release(upTo = last) {
        for (const [id, resolve] of waiting) if (id <= upTo && waiting.delete(id)) resolve();
      },
    };
    return created;
  });
  useEffect(() => marker.release(committed), [marker, committed]);
  // A hidden or unmounted component commits nothing more.
  useLayoutEffect(() => {
    marker.isHidden = false;
    return () => {
      marker.isHidden = true;
      marker.release();
    };
  }, [marker]);
  return marker.set;
}

/** @returns {Renderer} */
export function useRenderer() {
  const markUpdate = useMarker();
  const markTransition = useMarker();
  const [, forceRender] = useReducer((count) => count + 1, 0);

  return useMemo(() => {
    // React 19 commits every waiting update, transitions aside, along with a synchronous one. React 18 doesn't.
    const commitNow = () => runAndCommit(forceRender);
    const whenCommitted = () => isActEnvironment() || markUpdate();

    return {
      runAndCommit,
      whenCommitted,
      isPaused: isActEnvironment,
      nextTimer: () => new Promise((resolve) => startTimer(resolve)),
      commitUpdates() {
        const committed = whenCommitted();
        commitNow();
        return committed;
      },
      // React 19.3 commits each lane by itself, and a handler's transition can be in any of them. Updates of one state
      // are always committed together, so a marker that is set in every lane waits for them all.
      async commitTransitions() {
        if (isActEnvironment()) return commitNow();
        // React 18 can put off an ordinary update that suspends, and commit a transition before it.
        const updated = React.version < '19' && markUpdate();
        let committed;
        for (let lane = 0; lane < TRANSITION_LANES; lane++) {
          startTransition(() => {
            committed = markTransition();
          });
          await Promise.resolve();
        }
        await updated;
        return committed;
      },
    };
  }, [markUpdate, markTransition]);
}
