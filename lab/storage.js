/**
 * One versioned value in `localStorage`. Storage that is blocked, full or damaged never stops the lab:
 * the value then lives in memory. A damaged value is copied to another key before it is replaced.
 * @template Value
 * @param {{ key: string, version: number, empty: Value, isValid(value: any): boolean }} format
 */
export function createStored({ key, version, empty, isValid }) {
  let inMemory = empty;
  let canSave = true;

  /**
   * @param {string} text
   * @returns {{ version?: any, value?: any }}
   */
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
      if (stored.version === version && isValid(stored.value)) inMemory = stored.value;
      // A newer version of the lab wrote this value, so it must not be overwritten.
      else if (stored.version > version) canSave = false;
      else localStorage.setItem(`${key}:damaged`, text);
    } catch {
      canSave = false;
    }
    return inMemory;
  }

  /**
   * Saves the value. Returns false if it could be kept only in memory.
   * @param {Value} value
   */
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
