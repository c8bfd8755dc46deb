// Decides whether a value that a handler reads is known to be current. A tool is fresh only if all of them are.
//
// A value is known to be current if it was seen to follow a change, or if it can't be an old copy. That nothing differs
// from the latest render is no proof, since the value may simply not have changed yet.
/** @import { Copies } from './copies.js' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Component, HookCall, Lag, Origin, Reading, Resolved, Subject } from './page-types.ts' */
import { descend, open, resolve, valuesIn, wanted } from './closures.js';
import { findCounterparts } from './counterparts.js';
import { findHelpers, isWrittenIn, traceRead } from './origins.js';
import { lagsIn, react, refCallOf } from './react.js';
import { compare, isReference, peek, propertyOf, remember } from './values.js';

/**
 * Where a function has its values from.
 * - `latest`: the latest render made it.
 * - `store`: it is imported, or is a method of a store, and so belongs to no render.
 * - `earlier`: anything else, which an earlier render may have made.
 * @typedef {'latest' | 'store' | 'earlier'} Age
 */

/** What the first scan since the last edit has found in each variable that belongs to no render. */
const firstSeen = new Map();

/** @param {unknown[]} values */
const withEntries = (values) => values.flatMap((value) => [value, ...valuesIn(value)]);

/** @param {Component} component */
const inputsOf = ({ props, state, contexts }) => withEntries([props, ...state, ...contexts]);

/**
 * Pairs what a hook has now with what it had in the first render.
 * @param {HookCall} call
 * @returns {Lag[]}
 */
const withFirstVersions = (call) => [
  { call, old: call.used, latest: call.first },
  { call, old: call.given, latest: call.first },
  ...(call.held ? [{ call, old: descend(call.result, ['current']).value, latest: call.held.atMount }] : []),
];

/**
 * What a hook that the latest render didn't run still gives: a memo's result, or the first value of a ref or a state.
 * @param {Lag} lag
 */
function keptBy({ call: { kind, result }, old }) {
  if (kind === 'memo') return withEntries([result]);
  return kind === 'initial' && [result, peek(result, 'current')].includes(old) ? [old] : [];
}

/**
 * Whether a memo or a ref was made from values that the latest render no longer has.
 * @param {Lag} lag
 */
function hasFallenBehind({ call, old, latest }) {
  if (call.kind !== 'memo') return Boolean(call.held) && compare(old, latest) === 'changed';
  const [then, now] = [open(old), open(latest)];
  if (!then || !now || then.author === 'library') return false;
  return then.reads.some((read) => compare(resolve(then, read)?.value, resolve(now, read)?.value) === 'changed');
}

/**
 * @param {Subject} subject
 * @param {Copies} copies
 */
