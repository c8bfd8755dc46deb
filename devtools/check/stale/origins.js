// Finds where the values that a function reads come from: which hook made the function, and which reads fed them.
/** @import { Counterparts } from './counterparts.js' */
/** @import { Closure, Component, HookCall, Lag, Origin, Reading, Scope } from './page-types.ts' */
/** @import { Flow, Read } from './types.ts' */
import { descend, functionsIn, keysWithin, objectsIn, offsetIn, open, resolve } from './closures.js';
import { lagsIn } from './react.js';
import { isReference, peek, sourceOf } from './values.js';

/** How many calls may lie between an effect and the helper in which the handler is written. */
const HELPERS_DEEP = 3;

/** @param {unknown} value */
export const isData = (value) => functionsIn(value).length === 0;

/**
 * @param {Component} component
 * @param {Closure} closure
 */
export const isWrittenIn = ({ type }, closure) =>
  sourceOf(type).includes(closure.source) && offsetIn(open(type), closure) !== undefined;

/**
 * Whether a function with these scopes was created inside the `outer` ones. V8 gives a new copy of a scope each time,
 * so they are compared by their contents.
 * @param {Scope[]} scopes
 * @param {Scope[]} outer
 */
const endsWithScopes = (scopes, outer) =>
  outer.every(({ description, object }, index) => {
    const other = scopes[scopes.length - outer.length + index];
    if (description !== other?.description || `${Object.keys(object)}` !== `${Object.keys(other.object)}`) return false;
    return Object.keys(object).every((name) => Object.is(peek(object, name), peek(other.object, name)));
  });

/**
 * Returns the calls that lead from `maker` to the function in whose source `made` is written, `maker` first.
 * @param {Closure | undefined} maker
 * @param {Closure} made
 */
export function findHelpers(maker, made) {
  const chains = new Map(maker && [[maker, [maker]]]);
  for (const [closure, chain] of chains) {
    if (offsetIn(closure, made) !== undefined) return chain;
    for (const read of chain.length > HELPERS_DEEP ? [] : closure.reads) {
      const callee = (read.isCalled || read.passedTo) && open(resolve(closure, read)?.value);
      if (callee && !chains.has(callee) && (callee.author !== 'library' || made.author === 'library')) {
        chains.set(callee, [...chain, callee]);
      }
    }
  }
  return undefined;
}

/**
 * Finds the effect or memo that created a function. Several components may share its source, so the scopes must match.
 * @param {Closure} closure
 * @param {Lag[]} likely The hooks that made a function that leads to this one.
 * @param {Lag[]} lags
 */
export function findMaker(closure, likely, lags) {
  if (closure.scopes.length === 0) return undefined;
  const around = lags.filter(({ old, call }) => call.kind === 'effect' && sourceOf(old).includes(closure.source));
  for (const lag of new Set([...likely, ...around])) {
    const chain = findHelpers(open(lag.old), closure);
    const shared = chain?.at(-1)?.scopes ?? [];
    // Without a shared scope, any hook with this source could have created it, so only a likely one is accepted.
    const fits = shared.length > 0 ? endsWithScopes(closure.scopes, shared) : likely.includes(lag);
    if (chain && fits) return { lag, chain };
  }
  return undefined;
}

/**
 * A function that a render kept for itself, as in `ref.current ??= …`, went through no hook. Returns one of the same
 * render that did, since that has the same variables.
 * @param {Closure} closure
 * @param {Component} component
 */
export function findSibling({ scopes }, { calls }) {
  if (scopes.every((scope) => objectsIn(scope).length === 0)) return undefined;
  const candidates = lagsIn(calls).flatMap(({ call, old }) => (call.kind !== 'initial' && open(old)) || []);
  return candidates.find((each) => each.scopes.length === scopes.length && endsWithScopes(each.scopes, scopes));
}

/**
 * Traces a read back through constants and arguments, to the reads that its value depends on.
 * @param {Closure[]} chain The result of `findHelpers`, for the function that makes the read.
 * @param {{ closure: Closure, read: Read }} reading
 * @returns {Origin[]}
 */
