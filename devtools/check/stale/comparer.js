// Decides what a difference between an old and a latest value means, and keeps the outcome for one tool.
/** @import { Closures } from './closures.js' */
/** @import { Closure, Component, Lag, Resolved, Subject } from './page-types.ts' */
/** @import { Difference, Doubt, Outcome, Read, Reason } from './types.ts' */
import { offsetIn } from './closures.js';
import { lineageOf } from './react.js';
import { compare, entriesOf, isReference, sourceOf } from './values.js';

/**
 * @typedef {object} Comparison
 * @property {Closure} reader The function that the handler reaches, and that makes the read.
 * @property {Read} read
 * @property {Closure} origin The function that took the value from its render. It is often the reader.
 * @property {string} name The variable's name there.
 * @property {Resolved} old
 * @property {Resolved} latest
 * @property {Lag} lag The hook that showed what the latest value is.
 */

/**
 * @param {Component} component
 * @param {unknown} value
 */
const hasInState = ({ state }, value) => state.includes(value);

/**
 * @param {Component} component
 * @param {unknown} value
 */
const holds = (component, value) =>
  hasInState(component, value) || [component.props, ...(entriesOf(component.props)?.values() ?? [])].includes(value);

/**
 * @param {Subject} subject
 * @param {Closures} closures
 * @param {(variable: string, old: unknown, latest: unknown) => Difference} show
 */
export function createComparer(subject, { open }, show) {
  /** @type {Outcome | undefined} */
  let stale;
  /** @type {Doubt[]} */
  const doubts = subject.hasRenderedAgain ? [] : [{ reason: 'one-render' }];

  /**
   * @param {Reason} reason
   * @param {Closure} reader
   * @param {Read} read
   * @param {boolean} [mayBeLiteral]
   */
  function doubt(reason, reader, read, mayBeLiteral) {
    const keys = (read.isCalled && !read.isOfMethod ? read.keys.slice(0, -1) : read.keys).filter(
      (key) => typeof key === 'string',
    );
    const variable = [read.name, ...keys].join('.');
    const unlessLiteral = mayBeLiteral ? read.name : undefined;
    doubts.push({ reason, variable, closure: reader.id, offset: read.offset, unlessLiteral });
  }

  /** @param {Comparison} comparison */
  function judge({ reader, read, origin, name, old, latest, lag }) {
    if (stale || read.isOwn || Object.is(old.value, latest.value)) return;
    if (read.isTested && Boolean(old.value) === Boolean(latest.value)) return;
    const difference = old.isGetter === latest.isGetter ? compare(old.value, latest.value) : 'opaque';
    if (difference === 'same') return;

    const components = [...new Set([...lineageOf(subject.component), ...lineageOf(lag.call.component)])];
    /** @param {unknown} value */
    const isHeldObject = (value) => isReference(value) && components.some((component) => holds(component, value));
    const isFromRender = latest.trail.some(isHeldObject);
    const isInComponent = components.some(
      ({ type }) =>
        typeof type === 'function' &&
        sourceOf(type).includes(origin.source) &&
        offsetIn(open(type), origin) !== undefined,
    );
    const isInHook = origin.scopes.some(({ description }) => /^Closure \(use[A-Z]/.test(description));

    // `useRef(createStore())` makes a new store in each render and drops it, so the two stores are expected to differ.
    const isOfRender =
      origin === reader
        ? isFromRender || isInComponent || isInHook
        : isInComponent && offsetIn(origin, reader) !== undefined;
    if (lag.call.kind === 'initial' && !isOfRender) {
      if (lag.call.component && holds(lag.call.component, latest.trail[0])) doubt('initial-value', reader, read);
      return;
    }
    const isLibrary = (/** @type {Closure | undefined} */ closure) => closure?.author === 'library';
    if ([reader, origin].some(isLibrary) || [old.value, latest.value].map(open).every(isLibrary))
      return doubt('library', reader, read);
    if (origin.author === 'unknown') {
      const isState = components.some((component) => hasInState(component, latest.value));
      if (!isInComponent && !isFromRender && !isState && reader.fn !== subject.handler)
        return doubt('library', reader, read);
    }
    // Two instances that can't be read may be equal. They count as different only if the new one is state or a prop.
    if (difference === 'opaque' && !isHeldObject(latest.value)) return doubt('opaque', reader, read);

    // If one path ended early, as at `null`, both are shown at that point.
    const keys = old.keys.length < latest.keys.length ? old.keys : latest.keys;
    /** @param {Resolved} resolved */
    const shown = (resolved) =>
      resolved.keys.length > keys.length ? resolved.trail.at(keys.length - resolved.keys.length - 1) : resolved.value;
    const variable = [name, ...keys].join('.');
    stale = { verdict: 'stale', closure: reader.id, offset: read.offset, ...show(variable, shown(old), shown(latest)) };
  }

  return {
    compare: judge,
    doubt,
    isStale: () => Boolean(stale),

    /** @param {Reason} reason */
    doubtTool: (reason) => doubts.push({ reason }),

    /** @returns {Outcome} */
    outcome: () => stale ?? { verdict: 'open', doubts },
  };
}
