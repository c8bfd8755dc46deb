// Finds the latest render's counterpart of each value that a function reads, and has the two compared.
/** @import { Closures } from './closures.js' */
/** @import { createComparer } from './comparer.js' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Origin } from './origins.js' */
/** @import { Closure, Lag, Resolved, Subject } from './page-types.ts' */
/** @import { Read } from './types.ts' */
import { endsWithScopes, keysWithin } from './closures.js';
import { findHelpers, findOrigins } from './origins.js';
import { lineageOf } from './react.js';
import { functionsIn, isReference, peek, sourceOf } from './values.js';

/**
 * @param {Subject} subject
 * @param {Counterparts} counterparts
 * @param {Closures} closures
 * @param {ReturnType<typeof createComparer>} comparer
 */
export function createDifferenceFinder(subject, counterparts, closures, comparer) {
  const { open, resolve, descend, narrow, entriesOf } = closures;
  const lineage = lineageOf(subject.component);
  /** @param {unknown} value */
  const isData = (value) => functionsIn(value, (each) => entriesOf(each)?.values()).length === 0;

  /**
   * Compares what `reader` has with what the counterpart of `origin` has.
   * @param {Closure} reader
   * @param {Read} read
   * @param {{ closure: Closure, read: Read }} origin
   * @param {Resolved} [old]
   */
  function compareWithCounterpart(reader, read, origin, old = resolve(origin.closure, origin.read)) {
    const counterpart = counterparts.functions.get(origin.closure.fn);
    const latestClosure = open(counterpart?.latest);
    const latest = latestClosure && resolve(latestClosure, origin.read);
    if (!counterpart || !old || !latest) return;
    comparer.compare({
      reader,
      read,
      origin: origin.closure,
      name: origin.read.name,
      old,
      latest,
      lag: counterpart.lag,
    });
  }

  /**
   * Finds the effect or memo that created a function.
   * Several components may share its source, so the scopes must match too.
   * @param {Closure} closure
   * @param {Lag[]} likely
   */
  function findMaker(closure, likely) {
    if (closure.scopes.length === 0) return undefined;
    const isAround = (/** @type {Lag} */ { old, call }) =>
      call.kind === 'effect' && typeof old === 'function' && sourceOf(old).includes(closure.source);
    for (const lag of new Set([...likely, ...counterparts.lags.filter(isAround)])) {
      const maker = open(lag.old);
      const chain = maker && findHelpers(maker, closure, closures);
      const around = chain?.at(-1)?.scopes ?? [];
      const fits = endsWithScopes(closure.scopes, around);
      // Without a shared scope, any hook with this source could have created it.
      // So we accept only one that we came through.
      if (chain && fits && (around.length > 0 || likely.includes(lag))) return { lag, chain };
    }
    return undefined;
  }

  /**
   * Compares a read by a function that a hook made. Returns the render's functions that computed the value.
   * @param {Closure} closure
   * @param {Read} read
   * @param {Resolved} found
   * @param {{ lag: Lag, chain: Closure[] }} maker
   * @param {Origin[]} origins
   */
  function compareWithMaker(closure, read, found, { lag, chain }, origins) {
    const helpers = [];
    for (const origin of origins) {
      const then = resolve(origin.closure, origin.read);
      if (!then) continue;
      if (origin.isExact) {
        // A helper may be called several times, and only one of the calls passed this value.
        if (chain.length === 1 || Object.is(then.value, found.value)) {
          compareWithCounterpart(closure, read, origin, { ...then, value: found.value });
        }
      } else if (isData(found.value)) {
        if (isData(then.value)) {
          for (const each of narrow(origin.closure, origin.read))
            compareWithCounterpart(closure, read, { ...origin, read: each });
        } else if (origin.read.isCalled && counterparts.functions.has(then.value)) helpers.push(then.value);
      }
    }
    if (origins.some(({ isExact }) => isExact)) return helpers;
    // The source doesn't say where a loop's variable or an instance's field comes from, but an object's identity does.
    const known = counterparts.objects.get(lag);
    const index = found.trail.findIndex((value) => known?.has(value));
    if (index === -1 || closure.variables.get(read.name)?.isInModule) return helpers;
    const rest = descend(known?.get(found.trail[index]), found.keys.slice(index));
    const latest = { ...rest, keys: [...found.keys.slice(0, index), ...rest.keys] };
    comparer.compare({ reader: closure, read, origin: chain[0] ?? closure, name: read.name, old: found, latest, lag });
    return helpers;
  }

  /**
   * A function that a render kept for itself, as in `ref.current ??= …`, went through no hook. But it shares that
   * render's scope with the functions that did. Returns the same scope of the latest render.
   * @param {Closure} closure
   */
  function findLatestScope({ scopes }) {
    if (!scopes.some(({ object }) => Object.values(object).some(isReference))) return undefined;
    for (const lag of counterparts.lags.filter(({ call }) => call.component === subject.component)) {
      const [old = [], latest = []] = [lag.old, lag.latest].map((fn) => open(fn)?.scopes);
      if (!endsWithScopes(old, scopes) || latest.length !== old.length) continue;
      const outermostFirst = latest.slice(-scopes.length).reverse();
      return { lag, variables: Object.assign(Object.create(null), ...outermostFirst.map(({ object }) => object)) };
    }
    return undefined;
  }

  /**
   * A ref's value is stale if it was assigned by an effect that has missed a change.
   * @param {Closure} closure
   * @param {Read} read
   * @param {Resolved} found
   */
  function compareRefs(closure, read, { trail, keys }) {
    const index = keys.indexOf('current');
    if (index === -1) return;
    const [ref, held] = [trail[index], trail[index + 1]];
    for (const { closure: writer, entry } of counterparts.writers.get(ref) ?? []) {
      const within = entry.isExact && keysWithin(entry.under, keys.slice(index + 1));
      if (!within || !Object.is(descend(held, entry.under).value, resolve(writer, entry.read)?.value)) continue;
      compareWithCounterpart(closure, read, {
        closure: writer,
        read: { ...entry.read, keys: [...entry.read.keys, ...within] },
      });
    }
  }

  /**
   * Data from a `useMemo` is as old as what its function read.
   * @param {Read} read
   * @param {Resolved} found
   */
  function memosBehind({ name }, { trail }) {
    const [value] = trail;
    const isMemo = (/** @type {Lag | undefined} */ lag) => lag?.call.kind === 'memo' && lag.old !== lag.call.result;
    if (isReference(value)) {
      const made = trail.filter((each) => isReference(each) && peek(each, 'current') === undefined);
      return made.flatMap(
        (each) => (isMemo(counterparts.makers.get(each)) && isData(each) && counterparts.makers.get(each)) || [],
      );
    }
    // A number or a text has no identity, so the component's source must show that the variable is the memo's.
    const assignment = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}\\s*=[^=;]{1,400}$`);
    return counterparts.lags.filter((lag) => {
      const { component, result } = lag.call;
      if (!isMemo(lag) || !Object.is(result, value) || !component || !lineage.includes(component)) return false;
      if (typeof component.type !== 'function' || typeof lag.old !== 'function') return false;
      return sourceOf(component.type)
        .split(sourceOf(lag.old))
        .slice(0, -1)
        .some((before) => assignment.test(before.slice(-500)));
    });
  }

  /**
   * Works out from which render a function is. `lag` is the hook that shows it, if there is one.
   * @param {Closure} closure
   * @param {Lag[]} makersOnTheWay The hooks that made a function that leads to this one, and so may have made it too.
   */
  return function examine(closure, makersOnTheWay) {
    const counterpart = counterparts.functions.get(closure.fn);
    const madeBy = counterparts.makers.get(closure.fn);
    const makers = madeBy ? [madeBy, ...makersOnTheWay] : makersOnTheWay;
    const maker = counterpart ? undefined : findMaker(closure, makers);
    const latestScope = counterpart || maker ? undefined : findLatestScope(closure);

    /**
     * Compares one read. Returns where its value comes from, and the memos and helpers that computed it.
     * @param {Read} read
     * @param {Resolved} found
     */
    function compareRead(read, found) {
      const { name, keys } = read;
      const origins = maker ? findOrigins(maker.chain, closure, read, closures) : [{ closure, read, isExact: true }];
      const helpers = maker ? compareWithMaker(closure, read, found, maker, origins) : [];
      if (counterpart) compareWithCounterpart(closure, read, { closure, read });
      if (latestScope && name in latestScope.variables) {
        const latest = descend(latestScope.variables[name], keys, closure);
        comparer.compare({ reader: closure, read, origin: closure, name, old: found, latest, lag: latestScope.lag });
      }
      compareRefs(closure, read, found);
      const mayBeMemo = !closure.variables.get(name)?.isInModule && !read.isTested && closure.author !== 'library';
      const memos = mayBeMemo ? memosBehind(read, found).map(({ old }) => old) : [];
      return { origins: origins.filter(({ isExact }) => isExact), memos, helpers };
    }

    return { makers, lag: counterpart?.lag ?? maker?.lag ?? madeBy, compareRead };
  };
}
