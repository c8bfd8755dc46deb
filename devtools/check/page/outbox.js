/** @import { Note } from './messages.ts' */

/** A message costs far more than a note, so only this many may await Node's answer. Later notes wait and share one. */
const MESSAGES_IN_FLIGHT = 6;
const NOTES_PER_MESSAGE = 2000;

/**
 * Carries notes to Node, in order. It uses no timer, because a test may have stopped the page's clock.
 * @param {(json: string, isUrgent: boolean) => Promise<unknown>} deliver Node answers an urgent message at once.
 */
export function createOutbox(deliver) {
  /** @type {[source: number, note: Note][]} */
  let waiting = [];
  let inFlight = 0;
  // Saved now, because an app may replace the global.
  const resolved = Promise.resolve();

  /** @param {boolean} isUrgent */
  async function post(isUrgent) {
    const notes = waiting;
    waiting = [];
    inFlight++;
    let delivery;
    let start = 0;
    do {
      const json = JSON.stringify(notes.slice(start, start + NOTES_PER_MESSAGE));
      // This fails if the page is closing. Then there is nobody left to tell.
      delivery = deliver(json, isUrgent).catch(() => {});
      start += NOTES_PER_MESSAGE;
    } while (start < notes.length);
    await delivery;
    inFlight--;
    postIfAllowed();
  }

  function postIfAllowed() {
    if (waiting.length > 0 && inFlight < MESSAGES_IN_FLIGHT) post(false);
  }

  return {
    /**
     * @param {number} source
     * @param {Note} note
     */
    send(source, note) {
      if (waiting.push([source, note]) === 1) resolved.then(postIfAllowed);
    },
    /** Resolves once Node has every note so far. */
    flush: () => post(true),
  };
}
