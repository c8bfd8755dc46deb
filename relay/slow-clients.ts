import type { Limits } from './limits.ts';

const POLL_MS = 10;

/** A connection on which the relay writes to a client. */
export interface Reader {
  unreadBytes(): number;
  hangUp(): void;
}

/**
 * Limits how much unread data the relay buffers for the clients of one pairing. Over the limit, the relay stops reading
 * from the tabs, so a slow client loses nothing. If that lasts too long, the client furthest behind is dropped.
 */
export function watchSlowClients(limits: Limits, setTabsPaused: (isPaused: boolean) => void) {
  const readers = new Set<Reader>();
  let behindSince: number | undefined;
  let isScheduled = false;

  const isBehind = () => [...readers].reduce((sum, reader) => sum + reader.unreadBytes(), 0) > limits.unreadBytes;

  function hangUpOnStalled() {
    for (const reader of [...readers].sort((a, b) => b.unreadBytes() - a.unreadBytes())) {
      if (!isBehind()) return;
      readers.delete(reader);
      reader.hangUp();
    }
  }

  function review() {
    if (behindSince !== undefined && Date.now() - behindSince > limits.stallMs) hangUpOnStalled();
    const wasBehind = behindSince !== undefined;
    behindSince = isBehind() ? (behindSince ?? Date.now()) : undefined;
    isScheduled = behindSince !== undefined;
    if (isScheduled || wasBehind) setTabsPaused(isScheduled);
    if (isScheduled) setTimeout(review, POLL_MS);
  }

  return {
    /** Returns the function to call when the connection has closed. */
    add(reader: Reader) {
      readers.add(reader);
      return () => void readers.delete(reader);
    },
    /** Call this when something is about to be written to a client. */
    check() {
      if (!isScheduled) setImmediate(review);
      isScheduled = true;
    },
  };
}
