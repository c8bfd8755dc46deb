'use client';
// Lets the registry wait for React's commits. React has no event for them, but it commits updates of the same priority
// together. So this sets a state of its own, a marker, and once the marker is committed the handler's updates are too.
/** @import { Renderer } from '../core/types.ts' */
import { startTransition, useEffect, useLayoutEffect, useMemo, useReducer, useState } from 'react';
import { flushSync } from 'react-dom';

const ACT_FLAG = 'IS_REACT_ACT_ENVIRONMENT';

/** In a test, `act` holds back React's work until its callback has ended. A call inside it must not wait for that work. */
export const isActEnvironment = () => Boolean(Reflect.get(globalThis, ACT_FLAG));

/** Returns a function that sets the marker, and resolves when that is committed and the commit's effects have run. */
function useMarker() {
  const [committed, setCommitted] = useState(0);
  const [marker] = useState(() => {
    /** @type {Map<number, () => void>} */
    const waiting = new Map();
    let last = 0;
    return {
      /** @returns {Promise<void>} */
      set: () =>
        new Promise((resolve) => {
          waiting.set(++last, resolve);
          setCommitted(last);
        }),
      release(upTo = last) {
        for (const [id, resolve] of waiting) if (id <= upTo && waiting.delete(id)) resolve();
      },
    };
  });
  useEffect(() => marker.release(committed), [marker, committed]);
  // A hidden or unmounted component commits nothing more.
  useLayoutEffect(() => () => marker.release(), [marker]);
  return marker.set;
}

/** @returns {Renderer} */
export function useRenderer() {
  const markUpdate = useMarker();
  const markTransition = useMarker();
  const [, forceRender] = useReducer((count) => count + 1, 0);

  return useMemo(() => {
    // React 19 commits every waiting update, transitions aside, along with a synchronous one. React 18 doesn't.
    const commitNow = () => flushSync(forceRender);

    function commitNowInTest() {
      // The test's author can't wrap this update in `act`, so React must not ask them to.
      Reflect.set(globalThis, ACT_FLAG, false);
      try {
        commitNow();
      } finally {
        Reflect.set(globalThis, ACT_FLAG, true);
      }
    }

    return {
      runAndCommit: flushSync,
      commitUpdates() {
        if (isActEnvironment()) return commitNowInTest();
        const committed = markUpdate();
        commitNow();
        return committed;
      },
      commitTransitions() {
        if (isActEnvironment()) return commitNowInTest();
        return new Promise((resolve) => startTransition(() => resolve(markTransition())));
      },
    };
  }, [markUpdate, markTransition]);
}
