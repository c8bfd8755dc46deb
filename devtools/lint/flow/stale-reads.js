// Decides which of the values that code reads can change without its effect or memo running again.
/** @import { Frame, Node, Value } from '../types.ts' */
/** @import { Read } from './render-inputs.js' */
import { scanned } from '../budget.js';
import { ANY, ancestorsOf, callTaking, chainFrom, functionAround, nameOf, wrapped } from '../tree.js';
import { dependenciesOf } from './dependencies.js';
import { hookNameOf, isEffect, isMemo } from './hooks.js';
import { isNewInEachRender } from './new-values.js';
import { inputsBehind, isInput, readsIn, valuesOfMemo } from './render-inputs.js';
import { startsPath, valuesInRender } from './values.js';
import { variableHolding } from './variables.js';

/** By convention, these keep their identity from one render to the next. */
const STEADY_NAME = /^(set|get|initial|default)[A-Z]|^dispatch$|(^r|R)ef$|([sS]tore|[cC]lient|[aA]pi|[rR]egistry)$/;
const STEADY_HOOK = /^use(Id|EffectEvent|Event\w*|Latest\w*|\w*(Ref|Dispatch|Client|Api|Callback|Fn)|Navigate|Router)$/;
/** A call of one of these shows that a value is data, which a render replaces, and not a service that stays. */
const DATA_METHOD =
  /^(map|flatMap|filter|find\w*|reduce|some|every|forEach|includes|indexOf|slice|concat|join|at|trim|to[A-Z]\w+)$/;
const HANDLER_NAME = /^(execute|handler|run|callback|on[A-Z]\w*)$/;
/** How many refs that are set from each other are followed. */
const MAX_REFS = 20;

/**
 * What makes a hook run again: the values in its list, and the inputs that those are computed from.
 * @typedef {{ hook?: Node, listed: Value[], behind: () => Value[] }} Watched
 */

/** @typedef {Read & { isHandedOver?: boolean, isInStaleRef?: boolean, missedBy?: Node }} StaleRead */

/** @type {Watched} */
export const NOTHING = { listed: [], behind: () => [] };
/**
 * For code that sees every render. Only a memo or a ref on the way can keep an old value from it.
 * @type {Watched}
 */
export const EVERYTHING = { listed: [], behind: () => [] };

/**
 * @param {Node} hook An effect or a memo.
 * @param {Frame} [frame]
 * @returns {Watched | undefined} Nothing if it runs after every render, or its list can't be read.
 */
function watchedBy(hook, frame) {
  const dependencies = dependenciesOf(hook);
  if (typeof dependencies === 'string') return undefined;
  if (dependencies.some((node) => node.type === 'SpreadElement' || isNewInEachRender(node, frame))) return undefined;
  const listed = dependencies.flatMap((node) => valuesInRender(node, [], frame));
  // A memo that gives a function or an object gives a new one whenever one of its own dependencies changes.
  const inMemos = listed.flatMap(({ node, frame: inner }) => {
    const list = isMemo(node) && valuesOfMemo({ node, path: [], frame: inner }).some(isLiteral) && dependenciesOf(node);
    return Array.isArray(list) ? list.flatMap((item) => valuesInRender(item, [], inner)) : [];
  });
  // In a chain of memos each stands on all the others, so this is worked out only where it is needed.
  /** @type {Value[] | undefined} */
  let inputs;
  return { hook, listed: [...listed, ...inMemos], behind: () => (inputs ??= inputsBehind(listed)) };
}

/**
 * What makes a registration happen again. Inside a `useCallback` it sees the render of that callback, which may be
 * older than the effect's.
 * @param {Node} effect
 * @param {Node} registration
 */
export const watchedAround = (effect, registration) =>
  [effect, ...ancestorsOf(registration).filter(isMemo)].map((hook) => watchedBy(hook) ?? EVERYTHING);

/** @param {Value} value */
const isLiteral = ({ node }) => /^(Object|Array|(Arrow)?Function)(Expression|Declaration)$/.test(node.type);

/** @type {(values: Value[], value: Value) => boolean} */
export const includes = (values, { node, path }) =>
  scanned(values).some((one) => one.node === node && startsPath(one.path, path));

/**
 * Follows reads through functions, memos and refs to the inputs that nothing in `start` stands for.
 * @param {Read[]} reads
 * @param {Watched} start
 * @returns {StaleRead[]}
 */
