// Gives the values that a function has captured. Only the DevTools protocol can read those, which we call opening the
// function.
// One that hasn't been opened yet goes on a list for Node, and the page repeats its pass once Node has answered.
/** @import { Closure, Resolved, Scope } from './page-types.ts' */
/** @import { Key, Opened, Path, Read, Summary } from './types.ts' */
import { entriesOf, isNative, isReference, peek, propertyOf, sourceOf, trapsOf, unwrap } from './values.js';

/** @typedef {ReturnType<typeof createClosures>} Closures */

/** How many calls deep an object is followed, to learn which of its properties are read. */
const CALLS_FOLLOWED = 4;
/** @type {Summary} */
const BOUND = {
  reads: ['target', 'self', 'args'].map((name) => ({ name, keys: [], offset: 0 })),
  locals: [],
  stored: [],
  assigned: [],
  head: 0,
};

/** @param {Path} path */
export const isOuter = ({ name }) => name !== 'this' && !name.startsWith('#');

/**
 * @param {Key[]} keys
 * @param {Key[]} prefix
 */
const startsWith = (keys, prefix) => prefix.every((key, index) => key === keys[index]);

/**
 * A value was put into an object literal `under` some keys, and `keys` are read from that object. Returns the keys
 * that are thereby read from the value, or undefined if it isn't read at all.
 * @param {string[]} under
 * @param {Key[]} keys
 */
export function keysWithin(under, keys) {
  if (startsWith(keys, under)) return keys.slice(under.length);
  return startsWith(under, keys) ? [] : undefined;
}

/**
 * A bundler wraps a module in a function that has no name, or a path for a name.
 * @param {Scope} scope
 * @param {boolean} isOutermost
 */
const isModule = ({ description }, isOutermost) =>
  /^(Module|Script)/.test(description) || (isOutermost && /^Closure(?! \([\w$]+\)$)/.test(description));

/**
 * Where `inner` is written in the source of `outer`, or undefined if it isn't.
 * @param {Closure | undefined} outer
 * @param {Closure} inner
 */
export function offsetIn(outer, inner) {
  const [from, to] = [outer?.location, inner.location];
  if (!outer?.summary || !inner.summary || !from || from.scriptId !== to?.scriptId) return undefined;
  if (outer.source.length <= inner.source.length || to.lineNumber < from.lineNumber) return undefined;
  const linesBefore = outer.source.split('\n', to.lineNumber - from.lineNumber);
  const lineStart = linesBefore.length > 0 ? linesBefore.join('\n').length + 1 : outer.summary.head - from.columnNumber;
  const offset = lineStart + to.columnNumber - inner.summary.head;
  return offset >= 0 && outer.source.startsWith(inner.source, offset) ? offset : undefined;
}

/**
 * V8 gives a new copy of a scope each time, so scopes have to be compared by their contents.
 * @param {Scope} one
 * @param {Scope} [other]
 */
function isSameScope(one, other) {
  if (one.description !== other?.description) return false;
  const names = Object.keys(one.object);
  const isSame = (/** @type {string} */ name) => Object.is(peek(one.object, name), peek(other.object, name));
  return names.join() === Object.keys(other.object).join() && names.every(isSame);
}

/**
 * Whether a function with these scopes was created inside the `outer` ones.
 * @param {Scope[]} scopes
 * @param {Scope[]} outer
 */
export const endsWithScopes = (scopes, outer) =>
  outer.every((scope, index) => isSameScope(scope, scopes[scopes.length - outer.length + index]));

