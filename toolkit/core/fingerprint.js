// Tells quickly whether a spec's contract is written as it was in the last render. This runs for every tool on every
// render, so it walks the value once against a flat list, and makes no copy.

/** @typedef {unknown[]} Fingerprint */

const END = Symbol();
const MISMATCH = -1;

/**
 * Plain objects and arrays are compared by their content. Anything else, and any Standard Schema, is compared by identity.
 * @param {any} value
 */
const isPlain = (value) => Array.isArray(value) || (value?.constructor === Object && !value['~standard']);

/**
 * Lists a value's keys and values, in the order in which they are written.
 * @param {any} value
 * @param {Fingerprint} [print]
 */
export function fingerprintOf(value, print = []) {
  if (!isPlain(value)) {
    print.push(value);
    return print;
  }
  print.push(value.constructor);
  if (Array.isArray(value)) for (const item of value) fingerprintOf(item, print);
  else {
    for (const key in value) {
      print.push(key);
      fingerprintOf(value[key], print);
    }
  }
  print.push(END);
  return print;
}

/**
 * Returns the index after the value's part of the fingerprint, or `MISMATCH`.
 * @param {any} value
 * @param {Fingerprint} print
 * @param {number} start
 * @returns {number}
 */
function skip(value, print, start) {
  if (print[start] === value) return start + 1;
  if (typeof value !== 'object' || !value || print[start] !== value.constructor) return MISMATCH;
  let index = start + 1;
  if (Array.isArray(value)) {
    for (let item = 0; item < value.length && index !== MISMATCH; item++) index = skip(value[item], print, index);
  } else {
    for (const key in value) {
      index = print[index] === key ? skip(value[key], print, index + 1) : MISMATCH;
      if (index === MISMATCH) break;
    }
  }
  return index !== MISMATCH && print[index] === END ? index + 1 : MISMATCH;
}

/**
 * @param {unknown} value
 * @param {Fingerprint} print
 */
export const hasFingerprint = (value, print) => skip(value, print, 0) !== MISMATCH;
