// Judges one tool. It goes through all that the handler can reach, and compares each value that is read there with
// its counterpart in the latest render.
/** @import { Closures, Resolved } from './closures.js' */
/** @import { Closure, Lag, Subject } from './page-types.ts' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Outcome, Read, Reason } from './types.ts' */
import { endsWithScopes, isOuter, keysWithin } from './closures.js';
import { createComparer } from './comparer.js';
import { findHelpers, findOrigins } from './origins.js';
import { lineageOf } from './react.js';
import { functionsIn, isReference, peek, sourceOf } from './values.js';

/**
 * @typedef {object} Step A function that the handler reaches.
 * @property {Lag[]} makers The hooks that made a function on the way here, and so may have made this one.
 * @property {number} distance How many functions in a row on the way here belong to no render.
 */

const FUNCTIONS_LIMIT = 500;
/** Code that belongs to no render, such as a store's, is followed this many calls deep. */
const DISTANCE_LIMIT = 5;

/**
 * @param {Subject} subject
 * @param {Counterparts} counterparts
 * @param {Closures} closures
 * @param {Parameters<typeof createComparer>[2]} show
 * @returns {Outcome}
 */
export function judgeTool(subject, counterparts, closures, show) {
  const { open, resolve, descend, narrow, entriesOf } = closures;
  const comparer = createComparer(subject, closures, show);
  const lineage = lineageOf(subject.component);
  /** @type {Map<unknown, Step>} */
  const steps = new Map([[subject.handler, { makers: subject.ownLag ? [subject.ownLag] : [], distance: 0 }]]);
  /** @param {unknown} value */
  const isData = (value) => functionsIn(value, (each) => entriesOf(each)?.values()).length === 0;

  /**
   * Returns this tool's entry if `container` is a table of tools. The other entries must not make this tool stale.
   * @param {unknown} container
   */
  function ownEntryIn(container) {
    const entries = entriesOf(container);
    return (
      entries?.get(subject.tool) ??
      [...(entries?.values() ?? [])].find((each) => typeof each === 'object' && peek(each, 'name') === subject.tool)
    );
  }

  /**
   * Adds the functions that a value is or holds. The lists that a library keeps, such as its listeners, are skipped.
   * @param {unknown} value
   * @param {Closure} reader
   * @param {Step} step
   */
  function reach(value, reader, step) {
    const start = ownEntryIn(value) ?? value;
    if (start === value && typeof value !== 'function' && reader.author === 'library') return;
    /** @param {unknown} container */
    function contentsOf(container) {
      const own = ownEntryIn(container);
      return isReference(own) ? [own] : entriesOf(container)?.values();
    }
    for (const fn of functionsIn(start, contentsOf)) if (!steps.has(fn)) steps.set(fn, step);
  }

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
   * @param {Closure} closure
   * @param {Read} read
   * @param {Resolved} found
   * @param {{ lag: Lag, chain: Closure[] }} maker
   * @param {Step} step
   */
  function compareWithMaker(closure, read, found, { lag, chain }, step) {
    const origins = findOrigins(chain, closure, read, closures);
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
        } else if (origin.read.isCalled && counterparts.functions.has(then.value)) reach(then.value, closure, step);
      }
    }
    if (origins.some(({ isExact }) => isExact)) return;
    // The source doesn't say where a loop's variable or an instance's field comes from, but an object's identity does.
    const known = counterparts.objects.get(lag);
    const index = found.trail.findIndex((value) => known?.has(value));
    if (index === -1 || closure.variables.get(read.name)?.isInModule) return;
    const rest = descend(known?.get(found.trail[index]), found.keys.slice(index));
    const latest = { ...rest, keys: [...found.keys.slice(0, index), ...rest.keys] };
    comparer.compare({ reader: closure, read, origin: chain[0] ?? closure, name: read.name, old: found, latest, lag });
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
   * A ref's value counts as current, unless it was assigned by an effect that has missed the latest render.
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
    const initial = counterparts.makers.get(ref);
    if (initial?.call.kind === 'initial' && Object.is(initial.old, held) && isData(held))
      comparer.doubtInitialValue(initial);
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

  for (const [fn, { makers, distance }] of steps) {
    if (steps.size > FUNCTIONS_LIMIT) comparer.doubt('too-large');
    if (steps.size > FUNCTIONS_LIMIT || comparer.isStale()) break;
    const closure = open(fn);
    if (closure && !closure.summary) comparer.doubt('opaque');
    if (!closure?.summary) continue;

    const hasCounterpart = counterparts.functions.has(fn);
    const madeBy = counterparts.makers.get(fn);
    const likely = madeBy ? [madeBy, ...makers] : makers;
    const maker = hasCounterpart ? undefined : findMaker(closure, likely);
    const latestScope = hasCounterpart || maker ? undefined : findLatestScope(closure);
    const step = { makers: likely, distance: hasCounterpart || maker || madeBy ? 0 : distance + 1 };

    for (const read of closure.summary.reads.filter(isOuter).flatMap((each) => narrow(closure, each))) {
      const found = resolve(closure, read);
      const isInModule = closure.variables.get(read.name)?.isInModule;
      if (!found) continue;
      if (hasCounterpart) compareWithCounterpart(closure, read, { closure, read });
      else if (maker) compareWithMaker(closure, read, found, maker, step);
      else if (latestScope && read.name in latestScope.variables) {
        const latest = descend(latestScope.variables[read.name], read.keys, closure);
        comparer.compare({
          reader: closure,
          read,
          origin: closure,
          name: read.name,
          old: found,
          latest,
          lag: latestScope.lag,
        });
      }
      compareRefs(closure, read, found);
      if (read.isTested) continue;
      if (!isInModule && closure.author !== 'library')
        for (const { old } of memosBehind(read, found)) reach(old, closure, step);
      // A library's module variables hold no values of a render, except in a table of tools.
      // Unknown code may be a library.
      const limit = isInModule ? { app: DISTANCE_LIMIT, unknown: 2, library: 0 }[closure.author] : DISTANCE_LIMIT;
      if (step.distance < limit || counterparts.functions.has(found.value) || ownEntryIn(found.value))
        reach(found.value, closure, step);
    }
  }
  return comparer.outcome();
}