export function staleReads(reads, start, refDepth = 0) {
  /** @type {StaleRead[]} */
  const stale = [];
  /** @type {{ read: StaleRead, watched: Watched }[]} */
  const waiting = reads.map((read) => ({ read, watched: start }));
  const visited = new Set();

  for (const { read, watched } of waiting) {
    const { value } = read;
    const { node, path, frame } = value;
    /** @param {Value[]} values */
    const readsOf = (values) => values.map((inner) => ({ ...read, value: inner }));
    /** @type {(next: StaleRead[], against: Watched | undefined) => void} */
    const follow = (next, against) => {
      if (against) for (const one of next) waiting.push({ read: one, watched: against });
    };
    const isListed = includes(watched.listed, value);
    const isRef = hookNameOf(node) === 'useRef';
    if (isInput(value) && !isRef) {
      if (watched !== EVERYTHING && !isListed && mayChange(read, watched))
        stale.push({ ...read, missedBy: watched.hook });
      continue;
    }

    // Functions may refer to each other, so each is followed once.
    const key = [
      node.range,
      path,
      read.seesLatestRef,
      watched.hook?.range ?? watched === EVERYTHING,
      frame?.call.range,
    ];
    if (visited.has(key.join(' '))) continue;
    visited.add(key.join(' '));

    if (isMemo(node)) {
      const inner = readsOf(valuesOfMemo(value));
      follow(inner, watchedBy(node, frame) ?? EVERYTHING);
      if (!isListed && watched !== EVERYTHING) follow(inner, watched);
    } else if (isRef) {
      if (path[0] !== 'current' || isListed || refDepth > MAX_REFS) continue;
      const updates = updatesOfRef(value);
      // A ref is stale if every effect that updates it misses a dependency.
      const lagging = updates.map(({ values, when }) => (when ? staleReads(readsOf(values), when, refDepth + 1) : []));
      if (lagging.every(({ length }) => length > 0)) stale.push({ ...read, isInStaleRef: true });
      // What is copied from a ref at registration is as old as the registration.
      else follow(readsOf(updates.flatMap(({ values }) => values)), read.seesLatestRef ? EVERYTHING : watched);
    } else if (!isListed) {
      // What is handed to another file's function, as in `makeTool(value)`, is used in ways that can't be seen.
      const inner = readsIn(node, frame).map((one) => ({ ...one, isHandedOver: !one.isLater && path.length > 0 }));
      follow(inner, watched);
    }
  }
  return stale;
}

/**
 * What a ref is set to, each with the dependencies that make it happen again. Without any, it happens in each render.
 * @param {Value} ref
 * @returns {{ values: Value[], when?: Watched }[]}
 */
function updatesOfRef({ node, path: [, ...path], frame }) {
  const variable = variableHolding(node);
  const writes = scanned(variable?.writes ?? []).filter(({ at }) => at[0] === 'current');
  if (writes.length === 0 && (!variable || scanned(variable.reads).some(isSharedOrChanged))) return [{ values: [] }];
  if (writes.length === 0) return [{ values: valuesInRender(node.arguments[0], path, frame), when: NOTHING }];
  return writes.map(({ source, at }) => {
    const fn = functionAround(source);
    const hook = fn && callTaking(fn);
    const isInEffect = hook && isEffect(hook);
    // What an event handler or a tool stores in a ref isn't a render's value.
    if (at.length > 1 || !(isInEffect || fn === functionAround(node))) return { values: [] };
    return { values: valuesInRender(source, path, frame), when: isInEffect ? watchedBy(hook, frame) : undefined };
  });
}

/**
 * Whether a use of a ref may change it without an assignment, as passing it to other code may.
 * @param {Node} ref
 */
function isSharedOrChanged(ref) {
  const { keys, end } = chainFrom(ref);
  return keys.length === 0 ? end.parent.type !== 'ArrayExpression' : end.parent.type === 'UpdateExpression';
}

/**
 * Whether an input is known to be of a kind that changes, and nothing in the dependency list stands for it.
 * @param {StaleRead} read
 * @param {Watched} watched
 */
function mayChange({ value, node, method, isCalled, isHandedOver }, { listed, behind }) {
  const hook = hookNameOf(value.node);
  const name = value.path.findLast((key) => key !== ANY) ?? nameOf(value.node);
  if (value.path.includes('current') || STEADY_HOOK.test(hook)) return false;

  // Text that is computed from a value stands for its data, but JSON leaves its functions out.
  const isHandler = isCalled || HANDLER_NAME.test(method ?? '');
  const whole = method ? { ...value, path: [...value.path, method] } : value;
  if (includes(listed, whole) || (!isHandler && includes(behind(), whole))) return false;
  // Where a whole object is passed on, it isn't known which part is used, and that may be a listed one.
  const { parent } = wrapped(node);
  const isPassedOn = callTaking(node) || parent.id?.type === 'ObjectPattern' || parent.type === 'LogicalExpression';
  const isPartlyListed = behind().some((one) => one.path.at(-1) !== 'length' && includes([value], one));
  if (isPassedOn && isPartlyListed && !isHandler) return false;
  // The same goes for a list that is searched or counted, if some part of each element is listed.
  const list = name === 'length' ? value.path.slice(0, -1) : method && value.path;
  const coversList = (/** @type {Value} */ one) =>
    list && includes([{ ...value, path: list }], one) && one.path[list.length] === ANY;
  if (!isHandler && behind().some(coversList)) return false;

  if (/^use(State|Reducer)$/.test(hook)) {
    const pattern = wrapped(value.node).parent.id;
    return value.path[0] === '0' && pattern?.elements?.length !== 1;
  }
  if ([name, nameOf(node), method ?? ''].some((one) => STEADY_NAME.test(one))) return false;
  if (DATA_METHOD.test(method ?? '')) return true;
  // A function from somebody else's hook, such as a store's action, often stays the same.
  if (hook) return !method && !isCalled && !isHandedOver;
  return !method || HANDLER_NAME.test(method) || /^(props|options|config)$/.test(name);
}
