// React has no event for a render that crashed, and an error boundary hides it from everything above. One thing can be
// seen, though: the tool's own component starts to render, and is unmounted where that render should have committed.
/** @import { Call } from './types.ts' */
import { messageOf, ToolError } from '../errors.js';
import { nextMoment } from '../waiting.js';

/** @param {Call} call A call whose handler is about to start. */
export function watchForCrash({ name, owner: { component }, host }) {
  const { renders } = component;
  const [startedAt, path] = [nextMoment(), globalThis.location?.pathname];
  /** @type {{ cause: unknown } | undefined} */
  let thrown;
  if (renders) renders.watchers++;

  /** Next.js redirects by throwing in a render too. It then mounts the component again, or shows another page. */
  const hasRecovered = () =>
    Number(host.owners.getOwner(name)?.component.since) > startedAt || globalThis.location?.pathname !== path;

  return {
    /** @param {unknown} cause What the write's commit threw. */
    note(cause) {
      thrown = { cause };
    },

    /** Stops watching, and returns the call's error if there was a crash. */
    stop() {
      if (renders) renders.watchers--;
      if (!thrown && (!renders?.hasCrashed || hasRecovered())) return;
      const detail = thrown ? ` The error was: ${messageOf(thrown.cause)}` : '';
      const message = `"${name}" ran, but the page crashed while it showed the change. Look at the page before you call it again.`;
      return new ToolError('failed', name, message + detail, thrown?.cause);
    },
  };
}
