// Pairs each function or object of an earlier render with its counterpart: the one that the same code made in the
// latest.
//
// A hook that still uses an earlier render's argument gives the first pair: that argument and the latest one. The other
// pairs are found by walking both side by side, through the variables that functions read and the entries of objects.
/** @import { Closure, Lag } from './page-types.ts' */
/** @import { Summary } from './types.ts' */
import { entriesOf, functionsIn, open, resolve } from './closures.js';
import { isReference, peek, remember, sourceOf, unwrap, VALUES_LIMIT } from './values.js';

/**
 * @typedef {object} Counterparts
 * @property {Lag[]} lags
 * @property {Map<unknown, { latest: unknown, lag: Lag }>} functions
 * @property {Set<unknown>} replaced The functions in whose place the latest render has other code.
 * @property {Map<Lag, Map<unknown, unknown>>} objects Kept per hook, since another hook may still use the old object.
 * @property {Map<unknown, Lag>} makers The hook that returned each value, or a container of that function.
 * @property {Map<unknown, (Summary['stored'][number] & { closure: Closure })[]>} writers What effects put in each ref.
 */

/**
 * A list may have gained, lost or moved an entry, so entries are matched by their id or name if they have one.
 * @param {unknown} entry
 */
const labelOf = (entry) => (typeof entry === 'object' ? (peek(entry, 'id') ?? peek(entry, 'name')) : undefined);

/**
 * The objects on the way along a path are counterparts too, but only its end is searched further.
 * @param {object} old
 * @param {object} latest
 * @returns {unknown[][]} Lists of an old value, its counterpart, and whether they are only on the way.
 */
function pairsWithin(old, latest) {
  if (typeof old === 'function') {
    const [before, after] = [open(old), open(latest)];
    return (before?.reads ?? []).flatMap((read) => {
      const [earlier = [], later = []] = [resolve(before, read)?.trail, resolve(after, read)?.trail];
      return earlier.map((value, index) => [value, later[index], index < earlier.length - 1]);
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

/**
 * @param {Lag} lag
 * @param {Counterparts} counterparts
 */
function pair(lag, { functions, replaced, objects }) {
  const objectsOfLag = remember(objects, lag, () => new Map());
  const entered = new Set();
  const queue = [[lag.old, lag.latest]];
  for (const [old, latest, isOnTheWay] of queue) {
    if (queue.length > VALUES_LIMIT) return;
    if (old === latest || !isReference(old) || !isReference(latest) || entered.has(old)) continue;
    if (typeof old !== 'function') objectsOfLag.set(old, latest);
    else if (isOnTheWay || functions.has(old) || typeof latest !== 'function') continue;
    else if (sourceOf(old) !== sourceOf(latest)) replaced.add(old);
    else for (const fn of [old, unwrap(old)]) functions.set(fn, { latest, lag });
    if (isOnTheWay || sourceOf(old) !== sourceOf(latest)) continue;
    entered.add(old);
    for (const inner of pairsWithin(old, latest)) queue.push(inner);
  }
}

/**
 * @param {Lag} lag
 * @param {Counterparts} counterparts
 */
function noteWhatItMade(lag, { makers, writers }) {
  const { kind, result } = lag.call;
  const effect = kind === 'effect' ? open(lag.old) : undefined;
  for (const entry of effect?.stored ?? []) {
    const ref = typeof entry.into !== 'number' && resolve(effect, entry.into)?.trail.at(-2);
    if (effect && ref) remember(writers, ref, () => []).push({ ...entry, closure: effect });
  }
  if (isReference(result)) makers.set(result, lag);
  if (typeof lag.old === 'function') for (const fn of functionsIn(result)) remember(makers, fn, () => lag);
}

/** @param {Lag[]} lags */
export function findCounterparts(lags) {
  /** @type {Counterparts} */
  const found = {
    lags,
    functions: new Map(),
    replaced: new Set(),
    objects: new Map(),
    makers: new Map(),
    writers: new Map(),
  };
  // What `useRef` and `useState` are given after the first render is thrown away, so other hooks' pairs come first.
  const isInitial = (/** @type {Lag} */ lag) => Number(lag.call.kind === 'initial');
  for (const lag of lags.toSorted((a, b) => isInitial(a) - isInitial(b))) {
    pair(lag, found);
    noteWhatItMade(lag, found);
  }
  return found;
}
