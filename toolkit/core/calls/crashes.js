// React has no event for a render that crashed, and an error boundary hides it from everything above. One thing can be
// seen, though: the tool's own component starts to render, and is unmounted where that render should have committed.
/** @import { RenderWatcher } from '../types.ts' */
/** @import { Call } from './types.ts' */
import { nextMoment } from '../waiting.js';

/** @returns {RenderWatcher} */
function createWatcher() {
  /** The renders that have started since the last commit. */
  let attempts = 0;
  /** True until React yields. A render that was interrupted or has suspended says nothing about a later unmount. */
  let isRendering = false;
  return {
    calls: 0,
    hasCrashed: false,
    onStart() {
      attempts++;
      isRendering = true;
      queueMicrotask(() => (isRendering = false));
    },
    onCommit() {
      attempts = 0;
      this.hasCrashed = false;
    },
    onHide() {
      attempts = 0;
    },
    onUnmount() {
      // React tries a render that has thrown once more. One that it drops because nothing changed, it tries only once.
      this.hasCrashed = isRendering && attempts > 1;
      this.unmountedAt = globalThis.location?.pathname;
    },
  };
}

/**
 * Call it just before the handler. It returns the function that stops watching, and says whether there was a crash.
 * @param {Call} call
 */
export function watchForCrash({ name, owner, shared }) {
  const { renders } = owner.component;
  if (!renders) return () => false;
  const startedAt = nextMoment();
  renders.watcher ??= createWatcher();
  const { watcher } = renders;
  watcher.calls++;
  return () => {
    if (--watcher.calls === 0) renders.watcher = undefined;
    // Next.js redirects by throwing in a render too. It then mounts the component again, or shows another page.
    const isMountedAgain = Number(shared.owners.getOwner(name)?.component.since) > startedAt;
    return watcher.hasCrashed && !isMountedAgain && globalThis.location?.pathname === watcher.unmountedAt;
  };
}
