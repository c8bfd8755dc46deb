import { setImmediate, setTimeout } from 'node:timers/promises';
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
  let isChecking = false;

  const isBehind = () => [...readers].reduce((sum, reader) => sum + reader.unreadBytes(), 0) > limits.unreadBytes;

  function hangUpOnStalled() {
    for (const reader of [...readers].sort((a, b) => b.unreadBytes() - a.unreadBytes())) {
      if (!isBehind()) return;
      readers.delete(reader);
      reader.hangUp();
    }
  }

  return {
    /** Returns the function to call when the connection has closed. */
    add(reader: Reader) {
      readers.add(reader);
      return () => void readers.delete(reader);
    },
    /** Call this when something is about to be written to a client. */
    async check() {
      if (isChecking) return;
      isChecking = true;
      await setImmediate();
      const since = Date.now();
      while (isBehind()) {
        setTabsPaused(true);
        await setTimeout(POLL_MS);
        if (Date.now() - since > limits.stallMs) hangUpOnStalled();
      }
      setTabsPaused(false);
      isChecking = false;
    },
  };
}
