// Decides which of the values that code reads can change without its effect or memo running again.
/** @import { Frame, Node, Value } from '../types.ts' */
/** @import { Read } from './render-inputs.js' */
import { ANY, callTaking, chainFrom, functionAround, nameOf, wrapped } from '../tree.js';
import { dependenciesOf, hookNameOf, isEffect, isMemo } from './hooks.js';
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

/**
 * What makes a hook run again: the values in its list, and the inputs that those are computed from.
 * @typedef {{ hook?: Node, listed: Value[], behind: Value[] }} Watched
 */

/** @type {Watched} */
const NOTHING = { listed: [], behind: [] };

/**
 * @param {Node} hook An effect or a memo.
 * @param {Frame} [frame]
 * @returns {Watched | undefined} Nothing if it runs after every render, or its list can't be read.
 */
export function watchedBy(hook, frame) {
  const dependencies = dependenciesOf(hook);
  if (typeof dependencies === 'string') return undefined;
  if (dependencies.some((node) => node.type === 'SpreadElement' || isNewInEachRender(node, [], frame)))
    return undefined;
  const listed = dependencies.flatMap((node) => valuesInRender(node, [], frame));
  // A memo that gives a function or an object gives a new one whenever one of its own dependencies changes.
  const inMemos = listed.flatMap(({ node, frame: inner }) => {
    const list = isMemo(node) && valuesOfMemo({ node, path: [], frame: inner }).some(isLiteral) && dependenciesOf(node);
    return Array.isArray(list) ? list.flatMap((item) => valuesInRender(item, [], inner)) : [];
  });
  return { hook, listed: [...listed, ...inMemos], behind: inputsBehind(listed) };
}

/** @param {Value} value */
const isLiteral = ({ node }) => /^(Object|Array|(Arrow)?Function)(Expression|Declaration)$/.test(node.type);

/** @type {(values: Value[], value: Value) => boolean} */
const includes = (values, { node, path }) => values.some((one) => one.node === node && startsPath(one.path, path));

/**
 * Follows reads through functions, memos and refs to the inputs that nothing in `watched` stands for.
 * @param {Read[]} reads
 * @param {Watched} watched
 * @param {Map<Node, Set<string>>} [visited]
 * @returns {(Read & { fault?: string })[]}
 */
export function staleReads(reads, watched, visited = new Map()) {
  return reads.flatMap((read) => {
    const { value } = read;
    const { node, path, frame } = value;
    /** @type {(values: Value[], against: Watched | undefined) => Read[]} */
    const staleAmong = (values, against) =>
      against
        ? staleReads(
            values.map((inner) => ({ ...read, value: inner })),
            against,
            visited,
          )
        : [];
    const isListed = includes(watched.listed, value);
    if (isInput(value) && hookNameOf(node) !== 'useRef') return isListed || !mayChange(read, watched) ? [] : [read];

    // Functions may refer to each other, so each is followed once.
    const key = `${path} ${read.seesLatestRef} ${watched.hook?.range} ${frame?.call.range}`;
    const keys = visited.get(node) ?? new Set();
    if (keys.has(key)) return [];
    visited.set(node, keys.add(key));

    if (isMemo(node)) {
      const values = valuesOfMemo(value);
      return [...staleAmong(values, watchedBy(node, frame)), ...staleAmong(values, isListed ? undefined : watched)];
    }
    if (hookNameOf(node) === 'useRef') {
      if (path[0] !== 'current' || isListed) return [];
      const updates = updatesOfRef(value);
      const lagging = updates.map(({ values, when }) => staleAmong(values, when));
      // A ref is stale if every effect that updates it misses a dependency.
      // A copy made at registration is stale anyway.
      if (lagging.every(({ length }) => length > 0)) return lagging.flat().map(() => ({ ...read, fault: 'staleRef' }));
      return read.seesLatestRef ? [] : updates.flatMap(({ values }) => staleAmong(values, watched));
    }
    if (isListed) return [];
    // What is handed to another file's function, as in `makeTool(value)`, is used in ways that can't be seen.
    const inner = readsIn(node, frame).map((one) => ({ ...one, isHandedOver: !one.isLater && path.length > 0 }));
    return staleReads(inner, watched, visited);
  });
}

/**
 * What a ref is set to, each with the dependencies that make it happen again. Without any, it happens in each render.
 * @param {Value} ref
 * @returns {{ values: Value[], when?: Watched }[]}
 */
function updatesOfRef({ node, path: [, ...path], frame }) {
  const variable = variableHolding(node);
  const writes = variable?.writes.filter(({ at }) => at[0] === 'current') ?? [];
  if (writes.length === 0 && (!variable || variable.reads.some(isSharedOrChanged))) return [{ values: [] }];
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
 * @param {Read & { isHandedOver?: boolean }} read
 * @param {Watched} watched
 */
function mayChange({ value, node, method, isCalled, isHandedOver }, { listed, behind }) {
  const hook = hookNameOf(value.node);
  const name = value.path.findLast((key) => key !== ANY) ?? nameOf(value.node);
  if (value.path.includes('current') || STEADY_HOOK.test(hook)) return false;

  // Text that is computed from a value stands for its data, but JSON leaves its functions out.
  const isHandler = isCalled || HANDLER_NAME.test(method ?? '');
  const whole = method ? { ...value, path: [...value.path, method] } : value;
  if (includes(listed, whole) || (!isHandler && includes(behind, whole))) return false;
  // Where a whole object is passed on, it isn't known which part is used, and that may be a listed one.
  const isPassedOn = callTaking(node) || wrapped(node).parent.id?.type === 'ObjectPattern';
  const isPartlyListed = behind.some((one) => one.path.at(-1) !== 'length' && includes([value], one));
  if (isPassedOn && isPartlyListed && !isHandler) return false;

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