/** @param {(fn: Function) => boolean} isSetter */
export function createClosures(isSetter) {
  /** @type {Map<Function, Closure | undefined>} */
  const opened = new Map();
  /** @type {Set<Function>} */
  const wanted = new Set();
  /**
   * The app runs on between two passes. Each property is read once, so that a busy ref can't keep the scan going.
   * @type {Map<unknown, Map<string, ReturnType<typeof propertyOf>>>}
   */
  const properties = new Map();
  /** @type {Map<unknown, ReturnType<typeof entriesOf>>} */
  const contents = new Map();

  /** @param {unknown} value */
  function open(value) {
    const fn = unwrap(value);
    if (typeof fn !== 'function' || isSetter(fn)) return undefined;
    const name = peek(fn, 'name');
    if (isNative(fn) && !(typeof name === 'string' && name.startsWith('bound '))) return undefined;
    if (!opened.has(fn)) wanted.add(fn);
    return opened.get(fn);
  }

  /**
   * @param {unknown} object
   * @param {string} key
   */
  function property(object, key) {
    const known = properties.get(object) ?? new Map();
    properties.set(object, known);
    if (!known.has(key)) known.set(key, propertyOf(object, key));
    return /** @type {ReturnType<typeof propertyOf>} */ (known.get(key));
  }

  /**
   * @param {unknown} start
   * @param {Key[]} path
   * @param {Closure} [closure] Its variables are the computed keys.
   * @returns {Resolved}
   */
  function descend(start, path, closure) {
    /** @type {Resolved} */
    const at = { value: start, trail: [start], keys: [] };
    for (const step of path) {
      const key = typeof step === 'string' ? step : closure?.variables.get(step.variable)?.value;
      if (!isReference(at.value) || (typeof key !== 'string' && typeof key !== 'number')) break;
      const found = property(at.value, `${key}`);
      const getter = found ? found.get : peek(trapsOf(at.value), 'get');
      const member = getter ?? found?.value;
      if (found?.isInherited && typeof member === 'function' && isNative(member)) break;
      if (key === 'length' && Array.isArray(unwrap(at.value))) break;
      const forwarder = getter ? open(getter) : undefined;
      const returns = forwarder?.summary?.returns;
      const forwarded = forwarder && returns?.keys.length === 0 && forwarder.variables.get(returns.name);
      at.value = forwarded ? forwarded.value : member;
      at.trail.push(at.value);
      at.keys.push(`${key}`);
      if (getter && !forwarded) return { ...at, isGetter: true };
    }
    return at;
  }

  /**
   * Returns undefined for a global, a parameter or `this`.
   * @param {Closure} closure
   * @param {Path} path
   */
  function resolve(closure, { name, keys }) {
    const variable = closure.variables.get(name);
    return variable && descend(variable.value, keys, closure);
  }

  /**
   * Turns the read of a whole object into the reads that are made of it further on: by the function that it is passed
   * to, or through `this` by its own method. So `save(mutation)` reads only what `save` does.
   * @param {Closure} closure
   * @param {Read} read
   * @param {unknown} [start] The value of the read's variable, if that is a parameter or `this`.
   * @returns {Read[]}
   */
  function narrow(closure, read, start = closure.variables.get(read.name)?.value, depth = 0) {
    const { value, trail, keys, isGetter } = descend(start, read.keys, closure);
    if (depth === CALLS_FOLLOWED || !isReference(value)) return [read];
    /**
     * @param {Closure} callee
     * @param {Read} inner
     * @param {unknown} object
     * @param {string[]} prefix
     */
    const onwards = (callee, inner, object, prefix) =>
      narrow(callee, inner, object, depth + 1).map((each) => {
        const further = descend(object, each.keys, callee).keys;
        const rest = each.keys.length > further.length && each.keys.every((key) => typeof key === 'string');
        return { ...each, name: read.name, offset: read.offset, keys: [...prefix, ...(rest ? each.keys : further)] };
      });

    if (typeof value === 'function') {
      const method = keys.length > 0 && (read.isCalled || isGetter) ? open(value) : undefined;
      const own = method?.summary?.reads.filter(({ name }) => name === 'this') ?? [];
      const further = own.flatMap((inner) => (method ? onwards(method, inner, trail.at(-2), keys.slice(0, -1)) : []));
      return [read, ...further.map((each) => ({ ...each, isOfMethod: true }))];
    }
    const { passedTo } = read;
    const callee = passedTo?.isExact ? open(resolve(closure, passedTo.callee)?.value) : undefined;
    const { summary } = callee ?? {};
    if (!passedTo || !callee || !summary || summary === BOUND || summary.takesAny || keys.length < read.keys.length) {
      return [read];
    }
    return summary.reads.flatMap((inner) => {
      const within = inner.name === `#${passedTo.index}` && keysWithin(passedTo.under, inner.keys);
      if (!within) return [];
      const isWrapped = inner.keys.length < passedTo.under.length;
      return onwards(
        callee,
        isWrapped ? { ...read, keys: [], passedTo: undefined } : { ...inner, keys: within },
        value,
        keys,
      );
    });
  }

  return {
    open,
    descend,
    resolve,
    narrow,
    wanted,

    /** @param {unknown} value */
    entriesOf(value) {
      if (isReference(value) && !contents.has(value)) contents.set(value, entriesOf(value));
      return contents.get(value);
    },

    /**
     * Stores what Node has read of one function.
     * @param {Function} fn
     * @param {Opened} about
     * @param {Summary | null | undefined} parsed
     * @param {Scope[] | Record<string, unknown> | undefined} captured V8's scopes, or the parts of a bound function.
     */
    add(fn, { id, author, isBound, location }, parsed, captured) {
      wanted.delete(fn);
      if (!captured) return void opened.set(fn, undefined);
      const summary = isBound ? BOUND : (parsed ?? undefined);
      // V8's list has no prototype.
      const all = Array.isArray(captured) ? Array.from(captured) : [{ description: 'Bound', object: captured }];
      const chain = all.filter(({ description }) => description !== 'Global');
      const last = chain.findLastIndex(({ description }) => description !== 'Script');
      const scopes = chain.filter((scope, index) => !isModule(scope, index === last));
      /** @type {Closure['variables']} */
      const variables = new Map();
      for (const name of [...(summary?.reads.map((read) => read.name) ?? []), ...(summary?.assigned ?? [])]) {
        const scope = chain.find(({ object }) => Object.hasOwn(object, name));
        if (scope) variables.set(name, { value: peek(scope.object, name), isInModule: !scopes.includes(scope) });
      }
      opened.set(fn, { id, fn, source: sourceOf(fn), summary, author, location, variables, scopes });
    },
  };
}
