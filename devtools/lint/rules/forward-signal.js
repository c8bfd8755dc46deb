// Finds an `execute` that wraps another handler, and doesn't pass on the call's second argument.
/** @import { Node, Problem, SourceFile, Step, Value } from '../types.ts' */
import { typedWithoutParameters } from '../flow/declared-types.js';
import { stepsOf } from '../flow/steps.js';
import { callersOf, isOwnFunction, PICKS_AN_ELEMENT, valuesOf } from '../flow/values.js';
import { isExported, readsOfParameter } from '../flow/variables.js';
import { ANY, callTaking, chainFrom, isCall, nameOf, nodesIn } from '../tree.js';

const HANDLER_NAME =
  /^_?(user|original|inner|tool|latest)?(execute|executor|handler|run|callback|fn|impl)(Fn)?$|^on(Call|Execute|Invoke|Run)$/i;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function forwardSignal({ tools, nodes, text }) {
  const isTypedWithoutParameters = typedWithoutParameters(nodes, text);
  return tools.flatMap(({ node: tool, path, takenBy }) => {
    if (takenBy !== 'host') return [];
    const names = valuesOf(tool, [...path, 'name']);
    return valuesOf(tool, [...path, 'execute'])
      .filter((wrapper) => isOwnFunction(wrapper) && !mayUseSignal(wrapper.node, 1))
      .flatMap((wrapper) =>
        stepsOf([wrapper])
          .filter((step) => !step.waitsForEvent && isCall(step.call) && callsHandler(step, names))
          .filter(({ callees }) => !callees.some(isTypedWithoutParameters) && !takeNoOptions(callees))
          .map(({ call }) => ({
            node: call.callee,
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
function mayUseSignal({ params, body }, index, depth = 0) {
  if (depth > 5 || nodesIn(body).some(({ name }) => name === 'arguments')) return true;
  const parameter = params[index] ?? params.find((/** @type {Node} */ { type }) => type === 'RestElement');
  const indexInRest = String(index - params.length + 1);
  return (parameter ? readsOfParameter(parameter) : []).some((read) => {
    const [key = 'signal'] = chainFrom(read).keys;
    if (![ANY, 'signal', indexInRest, 'at', 'slice'].includes(key)) return false;
    const call = callTaking(read);
    const helpers = valuesOf(call?.callee);
    const position = call?.arguments.indexOf(read);
    return (
      helpers.length === 0 || helpers.some((one) => !isOwnFunction(one) || mayUseSignal(one.node, position, depth + 1))
    );
  });
}

/**
 * Whether a step runs a handler that could use the signal: one that the tool's author supplies, or one that asks for it.
 * @param {Step} step
 * @param {Value[]} toolNames
 */
const callsHandler = ({ call: { arguments: args }, callees }, toolNames) =>
  callees.some(({ node, path }) => {
    if (isOwnFunction({ node, path })) {
      return args.length < 2 && node.params[1] && nodesIn(node.params[1]).some(({ key }) => key?.name === 'signal');
    }
    if (!HANDLER_NAME.test(path.at(-1) ?? nameOf(node))) return false;
    // `db.execute(query)` is no tool's handler. `tool.execute(input)` is, if the tool's name comes from `tool` too.
    const owner = path.slice(0, -1).join();
    if (toolNames.some((name) => name.node === node && name.path.slice(0, -1).join() === owner)) return true;
    if (!node.parameter) return false;
    const name = path.at(-2) ?? node.name;
    if (/^(tool|spec|def|config)|^(execute|handler)$|Tool$/.test(name)) return true;
    if (path.at(-1) === 'execute' && args[0]?.variable?.declarations[0]?.parameter) return true;
    // A vaguer name counts only in a function that is also given the tool's name, and so serves any tool.
    const servesAnyTool = toolNames.some((one) => one.node.parameter?.fn === node.parameter?.fn);
    return servesAnyTool && (HANDLER_NAME.test(name) || /^(options|opts|props|params|args)$/.test(name));
  });

/**
 * Whether every function that a handler may be is in this file, and has no second parameter.
 * @param {Value[]} handlers
 */
const takeNoOptions = (handlers) =>
  handlers.some(isOwnFunction) &&
  handlers.every(({ node, path }) => {
    if (isOwnFunction({ node, path })) return node.params.length < 2 && node.params[0]?.type !== 'RestElement';
    // A private hook's parameter, a ref and a lookup in a list only pass on the functions that were found.
    if (node.parameter) return !isExported(node.parameter.fn) && callersOf(node.parameter.fn).length > 0;
    return /^use(Ref|Latest\w*)$/.test(node.hook) || (isCall(node) && PICKS_AN_ELEMENT.test(nameOf(node.callee)));
  });

/**
 * Turns `(input) => handler(input)` into `(input, options) => handler(input, options)`.
 * @param {Node} wrapper
 * @param {Node} call
 * @param {string} text
 * @returns {Problem['suggestion']}
 */
function passOptions(wrapper, call, text) {
  const isSingle = (/** @type {Node[]} */ list) => list.length === 1 && !/^(Rest|Spread)/.test(list[0]?.type ?? '');
  const isSimple = isSingle(wrapper.params) && isSingle(call.arguments) && call.fn === wrapper;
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
