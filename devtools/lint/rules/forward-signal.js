// Finds an `execute` that wraps another handler, and doesn't pass on the call's second argument.
/** @import { Frame, Node, Problem, SourceFile, Value } from '../types.ts' */
import { isTypedWithoutParameters, namedTypesIn } from '../flow/declared-types.js';
import { hookNameOf } from '../flow/hooks.js';
import { stepsOf } from '../flow/steps.js';
import { callersOf, functionsOf, isExported, isOwnFunction, valuesOf } from '../flow/values.js';
import { parameterOf, readsOfParameter, variableOf } from '../flow/variables.js';
import {
  ANY,
  callTaking,
  chainFrom,
  functionAround,
  isCall,
  nameOf,
  nodesIn,
  partsOf,
  unwrap,
  wrapped,
} from '../tree.js';

const HANDLER_NAME =
  /^_?(user|original|inner|tool|latest)?(execute|executor|handler|run|callback|fn|impl)(Fn)?$|^on(Call|Execute|Invoke|Run)$/i;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function forwardSignal({ tools, nodes, text }) {
  const namedTypes = namedTypesIn(nodes);
  return tools.flatMap(({ node: tool, path, takenBy }) => {
    if (takenBy !== 'host') return [];
    const names = valuesOf(tool, [...path, 'name']);
    return valuesOf(tool, [...path, 'execute'])
      .filter((wrapper) => isOwnFunction(wrapper) && !mayUseSignal(wrapper.node, 1))
      .flatMap((wrapper) =>
        stepsOf([wrapper])
          .filter(
            ({ call, frame, waitsForEvent }) => !waitsForEvent && isCall(call) && callsHandler(call, frame, names),
          )
          .filter(({ call, frame }) => !takesNoOptions(valuesOf(partsOf(call).callee, [], frame), namedTypes))
          .map(({ call }) => ({
            node: unwrap(call.callee),
            messageId: 'dropped',
            suggestion: passOptions(wrapper.node, call, text),
          })),
      );
  });
}

/**
 * Whether a function reads the signal of an argument, or hands the argument to code that may.
 * @param {Node} fn
 * @param {number} index
 * @returns {boolean}
 */
function mayUseSignal(fn, index, depth = 0) {
  /** @type {Node[]} */
  const parameters = fn.params.filter((/** @type {Node} */ node, /** @type {number} */ position) =>
    node.type === 'RestElement' ? position <= index : position === index,
  );
  if (depth > 5 || nodesIn(fn.body).some(({ name }) => name === 'arguments')) return true;
  return parameters.flatMap(readsOfParameter).some((read) => {
    const [key = 'signal'] = chainFrom(read).keys;
    const indexInRest = String(index - fn.params.length + 1);
    if (![ANY, 'signal', indexInRest, 'at', 'slice'].includes(key)) return false;
    const call = callTaking(read);
    const helpers = call ? valuesOf(call.callee) : [];
    const position = call?.arguments.indexOf(wrapped(read));
    return (
      helpers.length === 0 || helpers.some((one) => !isOwnFunction(one) || mayUseSignal(one.node, position, depth + 1))
    );
  });
}

/**
 * Whether a call runs a handler that could use the signal: one that the tool's author supplies, or one that asks for
 * it.
 * @param {Node} call
 * @param {Frame | undefined} frame
 * @param {Value[]} toolNames
 */
function callsHandler(call, frame, toolNames) {
  const { callee, args } = partsOf(call);
  const secondParameters =
    args.length < 2 ? functionsOf(callee, frame).flatMap(({ node }) => node.params[1] ?? []) : [];
  const namesInPatterns = secondParameters.flatMap((node) => nodesIn(node)).map(({ key }) => key?.name);
  if (namesInPatterns.includes('signal')) return true;

  return valuesOf(callee, [], frame).some(({ node, path }) => {
    if (isOwnFunction({ node, path }) || !HANDLER_NAME.test(path.at(-1) ?? nameOf(node))) return false;
    // `db.execute(query)` is no tool's handler. `tool.execute(input)` is, if the tool's name comes from `tool` too.
    const owner = path.slice(0, -1).join();
    if (toolNames.some((name) => name.node === node && name.path.slice(0, -1).join() === owner)) return true;
    const parameter = parameterOf(node);
    if (!parameter) return false;
    const name = path.at(-2) ?? node.name;
    if (/^(tool|spec|def|config)|^(execute|handler)$|Tool$/.test(name)) return true;
    if (path.at(-1) === 'execute' && args[0] && variableOf(unwrap(args[0]))?.writes[0]?.parameter) return true;
    // A vaguer name counts only in a function that is also given the tool's name, and so serves any tool.
    const servesAnyTool = toolNames.some((one) => parameterOf(one.node)?.fn === parameter.fn);
    return servesAnyTool && (HANDLER_NAME.test(name) || /^(options|opts|props|params|args)$/.test(name));
  });
}

/**
 * Whether a handler is known to have no use for the options: its type has no parameters, or every function that it
 * may be is in this file and has no second one.
 * @param {Value[]} handlers
 * @param {Map<string, Node>} namedTypes
 */
function takesNoOptions(handlers, namedTypes) {
  if (handlers.some((handler) => isTypedWithoutParameters(handler, namedTypes))) return true;
  return (
    handlers.some(isOwnFunction) &&
    handlers.every((handler) => {
      const { node } = handler;
      if (isOwnFunction(handler)) return node.params.length < 2 && node.params[0]?.type !== 'RestElement';
      // A ref, a lookup in a list and a private hook's parameter only pass on the functions that were found.
      const hook = parameterOf(node)?.fn;
      if (hook) return !isExported(hook) && callersOf(hook).length > 0;
      return (
        /^use(Ref|Latest\w*)$/.test(hookNameOf(node)) || (isCall(node) && /^(find|get|at)$/.test(nameOf(node.callee)))
      );
    })
  );
}

/**
 * Turns `(input) => handler(input)` into `(input, options) => handler(input, options)`.
 * @param {Node} wrapper
 * @param {Node} call
 * @param {string} text
 * @returns {Problem['suggestion']}
 */
function passOptions(wrapper, call, text) {
  const takesOnlyInput = wrapper.params.length === 1 && wrapper.params[0].type !== 'RestElement';
  const isSimple = takesOnlyInput && call.arguments.length === 1 && functionAround(call) === wrapper;
  if (!isSimple || nodesIn(wrapper).some(({ name }) => name === 'options')) return undefined;
  const [start, end] = wrapper.params[0].range;
  const after = text.slice(end, wrapper.body.range[0]).trimStart();
  if (!/^([,)]|=>)/.test(after)) return undefined;
  const parameters = `${text.slice(start, end)}, options`;
  const argumentEnd = call.range[1] - 1;
  const hasComma = /,\s*$/.test(text.slice(call.arguments[0].range[1], argumentEnd));
  return [
    { range: [start, end], text: after.startsWith('=>') ? `(${parameters})` : parameters },
    { range: [argumentEnd, argumentEnd], text: hasComma ? 'options' : ', options' },
  ];
}