export function traceRead(chain, { closure: made, read }) {
  const writer = chain.at(-1);
  if (!writer) return [];
  const at = offsetIn(writer, made) ?? 0;
  // Inner scopes come later in the list, so the last that fits is the nearest.
  const local = writer.locals.findLastIndex(
    ({ name, start, end }) =>
      name === read.name && start <= at && end >= at + made.source.length && end - start > made.source.length,
  );
  if (local === -1) return [{ closure: writer, read, isExact: true }];

  /**
   * @param {Origin} origin What is known so far.
   * @param {Read} source The read by `origin.closure` that flows into that.
   * @param {Flow} flow
   * @returns {Origin[]}
   */
  function trace({ closure, read: use, isExact: wasExact }, source, flow) {
    const keys = keysWithin(flow.under, use.keys);
    if (!keys) return [];
    const read = flow.isExact ? { ...source, ...use, name: source.name, keys: [...source.keys, ...keys] } : source;
    const isExact = wasExact && flow.isExact && use.keys.length >= flow.under.length;
    const caller = chain[chain.indexOf(closure) - 1];
    if (!caller || !/^#\d/.test(source.name)) return [{ closure, read, isExact }];
    return caller.reads.flatMap((argument) => {
      const { passedTo } = argument;
      if (!passedTo || `#${passedTo.index}` !== source.name) return [];
      const isPassed = resolve(caller, passedTo.callee)?.value === closure.fn;
      return isPassed ? trace({ closure: caller, read, isExact }, argument, passedTo) : [];
    });
  }

  const stored = writer.stored.filter(({ into }) => into === local);
  return stored.flatMap((entry) => trace({ closure: writer, read, isExact: true }, entry.read, entry));
}

/**
 * Finds the reads by which effects have given a ref the value that is found in it.
 * @param {Reading} reading
 * @param {Counterparts} counterparts
 * @returns {Origin[]}
 */
export function traceRef({ found: { trail, keys } }, { writers }) {
  const index = keys.indexOf('current');
  return (writers.get(trail[index]) ?? []).flatMap(({ closure, read, under, isExact }) => {
    const within = isExact && keysWithin(under, keys.slice(index + 1));
    if (!within || !Object.is(descend(trail[index + 1], under).value, resolve(closure, read)?.value)) return [];
    return [{ closure, read: { ...read, keys: [...read.keys, ...within] }, isExact }];
  });
}

/** @param {HookCall} call An object that is changed later holds more than what its `useMemo` read. */
const isAsMade = ({ result, made = {} }) =>
  Object.entries(made).every(([key, { value }]) => Object.is(peek(result, key), value));

/**
 * Data from a `useMemo` is as old as what its function read. Returns the functions of the memos behind a value.
 * @param {Reading} reading
 * @param {Counterparts} counterparts
 * @param {Component[]} lineage
 */
export function findMemos({ closure, read, found: { trail, isInModule } }, { makers }, lineage) {
  if (isInModule || read.isTested || closure.author === 'library') return [];
  const isMemo = (/** @type {Lag} */ { call, old }) => call.kind === 'memo' && old !== call.result && isAsMade(call);
  if (isReference(trail[0])) {
    const made = trail.filter((each) => makers.has(each) && peek(each, 'current') === undefined && isData(each));
    return made.flatMap((each) => makers.get(each) ?? []).flatMap((lag) => (isMemo(lag) ? [lag.old] : []));
  }
  // A number or a text has no identity, so the component's source must show that the variable is the memo's.
  const assignment = new RegExp(`(?<![\\w$])${read.name.replaceAll('$', '\\$')}\\s*=[^=;]{1,400}$`);
  return lineage.flatMap(({ calls, type }) => {
    const equal = lagsIn(calls).filter((lag) => Object.is(lag.call.result, trail[0]) && isMemo(lag));
    const textsBefore = (/** @type {unknown} */ memo) => sourceOf(type).split(sourceOf(memo)).slice(0, -1);
    return equal
      .map(({ old }) => old)
      .filter((memo) => textsBefore(memo).some((text) => assignment.test(text.slice(-500))));
  });
}
