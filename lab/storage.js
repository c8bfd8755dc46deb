/** The relay session keeps its pairings here, in a format of its own. */
export const PAIRING_KEY = 'webmcp-lab:relay';

/**
 * One versioned value in `localStorage`. Storage that is blocked, full or damaged never stops the lab:
 * the value then lives in memory. What can't be read is never lost either.
 * @template Value
 * @param {{ key: string, version: number, empty: Value, isValid(value: unknown): boolean }} format
 */
export function createStored({ key, version, empty, isValid }) {
  let inMemory = empty;
  let canSave = true;

  /** @param {string} text @returns {{ version?: any, value?: unknown }} */
  function parse(text) {
    try {
      return JSON.parse(text) ?? {};
    } catch {
      return {};
    }
  }

  /** @returns {Value} */
  function read() {
    try {
      const text = canSave ? localStorage.getItem(key) : null;
      if (text === null) return inMemory;
      const stored = parse(text);
      if (stored.version === version && isValid(stored.value)) inMemory = /** @type {Value} */ (stored.value);
      // A newer lab wrote it, and will want it back.
      else if (stored.version > version) canSave = false;
      else localStorage.setItem(`${key}:damaged`, text);
    } catch {
      canSave = false;
    }
    return inMemory;
  }

  /** Says whether the value will outlast the page. @param {Value} value */
  function write(value) {
    read();
    inMemory = value;
    try {
      if (canSave) localStorage.setItem(key, JSON.stringify({ version, value }));
    } catch {
      canSave = false;
    }
    return canSave;
  }

  return { read, write };
}
