// Finds where a function's variables come from, if it has no counterpart because an effect or a memo made it.
/** @import { Closures } from './closures.js' */
/** @import { Closure } from './page-types.ts' */
/** @import { Read } from './types.ts' */
import { isOuter, keysWithin, offsetIn } from './closures.js';

/**
 * @typedef {object} Origin A read by the maker, or by one of its helpers, from which a variable got its value.
 * @property {Closure} closure
 * @property {Read} read
 * @property {boolean} isExact The variable is that very value, and wasn't computed from it.
 */

/** How many calls may lie between an effect and the helper in which the handler is written. */
const HELPERS_DEEP = 3;

/**
 * Returns the calls that lead from `maker` to the function in whose source `made` is written, `maker` first.
 * @param {Closure} maker
 * @param {Closure} made
 * @param {Closures} closures
 * @returns {Closure[] | undefined}
 */
export function findHelpers(maker, made, { open, resolve }) {
  const chains = new Map([[maker, [maker]]]);
  for (const [closure, chain] of chains) {
    if (offsetIn(closure, made) !== undefined) return chain;
    if (chain.length > HELPERS_DEEP) continue;
    for (const read of closure.summary?.reads ?? []) {
      const callee = read.isCalled || read.passedTo ? open(resolve(closure, read)?.value) : undefined;
      if (callee && !chains.has(callee) && (callee.author !== 'library' || made.author === 'library')) {
        chains.set(callee, [...chain, callee]);
      }
    }
  }
  return undefined;
}

/**
 * Traces a read back through constants and arguments, to the outer variables that it depends on.
 * @param {Closure[]} chain The result of `findHelpers`.
 * @param {Closure} made The function that is written in the last of them.
 * @param {Read} read One of its reads.
 * @param {Closures} closures
 * @returns {Origin[]}
 */
export function findOrigins(chain, made, read, { resolve }) {
  const writer = chain.at(-1);
  if (!writer?.summary) return [];
  const at = offsetIn(writer, made) ?? 0;
  // Inner scopes come later in the list, so the last that fits is the nearest.
  const local = writer.summary.locals.findLastIndex(
    ({ name, start, end }) =>
      name === read.name && start <= at && end >= at + made.source.length && end - start > made.source.length,
  );
  if (local === -1) return [{ closure: writer, read, isExact: true }];

  /**
   * @param {Read} use
   * @param {Read} source
   * @param {{ under: string[], isExact: boolean }} flow
   * @param {number} level The index in `chain` of the function that makes the read `source`.
   * @param {boolean} isExact
   * @returns {Origin[]}
   */
  function trace(use, source, flow, level, isExact) {
    const [closure, caller] = [chain[level], chain[level - 1]];
    const keys = flow.isExact ? keysWithin(flow.under, use.keys) : [];
    if (!closure || !keys) return [];
    const joined = flow.isExact
      ? { ...source, ...use, name: source.name, keys: [...source.keys, ...keys], offset: source.offset }
      : source;
    const staysExact = isExact && flow.isExact && use.keys.length >= flow.under.length;
    if (isOuter(source)) return [{ closure, read: joined, isExact: staysExact }];
    return (caller?.summary?.reads ?? []).flatMap((argument) => {
      const { passedTo } = argument;
      const isPassed =
        caller &&
        `#${passedTo?.index}` === source.name &&
        passedTo &&
        resolve(caller, passedTo.callee)?.value === closure.fn;
      return isPassed ? trace(joined, argument, passedTo, level - 1, staysExact) : [];
    });
  }

  const stored = writer.summary.stored.filter(({ into }) => into === local);
  return stored.flatMap((entry) => trace(read, entry.read, entry, chain.length - 1, true));
}
