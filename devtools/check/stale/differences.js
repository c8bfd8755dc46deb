// Compares a value that a handler reads with its counterpart in the latest render, and decides what a difference means.
/** @import { Counterparts } from './counterparts.js' */
/** @import { Closure, Component, Lag, Origin, Reading, Resolved, Subject } from './page-types.ts' */
import { descend, narrow, offsetIn, open, resolve, valuesIn } from './closures.js';
import { isData, isWrittenIn } from './origins.js';
import { lineageOf } from './react.js';
import { compare, isReference } from './values.js';

/**
 * @typedef {object} Comparison
 * @property {Closure} source The function that took the value from its render. It is often the one that reads it.
 * @property {string} name The variable's name there.
 * @property {Resolved} old
 * @property {Resolved} latest
 * @property {Lag} lag The hook that showed what the latest value is.
 */

/**
 * Compares what an origin of a value has with what its counterpart has.
 * @param {Origin} origin
 * @param {Resolved} found The value.
 * @param {Counterparts} counterparts
 * @returns {Comparison[]}
 */
export function compareOrigin({ closure, read, isExact }, found, { functions }) {
  const counterpart = functions.get(closure.fn);
  // If functions are involved, they are judged by what they read in turn.
  if (!counterpart || !(isExact || (isData(found.value) && isData(resolve(closure, read)?.value)))) return [];
  return (isExact ? [read] : narrow(closure, read)).flatMap((each) => {
    const [then, latest] = [resolve(closure, each), resolve(open(counterpart.latest), each)];
    if (!then || !latest) return [];
    const old = isExact ? { ...then, value: found.value } : then;
    return [{ source: closure, name: read.name, old, latest, lag: counterpart.lag }];
  });
}

/**
 * The source doesn't say where a loop's variable or an instance's field comes from, but an object's identity does.
 * @param {Reading} reading
 * @param {Lag} lag The hook that made the function that reads.
 * @param {Counterparts} counterparts
 * @returns {Comparison[]}
 */
export function compareByIdentity({ closure, read, found }, lag, { objects }) {
  const known = objects.get(lag);
  const index = found.trail.findIndex((value) => known?.has(value));
  if (index === -1 || found.isInModule) return [];
  const rest = descend(known?.get(found.trail[index]), found.keys.slice(index));
  const latest = { ...rest, keys: [...found.keys.slice(0, index), ...rest.keys] };
  return [{ source: open(lag.old) ?? closure, name: read.name, old: found, latest, lag }];
}

/**
 * @param {Component} component
 * @param {unknown} value
 */
const holds = ({ props, state }, value) => [props, ...valuesIn(props), ...state].includes(value);

/** @param {Closure | undefined} closure */
const isLibrary = (closure) => closure?.author === 'library';

/**
 * Returns `stale`, or the reason for doubt, or nothing if the comparison says nothing against the tool.
 * @param {Comparison} comparison
 * @param {Reading} reading
 * @param {Subject} subject
 */
export function weigh({ source, old, latest, lag }, { closure: reader, read }, { lineage, handler }) {
  if (reader.assigned.includes(read.name) || Object.is(old.value, latest.value)) return undefined;
  if (read.isTested && Boolean(old.value) === Boolean(latest.value)) return undefined;
  const difference = old.isGetter === latest.isGetter ? compare(old.value, latest.value) : 'opaque';
  if (difference === 'same') return undefined;

  const { kind, component } = lag.call;
  const components = [...lineage, ...lineageOf(component)];
  const isHeldObject = (/** @type {unknown} */ value) =>
    isReference(value) && components.some((each) => holds(each, value));
  const isFromRender = latest.trail.some(isHeldObject);
  const isInComponent = components.some((each) => isWrittenIn(each, source));
  const isInHook = source.scopes.some(({ description }) => /^Closure \(use[A-Z]/.test(description));

  // `useRef(createStore())` makes a new store in each render and drops it, so the two stores are expected to differ.
  const isOfRender =
    source === reader
      ? isFromRender || isInComponent || isInHook
      : isInComponent && offsetIn(source, reader) !== undefined;
  if (kind === 'initial' && !isOfRender)
    return component && holds(component, latest.trail[0]) ? 'initial-value' : undefined;

  if ([reader, source].some(isLibrary) || [old.value, latest.value].map(open).every(isLibrary)) return 'library';
  const isState = components.some(({ state }) => state.includes(latest.value));
  const isOfApp = source.author === 'app' || isInComponent || isFromRender || isState || reader.fn === handler;
  if (!isOfApp) return 'library';
  // Two instances that can't be read may be equal. They count as different only if the new one is state or a prop.
  return difference === 'opaque' && !isHeldObject(latest.value) ? 'opaque' : 'stale';
}

/**
 * The path and the two values that a verdict shows. If one path ended early, as at `null`, both are shown there.
 * @param {Comparison} comparison
 * @returns {[variable: string, old: unknown, latest: unknown]}
 */
export function shownOf({ name, old, latest }) {
  const keys = old.keys.length < latest.keys.length ? old.keys : latest.keys;
  /** @param {Resolved} resolved */
  const shown = (resolved) =>
    resolved.keys.length > keys.length ? resolved.trail.at(keys.length - resolved.keys.length - 1) : resolved.value;
  return [[name, ...keys].join('.'), shown(old), shown(latest)];
}
