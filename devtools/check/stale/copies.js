// Finds where an old copy may be kept outside React: in the variables, objects and stores that a hook writes to, by
// itself or through its calls, if the latest render didn't run that hook.
/** @import { Counterparts } from './counterparts.js' */
/** @import { Closure, Lag, Reading } from './page-types.ts' */
/** @import { Path, Read } from './types.ts' */
import { entriesOf, globalOf, isOuter, narrow, offsetIn, open, resolve, valuesIn } from './closures.js';
import { isReference, remember, sourceOf } from './values.js';

/** @typedef {ReturnType<typeof findCopies>} Copies */

/** How many calls deep a hook is followed. An action may pass through several of a store's middlewares. */
const CALLS_FOLLOWED = 8;

/** @param {Closure} closure */
const placeOf = ({ location }) => JSON.stringify(location ?? null);

/**
 * Whether a hook works only from its dependencies, and so runs again whenever what it writes would change.
 * @param {Lag} lag
 * @param {Counterparts} counterparts
 */
function followsItsDependencies({ old, latest, call }, { functions }) {
  const closure = open(old);
  const reads = closure?.reads.filter((read) => !read.isTested && resolve(closure, read)) ?? [];
  /** @param {Path} path */
  const valueAt = (path, fn = old) => resolve(open(fn), path)?.value;
  // A function that is given a value works from that, unless a render made it and it has captured others.
  const receivers = reads.flatMap(({ passedTo }) => (passedTo ? [valueAt(passedTo.callee)] : []));
  const sources = reads.filter(
    (read) => !read.isCalled || !receivers.includes(valueAt(read)) || functions.has(valueAt(read)),
  );
  /** @param {Read} read A function or a ref among the dependencies stays the same while what it gives changes. */
  function isDependency(read) {
    const { trail = [], keys = [] } = resolve(closure, read) ?? {};
    return (
      !(read.isCalled && open(valueAt(read))) &&
      trail.slice(keys.lastIndexOf('current') + 1).some((value) => valuesIn(call.deps).includes(value)) &&
      Object.is(valueAt(read), valueAt(read, latest))
    );
  }
  return sources.length > 0 && sources.every(isDependency);
}

/**
 * The values of its render that a hook reads, and that aren't among its dependencies.
 * @param {Lag} lag
 */
function capturedBy({ old, call }) {
  const closure = open(old);
  return (closure?.reads ?? []).flatMap((read) => {
    const found = resolve(closure, read);
    if (!found || found.isInModule || read.isTested || valuesIn(call.deps).includes(found.trail[0])) return [];
    return [read.keys.at(-1) === 'length' ? (entriesOf(found.value)?.size ?? found.value) : found.value];
  });
}

/**
 * @param {Counterparts} counterparts
 * @param {unknown[]} handlers An effect only registers these, so what they write isn't the effect's doing.
 */
export function findCopies(counterparts, handlers) {
  /** @type {Map<unknown, Set<string>>} The names of the variables, by their home. */
  const variables = new Map();
  const objects = new Set();
  const storages = new Set();
  /** @type {Map<string, { start: number, end: number }[]>} Many components share one hook's source, so it is searched once. */
  const handlersWithin = new Map();
  // `useCallback` and `useRef` keep a function without calling it.
  const hooks = counterparts.lags.filter(({ old, call }) => old !== call.result && !call.held);
  const suspects = hooks.filter(
    (lag) => open(lag.old)?.author !== 'library' && !followsItsDependencies(lag, counterparts),
  );
  const depths = new Map(suspects.map(({ old }) => [old, 0]));
  // A write can't always be followed, as in `getService().save(total)`, but a plain copy still equals its original.
  const originals = new Set(suspects.flatMap(capturedBy));

  /**
   * @param {Closure} closure
   * @param {Read} write
   */
  function addWrite(closure, write) {
    const { name, keys } = write;
    const owner = resolve(closure, { name, keys: keys.slice(0, -1) });
    // A library's module holds its own bookkeeping, such as React's queue of updates.
    if (owner?.isInModule && closure.author === 'library') return;
    if (!owner && globalOf(write).endsWith('Storage')) storages.add(globalOf(write));
    else if (keys.length > 0) for (const each of owner?.trail.filter(isReference) ?? []) objects.add(each);
    else if (owner) remember(variables, closure.variables.get(name)?.home, () => new Set()).add(name);
  }

  /**
   * Notes what a function writes, and returns the functions that it may call.
   * @param {Closure} closure
   */
  function visit(closure) {
    const stretches = remember(handlersWithin, placeOf(closure), () =>
      handlers.flatMap((each) => {
        const handler = closure.source.includes(sourceOf(each)) && open(each);
        const start = handler ? offsetIn(closure, handler) : undefined;
        return start === undefined ? [] : { start, end: start + sourceOf(each).length };
      }),
    );
    /** @param {{ offset: number }} use */
    const isOwn = ({ offset }) => stretches.every(({ start, end }) => offset < start || offset >= end);
    const uses = [...closure.reads, ...closure.writes].filter((use) => isOuter(use) && isOwn(use));
    const called = closure.calls.filter(isOwn).map(({ name }) => name);
    const narrowed = uses.flatMap((use) => narrow(closure, use, 'writes'));
    for (const use of narrowed) if (use.isWrite) addWrite(closure, use);
    // A bound function has no source, and always calls its target.
    const isRun = (/** @type {Read} */ use) => use.isCalled || use.isArgument || use.passedTo || !closure.location;
    return narrowed.filter(isRun).flatMap((use) => {
      const callee = open(resolve(closure, use)?.value);
      // A store's getter returns its actions too, as in `getState().add(item)`.
      const returned = entriesOf(callee?.variables.get(callee.returns ?? '')?.value);
      return callee ? [callee.fn, ...called.map((name) => returned?.get(name))] : [];
    });
  }

  for (const [fn, depth] of depths) {
    const closure = depth <= CALLS_FOLLOWED && !handlers.includes(fn) && open(fn);
    for (const callee of closure ? visit(closure) : []) remember(depths, callee, () => depth + 1);
  }

  /**
   * @param {Closure} closure
   * @param {Path} path
   */
  const isAssigned = (closure, { name }) => Boolean(variables.get(closure.variables.get(name)?.home)?.has(name));

  /** @param {Reading} reading */
  const includes = ({ closure, read, found }) =>
    isAssigned(closure, read) || found.trail.some((each) => objects.has(each));

  return {
    includes,

    /** @param {Reading} reading */
    mayInclude: (reading) => includes(reading) || originals.has(reading.found.value),

    /** @param {Read} read Of a global, such as `localStorage`. */
    isInStorage: (read) => !read.isWrite && storages.has(globalOf(read)),

    /**
     * Whether a library's function gives out what was written. Its own reads need no proof, so its caller's read does.
     * @param {Reading} reading
     */
    isBehindLibrary(reading) {
      const { read, found } = reading;
      const getter = read.isCalled && !read.isWrite ? open(found.value) : undefined;
      if (getter?.author !== 'library') return false;
      const given = getter.reads.filter(({ name }) => !getter.assigned.includes(name));
      return includes(reading) || given.some((each) => isAssigned(getter, each));
    },
  };
}
