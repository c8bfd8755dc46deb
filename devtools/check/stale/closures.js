// Gives the values that a function has captured. Only the DevTools protocol can read those, which we call opening the
// function.
// One that hasn't been opened yet goes on a list for Node, and the page repeats its pass once Node has answered.
/** @import { Closure, Resolved, Scope } from './page-types.ts' */
/** @import { Key, Location, Opened, Path, Read, Summary } from './types.ts' */
import { isSetter } from './react.js';
import * as values from './values.js';

const { isNative, isReference, peek, remember, sourceOf, unwrap } = values;

/** How many calls deep an object is followed, to learn which of its properties are read. */
const CALLS_FOLLOWED = 4;
/** @type {Summary} */
const UNREADABLE = { reads: [], locals: [], stored: [], assigned: [], writes: [], calls: [], head: 0, takesAny: true };
const BOUND = { ...UNREADABLE, reads: ['target', 'self', 'args'].map((name) => ({ name, keys: [], offset: 0 })) };

/** @type {Map<unknown, Closure | undefined>} */
const opened = new Map();
/** The functions that Node is to open next. */
export const wanted = new Set();
/**
 * The app runs on between two passes. Each property is read once, so that a busy ref can't keep the scan going.
 * @type {Map<unknown, Map<string, ReturnType<typeof values.propertyOf>>>}
 */
const properties = new Map();
/** @type {Map<unknown, ReturnType<typeof values.entriesOf>>} */
const contents = new Map();

export function forgetClosures() {
  for (const cache of [opened, wanted, properties, contents]) cache.clear();
}

/** @param {unknown} value */
export const entriesOf = (value) => remember(contents, value, values.entriesOf);

/** @param {unknown} container */
export const valuesIn = (container) => [...(entriesOf(container)?.values() ?? [])];

/** @param {Path} path */
export const isOuter = ({ name }) => name !== 'this' && !name.startsWith('#');

/** @param {Path} path One that begins with a global, which may be written as a property of the window. */
export const globalOf = ({ name, keys: [key = name] }) => (/^(window|globalThis)$/.test(name) ? `${key}` : name);

/** @param {Closure} closure Whether its source could be parsed. */
export const isReadable = ({ reads }) => reads !== UNREADABLE.reads;

/**
 * Lists the functions that a value is or holds, nearest first.
 * @param {unknown} value
 */
export function functionsIn(value, contentsOf = valuesIn) {
  const seen = new Set([value]);
  // A Set's iterator also visits what is added on the way.
  for (const container of seen) {
    if (seen.size > values.VALUES_LIMIT) break;
    for (const inner of contentsOf(container)) if (isReference(inner)) seen.add(inner);
  }
  return [...seen].map(unwrap).filter((each) => typeof each === 'function');
}

/**
 * A value was put into an object literal `under` some keys, and `keys` are read from that object. Returns the keys
 * that are thereby read from the value, or undefined if it isn't read at all.
 * @param {string[]} under
 * @param {Key[]} keys
 */
export const keysWithin = (under, keys) =>
  under.every((key, index) => index >= keys.length || key === keys[index]) ? keys.slice(under.length) : undefined;

/**
 * The location in its script of an offset in a function's source.
 * @param {Closure} closure
 * @param {number} offset
 * @returns {Location | undefined}
 */
export function locationIn({ location, source, head }, offset) {
  if (!location) return undefined;
  const lines = source.slice(head, offset).split('\n');
  const columnNumber = (lines.length > 1 ? 0 : location.columnNumber) + (lines.at(-1)?.length ?? 0);
  return { ...location, lineNumber: location.lineNumber + lines.length - 1, columnNumber };
}

/**
 * Where `inner` is written in the source of `outer`, or undefined if it isn't.
 * @param {Closure | undefined} outer
 * @param {Closure} inner
 */
export function offsetIn(outer, inner) {
  const [from, to] = [outer?.location, inner.location];
  if (!outer || !from || from.scriptId !== to?.scriptId) return undefined;
  if (outer.source.length <= inner.source.length || to.lineNumber < from.lineNumber) return undefined;
  const linesBefore = outer.source.split('\n', to.lineNumber - from.lineNumber);
  const lineStart = linesBefore.length > 0 ? linesBefore.join('\n').length + 1 : outer.head - from.columnNumber;
  const offset = lineStart + to.columnNumber - inner.head;
  return offset >= 0 && outer.source.startsWith(inner.source, offset) ? offset : undefined;
}

/** @param {unknown} value */
export function open(value) {
  const fn = unwrap(value);
  if (typeof fn !== 'function' || isSetter(fn)) return undefined;
  const name = peek(fn, 'name');
  if (isNative(fn) && !(typeof name === 'string' && name.startsWith('bound '))) return undefined;
  if (!opened.has(fn)) wanted.add(fn);
  return opened.get(fn);
}

/**
 * Stores what Node has read. It passes six arguments for each function: the function, what Node knows of it, its
 * scopes, and its target, `this` and arguments if it is bound.
 * @param {any[]} all
 */
export function addOpened(...all) {
  while (all.length > 0) {
    const [fn, { summary, ...about }, scopes, target, self, args] = all.splice(0, 6);
    const bound = target && [{ description: 'Bound', object: { target, self, args } }];
    // V8's list has no prototype.
    const chain = bound ?? Array.from(scopes ?? []);
    wanted.delete(fn);
    opened.set(fn, toClosure({ fn, ...about, ...(bound ? BOUND : (summary ?? UNREADABLE)) }, chain));
  }
}

/**
 * The variables of a scope that hold an object. Reading one throws if an early `return` has skipped its declaration.
 * @param {Scope} scope
 */
