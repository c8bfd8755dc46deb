// Pairs each function or object of an earlier render with its counterpart: the one that the same code made in the
// latest.
//
// A hook that still uses an earlier render's argument gives the first pair: that argument and the latest one. The other
// pairs are found by walking both side by side, through the variables that functions read and the entries of objects.
/** @import { Closures } from './closures.js' */
/** @import { Closure, Lag } from './page-types.ts' */
/** @import { Summary } from './types.ts' */
import { isOuter } from './closures.js';
import { functionsIn, isReference, peek, sourceOf, unwrap, VALUES_LIMIT } from './values.js';

/**
 * @typedef {object} Counterparts
 * @property {Lag[]} lags
 * @property {Map<unknown, { latest: unknown, lag: Lag }>} functions
 * @property {Set<unknown>} replaced The functions in whose place the latest render has other code.
 * @property {Map<Lag, Map<unknown, unknown>>} objects Kept per hook, since another hook may still use the old object.
 * @property {Map<unknown, Lag>} makers The hook that returned each value, or a container of that function.
 * @property {Map<unknown, { closure: Closure, entry: Summary['stored'][number] }[]>} writers What effects put in each ref.
 */

/**
 * A list may have gained, lost or moved an entry, so entries are matched by their id or name if they have one.
 * @param {unknown} entry
 */
const labelOf = (entry) => (typeof entry === 'object' ? (peek(entry, 'id') ?? peek(entry, 'name')) : undefined);

/**
 * @param {Lag[]} lags
 * @param {Closures} closures
 * @param {Counterparts} [known] What was found for other hooks.
 * @returns {Counterparts}
 */
export function findCounterparts(lags, { open, resolve, entriesOf }, known) {
  const functions = new Map(known?.functions);
  const replaced = new Set(known?.replaced);
  const objects = new Map(known?.objects);
  const makers = new Map(known?.makers);
  const writers = new Map(known?.writers);

  /**
   * @param {object} old
   * @param {object} latest
   * @returns {unknown[][]}
   */
  function pairsWithin(old, latest) {
    if (typeof old === 'function') {
      const [before, after] = [open(old), open(latest)];
      if (!before?.summary || !after) return [];
      return before.summary.reads.filter(isOuter).flatMap((read) => {
        const later = resolve(after, read)?.trail ?? [];
        // The objects on the way are counterparts too, but only the end of the path is searched further.
        return (resolve(before, read)?.trail ?? []).map((value, index, { length }) => [
          value,
          later[index],
          index < length - 1,
        ]);
      });
    }
    const [before, after] = [entriesOf(old), entriesOf(latest)];
    if (!before || !after) return [];
    const labelled = Array.isArray(unwrap(old)) && new Map([...after.values()].map((entry) => [labelOf(entry), entry]));
    return [...before].map(([key, value]) => {
      const label = labelled ? labelOf(value) : undefined;
      return [value, labelled && label !== undefined ? labelled.get(label) : after.get(key)];
    });
  }

  /** @param {Lag} lag */
  function pair(lag) {
    const counterparts = new Map();
    objects.set(lag, counterparts);
    const entered = new Set();
    /** @type {unknown[][]} */
    const queue = [[lag.old, lag.latest]];
    for (const [old, latest, isOnTheWay] of queue) {
      if (queue.length > VALUES_LIMIT) return;
      if (old === latest || !isReference(old) || !isReference(latest) || entered.has(old)) continue;
      if (typeof old === 'function') {
        if (isOnTheWay || functions.has(old) || typeof latest !== 'function') continue;
        if (sourceOf(old) !== sourceOf(latest)) {
          replaced.add(old);
          continue;
        }
        for (const fn of [old, unwrap(old)]) functions.set(fn, { latest, lag });
      } else counterparts.set(old, latest);
      if (isOnTheWay) continue;
      entered.add(old);
      for (const inner of pairsWithin(old, latest)) queue.push(inner);
    }
  }

  /** @param {Lag} lag */
  function noteWhatItMade(lag) {
    const { kind, result } = lag.call;
    if (kind === 'effect') {
      const closure = open(lag.old);
      for (const entry of closure?.summary?.stored ?? []) {
        const ref = closure && typeof entry.into !== 'number' && resolve(closure, entry.into)?.trail.at(-2);
        if (ref) writers.set(ref, [...(writers.get(ref) ?? []), { closure, entry }]);
      }
      return;
    }
    if (isReference(result)) makers.set(result, lag);
    if (typeof lag.old !== 'function') return;
    for (const fn of functionsIn(result, (value) => entriesOf(value)?.values()))
      if (!makers.has(fn)) makers.set(fn, lag);
  }

  // What `useRef` and `useState` are given after the first render is thrown away, so other hooks' pairs take
  // precedence.
  const isInitial = (/** @type {Lag} */ lag) => Number(lag.call.kind === 'initial');
  for (const lag of lags.toSorted((a, b) => isInitial(a) - isInitial(b))) {
    pair(lag);
    noteWhatItMade(lag);
  }
  return { lags: [...lags, ...(known?.lags ?? [])], functions, replaced, objects, makers, writers };
}
