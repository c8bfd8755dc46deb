import { parseJson } from './json.js';

/**
 * One versioned value in `localStorage`, which is stored as `{ version, [field]: value }`. If storage is blocked or full,
 * or a later version wrote it, the value lives in memory. A damaged one is copied to another key before it is replaced.
 * @template Value
 * @param {object} format
 * @param {string} format.key
 * @param {number} format.version
 * @param {string} [format.field]
 * @param {Value} format.empty
 * @param {(value: any) => boolean} format.isValid
 * @param {boolean} [format.isSecret] A secret is forgotten once storage no longer has it. A person's work is kept.
 */
export function createStored({ key, version, field = 'value', empty, isValid, isSecret }) {
  let inMemory = empty;
  let canSave = true;

  /** @returns {Value} */
  function read() {
    if (!canSave) return inMemory;
    try {
      const text = localStorage.getItem(key);
      const stored = parseJson(text ?? '');
      if (stored?.version === version && isValid(stored[field])) inMemory = stored[field];
      else if (stored?.version > version) canSave = false;
      else {
        if (text !== null) localStorage.setItem(`${key}:damaged`, text);
        if (isSecret) inMemory = empty;
      }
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
      if (canSave) localStorage.setItem(key, JSON.stringify({ version, [field]: value }));
    } catch {
      canSave = false;
    }
    return canSave;
  }

  return { read, write };
}
