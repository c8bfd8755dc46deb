// Checks that the clean-up of an effect aborts the signal of each tool that the effect registers.
/** @import { Effect, Node, Problem, Registration, SourceFile, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { isController } from '../flow/aborts.js';
import { isEffect } from '../flow/dependencies.js';
import { outermostCall, stepsOf } from '../flow/steps.js';
import { functionsOf, isOwnFunction, valuesOf } from '../flow/values.js';
import { isExported, takersOf } from '../flow/variables.js';
import { ANY, ancestorsOf, fullNameOf, isCall, isFunction, isInside, nameNodeOf, nameOf, nodesIn } from '../tree.js';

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
      return messageId
        ? [{ node: nameNodeOf(isShared ? outermostCall(registration) : registration.call), messageId }]
        : [];
    }),
  );
}

/**
 * @param {Registration} registration
 * @param {Effect} effect
 * @param {SourceFile} file
 */
function faultOf({ call, frame, owners }, effect, file) {
  if (call.arguments.some((/** @type {Node} */ { type }) => type === 'SpreadElement')) return undefined;
  const [tool, options] = call.arguments;
  const signals = signalsAmong(valuesOf(options, ['signal'], frame));
  if (signals.length === 0) {
    if (valuesOf(tool, ['signal'], frame).some(isController)) return 'misplaced';
    // Code written wholly for the old API has one fault, and `current-api` reports it.
    const unregisters = stepsOf(effect.cleanups).some((step) =>
      /^(unregister|clearContext)/.test(nameOf(step.call.callee)),
    );
    return unregisters && !owners.has('document') ? undefined : 'noSignal';
  }
  if (nameOf(options) === 'signal') return 'misplaced';
  if (!signals.every(isController)) return undefined;
  if (signals.every(({ path }) => path.join() !== 'signal')) return 'misplaced';
  // A controller that is kept in a ref may be aborted by any effect of the same component.
  const siblings = scanned(file.effects).filter(({ component }) => component === effect.component);
  const isAborted = [effect, ...siblings].some(({ cleanups }) =>
    stepsOf(cleanups).some((step) => signals.some(({ node }) => mayAbort(step, node))),
  );
  if (isAborted || signals.some(({ node }) => getsOutOfSight(node, siblings, file))) return undefined;
  return effect.call && effect.setups.some(({ node }) => node.async) ? 'asyncEffect' : 'noAbort';
}

/**
 * A ref's or a state's own hook is left out where a controller is known to be kept in it.
 * @param {Value[]} given
 */
function signalsAmong(given) {
  const values = given.flatMap((value) =>
    isCall(value.node) && fullNameOf(value.node) === 'AbortSignal.any'
      ? valuesOf(value.node.arguments[0], [ANY], value.frame)
      : [value],
  );
  return values.some(isController) ? values.filter(({ node }) => !/^use(Ref|State)$/.test(node.hook)) : values;
}

/**
 * Whether a call is of an `abort`, and isn't known to be another controller's.
 * @param {{ call: Node, callees: Value[] }} step
 * @param {Node} controller
 */
function mayAbort({ call, callees }, controller) {
  const methods = callees.filter(({ path }) => path.at(-1) === 'abort');
  if (methods.length === 0) return nameOf(call.callee) === 'abort' && !callees.some(isOwnFunction);
  const known = methods.filter(isController);
  return known.length === 0 || known.some(({ node, path }) => node === controller && path[0] !== 'signal');
}

/**
 * Whether a controller, or a function that aborts it, is handed to code that may well use it on unmounting.
 * @param {Node} controller
 * @param {Effect[]} effects Those of its component.
 * @param {SourceFile} file
 */
function getsOutOfSight(controller, effects, { calls }) {
  /** @param {Node} node */
  const holdsController = (node) =>
    [...valuesOf(node), ...valuesOf(node, [ANY])].some((value) => value.node === controller && !value.path.length);
  /** @param {Node} call */
  const isOutsideCode = (call) =>
    call.arguments[0]?.value === 'abort' ||
    (functionsOf(call.callee).length === 0 && !NOT_A_CLEAN_UP.test(nameOf(call.callee)));
  /** @param {Node} call */
  const isKnown = (call) => /^(registerTool|use(Ref|State|Memo|Callback))$/.test(nameOf(call.callee)) || isEffect(call);

  if (isExported(controller)) return true;
  const hasCleanUp = effects.some(({ cleanups }) => cleanups.length > 0);
  const homes = [ancestorsOf(controller).findLast(isFunction), effects[0]?.component];
  const nearby = homes.flatMap((home) => (home ? nodesIn(home).filter(isCall) : scanned(calls)));
  return nearby.some((call) => {
    const { callee, fn } = call;
    const isLost = /^(push|add|set)$/.test(nameOf(callee)) && !hasCleanUp;
    if (call.arguments.some(holdsController)) return !isKnown(call) && !isLost && isOutsideCode(call);
    if (!fn || nameOf(callee) !== 'abort' || !mayAbort({ call, callees: valuesOf(callee) }, controller)) return false;
    return (
      isExported(fn) ||
      takersOf(fn).some((taker) => !isEffect(taker) && taker.hook !== 'useCallback' && isOutsideCode(taker))
    );
  });
}
