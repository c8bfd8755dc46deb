// Tells quickly whether a spec's contract is written as it was in the last render. This runs for every tool on every
// render, so it walks the value once against a flat list, and makes no copy.

/** @typedef {unknown[]} Fingerprint */

const OBJECT = Symbol();
const ARRAY = Symbol();
const END = Symbol();
const MISMATCH = -1;

/**
 * Lists a value's keys and values, in the order in which they are written. Plain objects and arrays are compared by
 * their content. Anything else, and any Standard Schema, is compared by identity.
 * @param {any} value
 * @param {Fingerprint} [print]
 */
export function fingerprintOf(value, print = []) {
  if (Array.isArray(value)) {
    print.push(ARRAY);
    for (const item of value) fingerprintOf(item, print);
    print.push(END);
  } else if (value?.constructor === Object && !value['~standard']) {
    print.push(OBJECT);
    for (const key in value) {
      print.push(key);
      fingerprintOf(value[key], print);
    }
    print.push(END);
  } else {
    print.push(value);
  }
  return print;
}

/**
 * Returns the index after an object's or an array's part of the fingerprint, or `MISMATCH`.
 * @param {any} value
 * @param {Fingerprint} print
 * @param {number} start
 * @returns {number}
 */
function skip(value, print, start) {
  let index = start + 1;
  if (Array.isArray(value)) {
    if (print[start] !== ARRAY) return MISMATCH;
    for (let position = 0; position < value.length && index !== MISMATCH; position++) {
      const item = value[position];
      index = print[index] === item ? index + 1 : skip(item, print, index);
    }
  } else {
    if (print[start] !== OBJECT || value?.constructor !== Object) return MISMATCH;
    for (const key in value) {
      if (print[index++] !== key) return MISMATCH;
      const item = value[key];
      index = print[index] === item ? index + 1 : skip(item, print, index);
    }
  }
  return print[index] === END ? index + 1 : MISMATCH;
}

/**
 * @param {unknown[]} values
 * @param {Fingerprint} print
 */
export const hasFingerprint = (values, print) => skip(values, print, 0) !== MISMATCH;