export function createProof({ tool, lineage }, copies) {
  const [{ calls }] = lineage;
  /** @type {Counterparts | undefined} */
  let firstVersions;

  /** The props, the state and the contexts of the latest render. */
  const inputs = new Set(lineage.flatMap(inputsOf));
  /** Those, and what the latest render has passed to its hooks. */
  const latestValues = new Set([...inputs, ...withEntries(calls.flatMap(({ given, deps }) => [given, deps]))]);
  // Every render has this somewhere, so it shows nothing.
  latestValues.delete(undefined);
  /** @param {unknown[]} trail */
  const isWithinInput = (trail) => trail.some((value) => isReference(value) && inputs.has(value));

  /** @type {Map<unknown, Lag[]>} The hooks that keep each value, in the tool's component or above it. */
  const keepers = new Map();
  for (const lag of lineage.flatMap((each) => lagsIn(each.calls))) {
    for (const value of new Set(keptBy(lag))) remember(keepers, value, () => []).push(lag);
  }

  /**
   * Whether a number or a text may be kept by a hook. It has no identity, so the nearest component that has an equal
   * value decides.
   * @param {unknown} value
   */
  function mayBeKept(value) {
    for (const component of isReference(value) ? [] : lineage) {
      if (keepers.get(value)?.some(({ call }) => component.calls.includes(call))) return true;
      if (inputsOf(component).includes(value)) return false;
    }
    return false;
  }

  /**
   * An old copy stays one when it is passed on as a prop or in a context, or put into a new object.
   * @param {Resolved} found
   */
  const mayHoldOldCopy = ({ trail, value }) =>
    [...trail, ...valuesIn(value)].some((each) => keepers.get(each)?.some(hasFallenBehind));

  /**
   * That a number or a text equals a prop proves nothing. The source must lead back to a prop, a state or a context.
   * @param {Origin} origin
   */
  function isDeclaredInput(origin) {
    const { type } = lineage.find((each) => isWrittenIn(each, origin.closure)) ?? lineage[0];
    const sources = traceRead(findHelpers(open(type), origin.closure) ?? [], origin);
    return sources.length > 0 && sources.every(({ read, isExact }) => isExact && read.name.startsWith('#'));
  }

  /**
   * Whether the same function had another value there in the component's first render.
   * @param {Origin} origin
   */
  function hasChangedSinceMount({ closure, read }) {
    firstVersions ??= findCounterparts(calls.flatMap(withFirstVersions));
    const then = resolve(open(firstVersions.functions.get(closure.fn)?.latest), read);
    return Boolean(then) && compare(then?.value, resolve(closure, read)?.value) === 'changed';
  }

  /**
   * What is known of the ref that a path goes through, if it has one.
   * @param {Resolved} found
   */
  function followRef({ value, trail, keys }) {
    const index = keys.findIndex((key, index) => key === 'current' && refCallOf(trail[index]));
    const call = calls.find(({ held, result }) => held && result === trail[index]) ?? refCallOf(trail[index]);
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
   * No render has an earlier version of a module's or a store's value, but an earlier scan may have.
   * @param {Reading} reading
   */
  function hasChangedBetweenScans({ read, found: { value } }) {
    // Until all functions are open, a path may end early, at a getter.
    if (wanted.size > 0) return false;
    const key = JSON.stringify([react.editedAt, tool, read.name, read.keys]);
    const first = remember(firstSeen, key, () => value);
    return !Object.is(first, value) && latestValues.has(value);
  }

  /**
   * These are no copies of anything: an element, the tool's own name, and a callback that wasn't given. A function is
   * judged by what it reads in turn.
   * @param {Reading} reading
   */
  function needsNoProof({ read, found: { value, trail, isGetter } }) {
    if (read.isWrite || value === tool || trail.some((each) => propertyOf(each, 'nodeType')?.get)) return true;
    return typeof value === 'function' ? !isGetter || Boolean(open(value)) : read.isCalled && value === undefined;
  }

  return {
    /**
     * Returns why a value isn't known to be current, or undefined if it is. `unlessLiteral` leaves the last word to
     * Node, which can read the variable's declaration.
     * @param {Reading} reading
     * @param {Age} age That of the function that reads.
     * @param {Origin[]} origins The reads that took this very value from a render.
     * @param {boolean} hasKnownMemo The memo that made the value is known, and is compared too.
     * @returns {{ reason: 'unproven' | 'initial-value', unlessLiteral?: string } | undefined}
     */
    findDoubt(reading, age, origins, hasKnownMemo) {
      const { read, found } = reading;
      const { trail, isInModule } = found;
      if (copies.isBehindLibrary(reading)) return { reason: 'unproven' };
      if (needsNoProof(reading)) return undefined;
      const ref = followRef(found);
      if (ref) return ref.isCurrent ? undefined : { reason: ref.isInitial ? 'initial-value' : 'unproven' };

      const isOfStore = age === 'store' || (read.isOfMethod && (isInModule || inputs.has(trail[0])));
      if (isOfStore || isInModule || origins.length === 0) {
        if (hasChangedBetweenScans(reading) || (isOfStore && !copies.mayInclude(reading))) return undefined;
      } else if ((hasKnownMemo || !mayBeKept(trail[0])) && !mayHoldOldCopy(found)) {
        if ((age === 'latest' && isWithinInput(trail)) || origins.some(hasChangedSinceMount)) return undefined;
        if (age === 'latest' && origins.some(isDeclaredInput)) return undefined;
      }
      // An effect can fill in an object under another name, which its declaration doesn't show.
      const mayBeLiteral = trail.length === 1 ? !copies.includes(reading) : !copies.mayInclude(reading);
      return { reason: 'unproven', unlessLiteral: mayBeLiteral ? read.name : undefined };
    },

    /**
     * The age of the functions that a read leads to.
     * @param {Reading} reading
     * @param {Age} age That of the function that reads.
     * @returns {Age}
     */
    ageBehind(reading, age) {
      const { found } = reading;
      const ref = followRef(found);
      if (ref) return ref.isRenewed || ref.isCurrent ? 'latest' : 'earlier';
      if (found.isInModule) return copies.includes(reading) ? 'earlier' : 'store';
      /** @param {unknown} owner */
      const isKept = (owner) => inputs.has(owner) || calls.some(({ held }) => held?.atMount === owner);
      return age === 'earlier' && found.trail.slice(0, -1).some(isKept) ? 'store' : age;
    },
  };
}
