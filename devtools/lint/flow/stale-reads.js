// Decides which of the values that code reads can change without its effect or memo running again.
/** @import { Frame, Node, Value } from '../types.ts' */
/** @import { Read } from './render-inputs.js' */
import { scanned } from '../budget.js';
import { ANY, ancestorsOf, callTaking, chainFrom, nameOf } from '../tree.js';
import { dependenciesOf, hasUnknownElements, isEffect, isMemo, isNewInEachRender } from './dependencies.js';
import { includes, inputsBehind, isInput, readsIn, valuesOfMemo } from './render-inputs.js';
import { valuesInRender } from './values.js';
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
/** For code that sees every render. Only a memo or a ref on the way can keep an old value from it. */
export const EVERYTHING = { ...NOTHING };

/**
 * @param {Node} hook An effect or a memo. If its list can't be read, it counts as running after every render.
 * @param {Frame} [frame]
 * @returns {Watched}
 */
function watchedBy(hook, frame) {
  const dependencies = dependenciesOf(hook)?.map((one) => ({ ...one, frame }));
  if (!dependencies || dependencies.some((one) => hasUnknownElements(one) || isNewInEachRender(one))) return EVERYTHING;
  const listed = dependencies.flatMap(({ node, path }) => valuesInRender(node, path, frame));
  // A memo that gives a function or an object gives a new one whenever one of its own dependencies changes.
  const inMemos = listed.flatMap((memo) => {
    const list = isMemo(memo.node) && valuesOfMemo({ ...memo, path: [] }).some(isLiteral) && dependenciesOf(memo.node);
    return list ? list.flatMap(({ node, path }) => valuesInRender(node, path, memo.frame)) : [];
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
  [effect, ...ancestorsOf(registration).filter(isMemo)].map((hook) => watchedBy(hook));

/** @param {Value} value */
const isLiteral = ({ node }) => /^(Object|Array|(Arrow)?Function)(Expression|Declaration)$/.test(node.type);

/**
 * Follows reads through functions, memos and refs to the inputs that nothing in `start` stands for.
 * @param {Read[]} reads
 * @param {Watched} start
 * @param {Node[]} [refs] The refs that these reads are assigned to.
 * @returns {StaleRead[]}
 */
export function staleReads(reads, start, refs = []) {
  /** @type {StaleRead[]} */
  const stale = [];
  /** @type {{ read: StaleRead, watched: Watched }[]} */
  const waiting = [];
  /** @type {(next: StaleRead[], watched: Watched) => void} */
  const follow = (next, watched) => {
    for (const read of next) waiting.push({ read, watched });
  };
  const visited = new Set();

  follow(reads, start);
  for (const { read, watched } of waiting) {
    const { value } = read;
    const { node, path, frame } = value;
    /** @param {Value[]} values */
    const readsOf = (values) => values.map((inner) => ({ ...read, value: inner }));
    const isListed = includes(watched.listed, value);
    const isMissed = !isListed && watched !== EVERYTHING;
    if (isInput(value) && node.hook !== 'useRef') {
      if (isMissed && mayChange(read) && !isStoodFor(read, watched)) stale.push({ ...read, missedBy: watched.hook });
      continue;
    }

    // Functions may refer to each other, so each is followed once.
    const key = [node.range, path, read.seesLatestRef, watched.hook?.range, isMissed, frame?.call.range].join(' ');
    if (visited.has(key)) continue;
    visited.add(key);

    if (isMemo(node)) {
      const inner = readsOf(valuesOfMemo(value));
      follow(inner, watchedBy(node, frame));
      if (isMissed) follow(inner, watched);
    } else if (node.hook === 'useRef') {
      if (path[0] !== 'current' || isListed || refs.includes(node) || refs.length > MAX_REFS) continue;
      const updates = updatesOfRef(value);
      // A ref is stale if every effect that updates it misses a dependency.
      const lags = updates.every(
        ({ values, when }) => when !== EVERYTHING && staleReads(readsOf(values), when, [...refs, node]).length > 0,
      );
      if (lags) stale.push({ ...read, isInStaleRef: true });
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
 * What a ref is set to, each with what makes that happen again.
 * @param {Value} ref
 * @returns {{ values: Value[], when: Watched }[]}
 */
function updatesOfRef({ node, path: [, ...path], frame }) {
  const unknown = { values: [], when: EVERYTHING };
  const variable = variableHolding(node);
  const writes = scanned(variable?.writes ?? []).filter(({ at }) => at[0] === 'current');
  if (writes.length === 0) {
    const isShared = !variable || scanned(variable.reads).some(isPassedAsAWhole);
    return [isShared ? unknown : { values: valuesInRender(node.arguments[0], path, frame), when: NOTHING }];
  }
  return writes.map(({ source, at }) => {
    const hook = source.fn && callTaking(source.fn);
    const isInEffect = hook && isEffect(hook);
    // What an event handler or a tool stores in a ref isn't a render's value.
    if (at.length > 1 || !(isInEffect || source.fn === node.fn)) return unknown;
    return { values: valuesInRender(source, path, frame), when: isInEffect ? watchedBy(hook, frame) : EVERYTHING };
  });
}

/**
 * Other code that gets a ref may set it. A dependency list doesn't.
 * @param {Node} ref
 */
const isPassedAsAWhole = (ref) => chainFrom(ref).keys.length === 0 && ref.parent.type !== 'ArrayExpression';

/**
 * Whether an input is known to be of a kind that changes.
 * @param {StaleRead} read
 */
function mayChange({ value, node, method, isCalled, isHandedOver }) {
  const { hook, parent } = value.node;
  if (value.path.includes('current') || STEADY_HOOK.test(hook)) return false;
  if (/^use(State|Reducer)$/.test(hook)) return value.path[0] === '0' && parent.id?.elements?.length !== 1;
  const name = value.path.findLast((key) => key !== ANY) ?? nameOf(value.node);
  if ([name, nameOf(node), method ?? ''].some((one) => STEADY_NAME.test(one))) return false;
  if (DATA_METHOD.test(method ?? '')) return true;
  // A function from somebody else's hook, such as a store's action, often stays the same.
  if (hook) return !method && !isCalled && !isHandedOver;
  return !method || HANDLER_NAME.test(method) || /^(props|options|config)$/.test(name);
}

/**
 * Whether something in a dependency list stands for an input.
 * @param {Read} read
 * @param {Watched} watched
 */
function isStoodFor({ value, node, method, isCalled }, { listed, behind }) {
  const whole = method ? { ...value, path: [...value.path, method] } : value;
  if (includes(listed, whole)) return true;
  // Text that is computed from a value stands for its data, but JSON leaves its functions out.
  if (isCalled || HANDLER_NAME.test(method ?? '')) return false;
  if (includes(behind(), whole)) return true;
  // Where a whole object is passed on, it isn't known which part is used, and that may be a listed one.
  const isPassedOn =
    callTaking(node) || node.parent.id?.type === 'ObjectPattern' || node.parent.type === 'LogicalExpression';
  if (isPassedOn && behind().some((one) => one.path.at(-1) !== 'length' && includes([value], one))) return true;
  // The same goes for a list that is searched or counted, if some part of each element is listed.
  const list = value.path.at(-1) === 'length' ? value.path.slice(0, -1) : method && value.path;
  return list && behind().some((one) => includes([{ ...value, path: list }], one) && one.path[list.length] === ANY);
}
