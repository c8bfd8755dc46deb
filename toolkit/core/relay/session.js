/** @import { RelayOffer, RelaySession, RelaySessionOptions } from './types.ts' */
import { createConfirmationGate } from '../gate.js';
import { createRelayLink } from './link.js';

/**
 * Offers a source's tools to MCP clients through a relay. A call of a mutation waits in `gate` for a person.
 * Creating a session has no side effect: nothing happens until `start` is called.
 * @param {RelaySessionOptions} options
 * @returns {RelaySession}
 */
export function createRelaySession(options) {
  const link = createRelayLink(options);
  const ownGate = createConfirmationGate();
  /** @type {Partial<RelayOffer>} */
  let offer = options;
  /**
   * Undefined unless the session has been started.
   * @type {{ stopLink(): void, stopWatchingSource(): void } | undefined}
   */
  let started;

  // A registry's own gate is preferred to a new one, so that the browser's agent and the relay share one queue.
  const currentGate = () => offer.gate ?? offer.source?.gate ?? ownGate;

  /** Gives the tools to the link, and returns the function that stops watching them for changes. */
  function watchSource() {
    const { source, title, confirmationWindowSeconds } = offer;
    if (!source) throw new Error('A relay session needs tools. Pass a `source`, such as a registry or pageTools().');
    return link.serve({ source: currentGate().guard(source, { confirmationWindowSeconds }), title });
  }

  function stop() {
    started?.stopWatchingSource();
    started?.stopLink();
    started = undefined;
  }

  return {
    subscribe: link.subscribe,
    getState: link.getState,
    connect: link.connect,
    disconnect: link.disconnect,
    takeCalls: link.takeCalls,
    get gate() {
      return currentGate();
    },
    start() {
      started ??= { stopWatchingSource: watchSource(), stopLink: link.start() };
      return stop;
    },
    serve(next) {
      offer = next;
      if (!started) return;
      started.stopWatchingSource();
      started.stopWatchingSource = watchSource();
    },
  };
}
