// React has no event for a render that crashed, and an error boundary hides it from everything above. One thing can be
// seen, though: the tool's own component starts to render, and is unmounted where that render should have committed.
/** @import { Call } from './types.ts' */
import { nextMoment } from '../waiting.js';

/**
 * Call it just before the handler. It returns the function that stops watching, and says whether there was a crash.
 * @param {Call} call
 */
export function watchForCrash({ name, owner, shared }) {
  const { renders } = owner.component;
  if (!renders) return () => false;
  const [startedAt, path] = [nextMoment(), globalThis.location?.pathname];
  renders.watchers++;
  return () => {
    renders.watchers--;
    // Next.js redirects by throwing in a render too. It then mounts the component again, or shows another page.
    const isMountedAgain = Number(shared.owners.getOwner(name)?.component.since) > startedAt;
    return Boolean(renders.hasCrashed) && !isMountedAgain && globalThis.location?.pathname === path;
  };
}
