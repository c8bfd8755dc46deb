// Decides whether a value that a handler reads is known to be current. A tool is fresh only if all of them are.
//
// A value is known to be current if it was seen to follow a change, or if it can't be an old copy. That nothing differs
// from the latest render is no proof, since the value may simply not have changed yet.
/** @import { Closures } from './closures.js' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Age, Closure, Component, HookCall, Lag, Reading, Resolved, Subject } from './page-types.ts' */
/** @import { Read } from './types.ts' */
import { isOuter } from './closures.js';
import { findCounterparts } from './counterparts.js';
import { lagsIn, refCalls } from './react.js';
import { compare, isReference, peek, propertyOf } from './values.js';

/**
 * Pairs what a hook has now with what it had in the first render.
 * @param {HookCall} call
 * @param {Closures} closures
 * @returns {Lag[]}
 */
const withFirstVersions = (call, { descend }) => [
  { call, old: call.used, latest: call.first },
  { call, old: call.given, latest: call.first },
  ...(call.held ? [{ call, old: descend(call.result, ['current']).value, latest: call.held.atMount }] : []),
];

/**
 * What the hooks that the latest render didn't run may have left in a module or a store. `values` are those of their
 * render that aren't among their dependencies. `names` are the module's variables that they assign, by themselves or by
 * passing such a value to a setter.
 * @param {Lag[]} lags
 * @param {Closures} closures
 */
function findCopies(lags, { open, resolve, entriesOf }) {
  const [names, values] = [new Set(), new Set()];
  /** @param {Closure | undefined} writer */
  function addAssigned(writer) {
    if (writer?.author === 'library') return;
    for (const name of writer?.summary?.assigned ?? []) if (writer?.variables.get(name)?.isInModule) names.add(name);
  }

  for (const { old, call } of lags) {
    const closure = open(old);
    if (!closure?.summary || closure.author === 'library') continue;
    addAssigned(closure);
    const deps = [...(entriesOf(call.deps)?.values() ?? [])];
    for (const read of closure.summary.reads.filter((each) => isOuter(each) && !each.isTested)) {
      const found = resolve(closure, read);
      if (!found || closure.variables.get(read.name)?.isInModule || deps.includes(found.trail[0])) continue;
      values.add(read.keys.at(-1) === 'length' ? (entriesOf(found.value)?.size ?? found.value) : found.value);
      const setter = read.passedTo?.callee ?? read.resultPassedTo;
      if (setter) addAssigned(open(resolve(closure, setter)?.value));
    }
  }
  return { names, values };
}

/**
 * @param {Subject} subject
 * @param {Closures} closures
 * @param {Map<string, unknown>} firstSeen What earlier scans have found in variables that belong to no render.
 */
