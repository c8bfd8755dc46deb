// Checks that the clean-up of an effect aborts the signal of each tool that the effect registers.
/** @import { Effect, Frame, Node, Problem, SourceFile, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { isController } from '../flow/early-aborts.js';
import { hookNameOf, isEffect } from '../flow/hooks.js';
import { outermostCall, stepsOf } from '../flow/steps.js';
import { functionsOf, isOwnFunction, usesOf, valuesOf } from '../flow/values.js';
import { variableHolding } from '../flow/variables.js';
import {
  ANY,
  ancestorsOf,
  callTaking,
  fullNameOf,
  functionAround,
  isCall,
  isFunction,
  isInside,
  nameNodeOf,
  nameOf,
  nodesIn,
  partsOf,
  wrapped,
} from '../tree.js';

/** These are known not to run a callback when the component unmounts. */
const NOT_A_CLEAN_UP = /^(then|catch|finally|setTimeout|addEventListener|forEach|map)$/;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function withdrawTool(file) {
  return file.effects.flatMap((effect) =>
    effect.registrations.flatMap((registration) => {
      const messageId = !file.fallbacks.has(registration.call) && faultOf(registration, effect, file);
      // A missing abort is this effect's fault, even if the registration is in a helper that others share.
      const isShared = messageId === 'noAbort' && effect.component && !isInside(registration.call, effect.component);
      const call = isShared ? outermostCall(registration.call, registration.frame) : registration.call;
      return messageId ? [{ node: nameNodeOf(call), messageId }] : [];
    }),
  );
}

/**
 * @param {Effect['registrations'][number]} registration
 * @param {Effect} effect
 * @param {SourceFile} file
 */
function faultOf({ args, frame, owners }, effect, file) {
  if (args.some(({ type }) => type === 'SpreadElement')) return undefined;
  const [tool, options] = args;
  const signals = signalsOf(options, ['signal'], frame);
  if (signals.length === 0) {
    if (valuesOf(tool, ['signal'], frame).some(({ node }) => isController(node))) return 'misplaced';
    // Code written wholly for the old API has one fault, and `current-api` reports it.
    const unregisters = cleanUpCalls(effect).some(({ call }) => /^(unregister|clearContext)/.test(nameOf(call.callee)));
    return unregisters && !owners.has('document') ? undefined : 'noSignal';
  }
  if (options && nameOf(options) === 'signal') return 'misplaced';
  if (!signals.every(({ node }) => isController(node))) return undefined;
  if (signals.every(({ path }) => path.join() !== 'signal')) return 'misplaced';
  if (signals.some(({ node }) => mayBeAborted(node, effect, file))) return undefined;
  return effect.call && effect.setups.some(({ node }) => node.async) ? 'asyncEffect' : 'noAbort';
}

/**
 * A ref's or a state's own hook is left out where a controller is known to be kept in it.
 * @param {Node | undefined} node
 * @param {string[]} path
 * @param {Frame | undefined} frame
 * @returns {Value[]}
 */
function signalsOf(node, path, frame) {
  const values = valuesOf(node, path, frame).flatMap((value) =>
    isCall(value.node) && fullNameOf(value.node) === 'AbortSignal.any'
      ? valuesOf(value.node.arguments[0], [ANY], value.frame)
      : [value],
  );
  const hasController = values.some((value) => isController(value.node));
  return values.filter((value) => !(hasController && /^use(Ref|State)$/.test(hookNameOf(value.node))));
}

/** @param {Effect} effect */
const cleanUpCalls = ({ cleanups }) => stepsOf(cleanups.filter(isOwnFunction));

/**
 * @param {Node} controller
 * @param {Effect} effect
 * @param {SourceFile} file
 */
function mayBeAborted(controller, effect, { calls }) {
  /** @type {(call: Node, frame?: Frame) => boolean} */
  function mayAbort(call, frame) {
    const { callee } = partsOf(call);
    const methods = valuesOf(callee, [], frame).filter(({ path }) => path.at(-1) === 'abort');
    if (methods.length === 0) return nameOf(callee) === 'abort' && functionsOf(callee, frame).length === 0;
    const controllers = methods.filter(({ node }) => isController(node));
    return (
      controllers.length === 0 || controllers.some(({ node, path }) => node === controller && path[0] !== 'signal')
    );
  }

  /** @param {Effect} one */
  const aborts = (one) => cleanUpCalls(one).some(({ call, frame }) => mayAbort(call, frame));
  if (aborts(effect)) return true;
  // A controller that is kept in a ref may be aborted by another effect of the same component.
  const siblings = scanned(effect.siblings);
  if (siblings.some(aborts)) return true;

  /** @param {Node} node */
  const holdsController = (node) =>
    [...valuesOf(node), ...valuesOf(node, [ANY])].some((value) => value.node === controller && !value.path.length);
  /** @param {Node} call */
  const isOutsideCode = (call) =>
    call.arguments[0]?.value === 'abort' ||
    (functionsOf(call.callee).length === 0 && !NOT_A_CLEAN_UP.test(nameOf(call.callee)));
  const holder = variableHolding(controller);
  if (holder?.declarations.some(({ parent }) => parent.parent?.parent?.type === 'ExportNamedDeclaration')) return true;
  const hasCleanUp = siblings.some(({ cleanups }) => cleanups.length > 0);
  const homes = [ancestorsOf(controller).findLast(isFunction), effect.component];

  // What is left is to see whether the controller, or a function that aborts it, gets out of sight.
  const nearby = homes.flatMap((home) => (home ? nodesIn(home).filter(isCall) : scanned(calls)));
  return nearby.some((call) => {
    if (/^(registerTool|use(Ref|State|Memo|Callback))$/.test(nameOf(call.callee)) || isEffect(call)) return false;
    const isStored = /^(push|add|set)$/.test(nameOf(call.callee));
    if (call.arguments.some(holdsController)) return isOutsideCode(call) && (hasCleanUp || !isStored);
    if (nameOf(call.callee) !== 'abort' || !mayAbort(call)) return false;
    // A function that aborts, and is handed to code that can't be seen, may well be called on unmounting.
    const fn = functionAround(call);
    const uses = fn ? usesOf(fn) : [];
    const takers = uses.flatMap((use) => callTaking(use) ?? []).filter((taker) => !isEffect(taker));
    const isExported = uses.some((use) => wrapped(use).parent.type.startsWith('Export'));
    return isExported || takers.some((taker) => isOutsideCode(taker) && hookNameOf(taker) !== 'useCallback');
  });
}
