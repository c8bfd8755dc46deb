// Finds what an effect depends on for its handlers' sake. None of that belongs in its dependency list.
/** @import { Effect, Node, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { ancestorsOf, callTaking, partsOf, wrapped } from '../tree.js';
import { hookNameOf } from './hooks.js';
import { inputsBehind } from './render-inputs.js';
import { includes, NOTHING, staleReads, watchedAround } from './stale-reads.js';
import { stepsOf } from './steps.js';
import { functionsOf, isExported, isOwnFunction, valuesInRender, valuesOf } from './values.js';
import { parameterOf, readsOfParameter, variableHolding } from './variables.js';

/** The parts of a tool that are objects or functions, and so are new in each render if they are written inline. */
const NOT_TEXT = /^(execute|handler|annotations|(input|output)?schema)$/i;

/**
 * @param {Effect} effect
 * @param {string} field
 */
const valuesOfField = ({ registrations }, field) =>
  registrations.flatMap(({ args, frame }) => valuesOf(args[0], [field], frame));

/**
 * Makes a test of whether an exported hook's parameter is the tool, a list of tools, or an object or function of one.
 * @param {Effect} effect
 * @returns {(parameter: Value) => boolean}
 */
export function isPartOfCallersTool(effect) {
  const { component: hook } = effect;
  const name = hook && variableHolding(hook)?.declarations[0]?.name;
  if (!hook || !/^use[A-Z]/.test(name) || !isExported(hook)) return () => false;

  /** @param {Value} value */
  const isGiven = ({ node }) => parameterOf(node)?.fn === hook;
  /** @param {Value} value */
  const isNotText = ({ node, path }) => NOT_TEXT.test(path.at(-1) ?? node.name);
  // A hook that is also given the tool's name serves any tool, so whatever function it is given is the handler.
  const servesAnyTool = valuesOfField(effect, 'name').some(isGiven);
  const executes = valuesOfField(effect, 'execute');
  const wrappedHandlers = stepsOf(executes.filter(isOwnFunction))
    .flatMap(({ call, frame }) => valuesOf(partsOf(call).callee, [], frame))
    .filter((callee) => isNotText(callee) || (servesAnyTool && callee.path.length === 0));
  const parts = [...executes, ...wrappedHandlers, ...valuesOfField(effect, 'inputSchema')].filter(isGiven);
  return (parameter) =>
    isGiven(parameter) && (isNotText(parameter) || scanned(parts).some((part) => includes([parameter], part)));
}

/**
 * Makes a search for the state that a dependency follows, if only the effect's handlers read that state.
 * @param {Effect} effect
 */
export function stateOnlyForHandlers(effect) {
  const { call: hook, registrations } = effect;
  if (!hook) return () => undefined;
  /** @param {Effect['registrations'][number]} registration */
  const readsOf = ({ call, args, frame }) =>
    valuesInRender(args[0], ['execute'], frame).map((value) => ({ value, node: call, isCalled: true }));
  // A prop may never change, so only what a hook gives counts as state.
  const stateReads = staleReads(registrations.flatMap(readsOf), NOTHING).filter(
    ({ value, isLater, isInStaleRef }) => hookNameOf(value.node) && isLater && !isInStaleRef,
  );
  if (stateReads.length === 0) return () => undefined;

  const handlers = new Set(valuesOfField(effect, 'execute').flatMap((one) => (isOwnFunction(one) ? one.node : [])));
  /** @param {Node} read */
  const isInHandler = (read) => ancestorsOf(read).some((node) => handlers.has(node));
  const readElsewhere = inputsBehind(effect.setups, (read) => isInHandler(read) || isPassedTo(read, isInHandler));
  // State that the list misses is for `fresh-tool` to report.
  const missed = registrations.flatMap((one) =>
    watchedAround(hook, one.call).flatMap((watched) => staleReads(readsOf(one), watched)),
  );
  const excluded = [...readElsewhere, ...missed.map(({ value }) => value)];
  const candidates = stateReads.filter(({ value }) => !overlaps(excluded, value));

  /** @param {Node} dependency */
  return (dependency) => {
    const inputs = inputsBehind(valuesInRender(dependency));
    return candidates.find(({ value }) => overlaps(inputs, value));
  };
}

/** @type {(values: Value[], value: Value) => boolean} */
const overlaps = (values, value) => scanned(values).some((one) => includes([one], value) || includes([value], one));

/**
 * Whether a value is passed, as in `makeTools({ cart })`, to a function of this file that reads it only in some places.
 * @param {Node} read
 * @param {(read: Node) => boolean} isSuchAPlace
 */
function isPassedTo(read, isSuchAPlace) {
  const argument = read.parent.type === 'Property' ? read.parent.parent : read;
  const call = callTaking(argument);
  const parameter = call && functionsOf(call.callee)[0]?.node.params[call.arguments.indexOf(wrapped(argument))];
  return Boolean(parameter) && readsOfParameter(parameter).every(isSuchAPlace);
}
