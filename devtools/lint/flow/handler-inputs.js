// Finds what an effect depends on for its handlers' sake. None of that belongs in its dependency list.
/** @import { Effect, Node, Registration, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { ancestorsOf, callTaking } from '../tree.js';
import { includes, inputsBehind } from './render-inputs.js';
import { NOTHING, staleReads, watchedAround } from './stale-reads.js';
import { stepsOf } from './steps.js';
import { functionsOf, isOwnFunction, valuesInRender, valuesOf } from './values.js';
import { isExported, readsOfParameter, variableHolding } from './variables.js';

/** The parts of a tool that are objects or functions, and so are new in each render if they are written inline. */
const NOT_TEXT = /^(execute|handler|annotations|(input|output)?schema)$/i;

/**
 * @param {Effect} effect
 * @param {string} field
 */
const valuesOfField = ({ registrations }, field) =>
  registrations.flatMap(({ call, frame }) => valuesOf(call.arguments[0], [field], frame));

/**
 * Makes a test of whether an exported hook's parameter is the tool, a list of tools, or an object or function of one.
 * @param {Effect} effect
 * @returns {(parameter: Value) => boolean}
 */
export function isPartOfCallersTool(effect) {
  const { component: hook } = effect;
  if (!hook || !/^use[A-Z]/.test(variableHolding(hook)?.declarations[0]?.name) || !isExported(hook)) return () => false;

  /** @param {Value} value */
  const isGiven = ({ node }) => node.parameter?.fn === hook;
  /** @param {Value} value */
  const isNotText = ({ node, path }) => NOT_TEXT.test(path.at(-1) ?? node.name);
  // A hook that is also given the tool's name serves any tool, so whatever function it is given is the handler.
  const servesAnyTool = valuesOfField(effect, 'name').some(isGiven);
  const executes = valuesOfField(effect, 'execute');
  const wrappedHandlers = stepsOf(executes)
    .flatMap(({ callees }) => callees)
    .filter((callee) => isNotText(callee) || (servesAnyTool && callee.path.length === 0));
  const parts = [...executes, ...wrappedHandlers, ...valuesOfField(effect, 'inputSchema')].filter(isGiven);
  return (parameter) =>
    isGiven(parameter) && (isNotText(parameter) || scanned(parts).some((part) => includes([parameter], part)));
}

/**
 * The reads of state that only an effect's handlers make.
 * @param {Effect} effect
 * @param {Node} hook The effect's call.
 */
export function stateOnlyForHandlers(effect, hook) {
  /** @param {Registration} registration */
  const readsOf = ({ call, frame }) =>
    valuesInRender(call.arguments[0], ['execute'], frame).map((value) => ({ value, node: call, isCalled: true }));
  // A prop may never change, so only what a hook gives counts as state.
  const stateReads = staleReads(effect.registrations.flatMap(readsOf), NOTHING).filter(
    ({ value, isLater, isInStaleRef }) => value.node.hook && isLater && !isInStaleRef,
  );
  if (stateReads.length === 0) return [];

  const handlers = new Set(valuesOfField(effect, 'execute').flatMap((one) => (isOwnFunction(one) ? one.node : [])));
  /** @param {Node} read */
  const isInHandler = (read) => ancestorsOf(read).some((node) => handlers.has(node));
  const readElsewhere = inputsBehind(effect.setups, (read) => isInHandler(read) || isPassedTo(read, isInHandler));
  // State that the list misses is for `fresh-tool` to report.
  const missed = effect.registrations.flatMap((one) =>
    watchedAround(hook, one.call).flatMap((watched) => staleReads(readsOf(one), watched)),
  );
  const excluded = [...readElsewhere, ...missed.map(({ value }) => value)];
  return stateReads.filter(({ value }) => !overlaps(excluded, value));
}

/** @type {(values: Value[], value: Value) => boolean} */
export const overlaps = (values, value) => includes(values, value) || values.some((one) => includes([value], one));

/**
 * Whether a value is passed, as in `makeTools({ cart })`, to a function of this file that reads it only in some places.
 * @param {Node} read
 * @param {(read: Node) => boolean} isSuchAPlace
 */
function isPassedTo(read, isSuchAPlace) {
  const argument = read.parent.type === 'Property' ? read.parent.parent : read;
  const call = callTaking(argument);
  const parameter = call && functionsOf(call.callee)[0]?.node.params[call.arguments.indexOf(argument)];
  return Boolean(parameter) && readsOfParameter(parameter).every(isSuchAPlace);
}