export const objectsIn = ({ object }) =>
  Object.keys(object)
    .map((name) => ({ name, value: peek(object, name) }))
    .filter(({ value }) => isReference(value));

/**
 * @param {Opened & Summary & { fn: object }} about
 * @param {Scope[]} all
 * @returns {Closure}
 */
function toClosure(about, all) {
  const chain = all.filter(({ description }) => description !== 'Global');
  const outermost = chain.findLast(({ description }) => description !== 'Script');
  // A bundler wraps a module in a function that has no name, or a path for a name.
  const isWrapper = (/** @type {Scope} */ scope) =>
    scope === outermost && /^Closure(?! \([\w$]+\)$)/.test(scope.description);
  const scopes = chain.filter((scope) => !/^(Module|Script)/.test(scope.description) && !isWrapper(scope));
  const names = [...about.reads, ...about.writes].map(({ name }) => name);
  const objectsOf = new Map(scopes.map((scope) => [scope, objectsIn(scope)]));
  /** @type {Closure['variables']} */
  const variables = new Map();
  for (const name of new Set([...names, ...scopes.flatMap(({ object }) => Object.keys(object))])) {
    const scope = chain.find(({ object }) => Object.hasOwn(object, name));
    if (!scope) continue;
    const isInModule = !scopes.includes(scope);
    // V8 gives a new copy of a scope each time, so another object in it tells one store's scope from another's.
    const neighbour = objectsOf.get(scope)?.find((each) => each.name !== name);
    const home = neighbour?.value ?? `${about.location?.scriptId} ${scope.description}`;
    variables.set(name, { value: peek(scope.object, name), isInModule, home });
  }
  return { ...about, source: sourceOf(about.fn), variables, scopes };
}

/**
 * @param {unknown} start
 * @param {Key[]} path
 * @param {Closure} [closure] Its variables are the computed keys.
 * @returns {Resolved}
 */
export function descend(start, path, closure) {
  /** @type {Resolved} */
  const at = { value: start, trail: [start], keys: [] };
  for (const step of path) {
    const key = typeof step === 'string' ? step : closure?.variables.get(step.variable)?.value;
    if (!isReference(at.value) || (typeof key !== 'string' && typeof key !== 'number')) break;
    const known = remember(properties, at.value, () => new Map());
    const found = remember(known, `${key}`, () => values.propertyOf(at.value, `${key}`));
    const getter = found ? found.get : peek(values.trapsOf(at.value), 'get');
    const member = getter ?? found?.value;
    if ((found?.isInherited && isNative(member)) || (key === 'length' && Array.isArray(unwrap(at.value)))) break;
    const forwarder = open(getter);
    const forwarded = forwarder?.variables.get(forwarder.returns ?? '');
    at.value = forwarded ? forwarded.value : member;
    at.trail.push(at.value);
    at.keys.push(`${key}`);
    if (getter && !forwarded) return { ...at, isGetter: true };
  }
  return at;
}

/**
 * Returns undefined for a global, a parameter or `this`.
 * @param {Closure | undefined} closure
 * @param {Path} path
 * @returns {Resolved | undefined}
 */
export function resolve(closure, { name, keys }) {
  const variable = closure?.variables.get(name);
  return variable && { ...descend(variable.value, keys, closure), isInModule: variable.isInModule };
}

/**
 * Turns the read of a whole object into the reads that are made of it further on: by the function that it is passed
 * to, or through `this` by its own method. So `save(mutation)` reads only what `save` does.
 * @param {Closure} closure
 * @param {Read} read
 * @param {'reads' | 'writes'} [kind] What is wanted of the functions further on.
 * @param {unknown} [start] The value of the read's variable, if that is a parameter or `this`.
 * @returns {Read[]}
 */
export function narrow(closure, read, kind = 'reads', start = closure.variables.get(read.name)?.value, depth = 0) {
  const { value, trail, keys, isGetter } = descend(start, read.keys, closure);
  if (depth === CALLS_FOLLOWED || !isReference(value)) return [read];
  /** @param {Closure} callee Its reads may lead on to further writes. */
  const usesBy = (callee) => (kind === 'reads' ? callee.reads : [...callee.reads, ...callee.writes]);
  /**
   * @param {Closure} callee
   * @param {Read} inner
   * @param {unknown} object
   * @param {string[]} prefix
   */
  const onwards = (callee, inner, object, prefix) =>
    narrow(callee, inner, kind, object, depth + 1).map((each) => {
      // A computed key is a variable of the callee, so it is replaced by its value.
      const further = each.keys.every((key) => typeof key === 'string') ? each : descend(object, each.keys, callee);
      return { ...each, name: read.name, offset: read.offset, keys: [...prefix, ...further.keys] };
    });

  if (typeof value === 'function') {
    const method = keys.length > 0 && (read.isCalled || isGetter) && open(value);
    if (!method) return [read];
    const own = usesBy(method).filter(({ name }) => name === 'this');
    const further = own.flatMap((inner) => onwards(method, inner, trail.at(-2), keys.slice(0, -1)));
    return [read, ...further.map((each) => ({ ...each, isOfMethod: true }))];
  }
  const { passedTo } = read;
  const callee = passedTo?.isExact && open(resolve(closure, passedTo.callee)?.value);
  if (!callee || callee.takesAny || keys.length < read.keys.length) return [read];
  return usesBy(callee).flatMap((inner) => {
    const within = inner.name === `#${passedTo.index}` && keysWithin(passedTo.under, inner.keys);
    if (!within) return [];
    const isWrapped = inner.keys.length < passedTo.under.length;
    return isWrapped ? [{ ...read, passedTo: undefined }] : onwards(callee, { ...inner, keys: within }, value, keys);
  });
}