export function createProof(subject, closures, firstSeen) {
  const { open, resolve, descend, entriesOf } = closures;
  const { lineage } = subject;
  /** @type {Counterparts | undefined} */
  let firstVersions;
  /** @type {ReturnType<typeof findCopies> | undefined} */
  let knownCopies;
  const copies = () => (knownCopies ??= findCopies(subject.lags, closures));

  /** @param {unknown[]} values */
  const withEntries = (values) => values.flatMap((value) => [value, ...(entriesOf(value)?.values() ?? [])]);
  /** @param {Component} component */
  const inputsOf = ({ props, state, contexts }) => withEntries([props, ...state, ...contexts]);
  /** The props, the state and the contexts of the latest render. */
  const inputs = new Set(lineage.flatMap(inputsOf));
  /** Those, and what the latest render has passed to its hooks. */
  const latestValues = new Set([...inputs, ...withEntries(subject.calls.flatMap(({ given, deps }) => [given, deps]))]);
  // Every render has this somewhere, so it shows nothing.
  latestValues.delete(undefined);
  /** @param {unknown[]} trail */
  const isWithinInput = (trail) => trail.some((value) => isReference(value) && inputs.has(value));

  /**
   * What a hook that the latest render didn't run still gives: a memo's result, or the first value of a ref or a state.
   * @param {Lag} lag
   */
  function keptBy({ call: { kind, result }, old }) {
    if (kind === 'memo') return withEntries([result]);
    return kind === 'initial' && [result, peek(result, 'current')].includes(old) ? [old] : [];
  }

  /**
   * Whether a number or a text may come from such a hook. It has no identity, so the nearest component that has an equal
   * value decides.
   * @param {unknown} value
   */
  function mayBeKept(value) {
    for (const component of isReference(value) ? [] : lineage) {
      if (lagsIn(component.calls).flatMap(keptBy).includes(value)) return true;
      if (inputsOf(component).includes(value)) return false;
    }
    return false;
  }

  /**
   * Whether the same function had another value there in the component's first render.
   * @param {{ closure: Closure, read: Read }} origin
   */
  function hasChangedSinceMount({ closure, read }) {
    firstVersions ??= findCounterparts(
      subject.calls.flatMap((call) => withFirstVersions(call, closures)),
      closures,
    );
    const first = open(firstVersions.functions.get(closure.fn)?.latest);
    const then = first && resolve(first, read);
    return Boolean(then) && compare(then?.value, resolve(closure, read)?.value) === 'changed';
  }

  /** @param {Reading} reading */
  function hasChangedSinceFirstScan({ read, found: { value } }) {
    const key = JSON.stringify([subject.tool, read.name, read.keys]);
    if (!firstSeen.has(key)) firstSeen.set(key, value);
    return !Object.is(firstSeen.get(key), value);
  }

  /**
   * What is known of the ref that a path goes through, if it has one.
   * @param {Resolved} found
   */
  function followRef({ value, trail, keys }) {
    const index = keys.findIndex((key, index) => key === 'current' && refCalls.has(Object(trail[index])));
    const call =
      subject.calls.find(({ held, result }) => held && result === trail[index]) ?? refCalls.get(Object(trail[index]));
    if (!call) return undefined;
    const { held, first, given } = call;
    const content = trail[index + 1];
    /** @param {unknown} other */
    const differsFrom = (other) => !Object.is(descend(other, keys.slice(index + 1)).value, value);
    // A ref whose argument changes is meant to follow that argument.
    const isBehind = compare(first, given) === 'changed' && differsFrom(given);
    const isRenewed = held && !Object.is(content, held.beforeRender);
    const hasFollowed = isRenewed || (held && differsFrom(held.atMount) && !isBehind);
    const isLatest = latestValues.has(value) || !differsFrom(given) || isWithinInput(trail.slice(index + 1));
    const isInitial = isBehind && Object.is(content, first) && (!isReference(given) || inputs.has(given));
    return { isRenewed, isCurrent: hasFollowed && isLatest, isInitial };
  }

  /**
   * These are no copies of anything: an element, the tool's own name, and a callback that wasn't given. A function is
   * judged by what it reads in turn.
   * @param {Reading} reading
   */
  function needsNoProof({ read, found: { value, trail, isGetter } }) {
    if (read.isWrite || value === subject.tool || trail.some((each) => propertyOf(each, 'nodeType')?.get)) return true;
    return typeof value === 'function' ? !isGetter || Boolean(open(value)) : read.isCalled && value === undefined;
  }

  /** @param {Reading} reading */
  function isCurrent(reading) {
    const { age, read, found, isInModule, origins, hasKnownMemo } = reading;
    const { value, trail } = found;
    const isOfStore = age === 'store' || (read.isOfMethod && (isInModule || inputs.has(trail[0])));
    const isAssigned = isInModule && copies().names.has(read.name);
    if (isOfStore && !isAssigned && !copies().values.has(value)) return true;
    // No render has an earlier version of these.
    if (isOfStore || isInModule || origins.length === 0)
      return hasChangedSinceFirstScan(reading) && latestValues.has(value);
    if (!hasKnownMemo && mayBeKept(trail[0])) return false;
    const isInput = inputs.has(trail[0]) || isWithinInput(trail);
    return (age === 'latest' && isInput) || origins.some(hasChangedSinceMount);
  }

  return {
    /**
     * Returns why a value isn't known to be current, or undefined if it is. `mayBeLiteral` leaves the last word to
     * Node, which can read the variable's declaration.
     * @param {Reading} reading
     * @returns {{ reason: 'unproven' | 'initial-value', mayBeLiteral?: boolean } | undefined}
     */
    findDoubt(reading) {
      const { value, trail } = reading.found;
      if (needsNoProof(reading)) return undefined;
      const ref = followRef(reading.found);
      if (ref) return ref.isCurrent ? undefined : { reason: ref.isInitial ? 'initial-value' : 'unproven' };
      if (isCurrent(reading)) return undefined;
      // An effect can fill in an object under another name, which its declaration doesn't show.
      return { reason: 'unproven', mayBeLiteral: trail.length === 1 || !copies().values.has(value) };
    },

    /**
     * The age of the functions that a read leads to.
     * @param {Reading} reading
     * @returns {Age}
     */
    ageBehind({ age, read, found, isInModule }) {
      const ref = followRef(found);
      if (ref) return ref.isRenewed || ref.isCurrent ? 'latest' : 'earlier';
      if (isInModule) return copies().names.has(read.name) ? 'earlier' : 'store';
      /** @param {unknown} owner */
      const isKept = (owner) => inputs.has(owner) || subject.calls.some(({ held }) => held?.atMount === owner);
      return age === 'earlier' && found.trail.slice(0, -1).some(isKept) ? 'store' : age;
    },
  };
}
