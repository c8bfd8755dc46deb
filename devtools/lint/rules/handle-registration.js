// Finds a registration whose rejection is lost, or whose promise is mistaken for something else.
/** @import { Node, Problem, SourceFile } from '../types.ts' */
import { abortedEarly } from '../flow/aborts.js';
import { followPromises, isDiscarded } from '../flow/promises.js';
import { valuesOf } from '../flow/values.js';
import { ANY, isCall, isInside, nameNodeOf, nameOf, tryAround } from '../tree.js';

/** A method of one of these is called on a promise, or on a collection that holds some. */
const BUILT_INS = [Promise, Array, Map, Set];

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function handleRegistration(file) {
  if (file.registrations.length === 0) return [];
  const abortable = abortedEarly(file);
  const mistaken = takenForCleanUps(file);
  const [followAbortable, followOther] = [followPromises(true), followPromises(false)];
  return file.registrations.flatMap(({ call: registration }) => {
    if (file.fallbacks.has(registration)) return [];
    if (mistaken.has(registration)) return [{ node: nameNodeOf(registration), messageId: 'notACleanUp' }];
    const lossesOf = abortable.has(registration) ? followAbortable : followOther;
    return lossesOf(registration).map(({ messageId, node, call = registration }) => {
      const isDroppedHere = messageId === 'unhandled' && isCall(node) && isDiscarded(node);
      return {
        node: nameNodeOf(call),
        messageId: isDroppedHere && tryAround(node) ? 'notAwaited' : messageId,
        suggestion: isDroppedHere ? addCatch(node, registration.arguments[1], file.text) : undefined,
      };
    });
  });
}

/**
 * The values that are used as a function or a handle, as in `stop()` or `handle.unregister()`, and never as a promise.
 * @param {SourceFile} file
 */
function takenForCleanUps({ nodes, calls, effects }) {
  const callees = calls.map(({ callee }) => callee);
  /** @param {Node} callee */
  const isBuiltIn = (callee) => callee.object && BUILT_INS.some(({ prototype }) => nameOf(callee) in prototype);
  const asCleanUps = [
    ...callees.flatMap((callee) => (isBuiltIn(callee) ? [] : valuesOf(callee))),
    ...effects.flatMap(({ cleanups }) => cleanups),
  ];
  const asPromises = [
    ...callees.flatMap((callee) => (/^(then|catch)$/.test(nameOf(callee)) ? valuesOf(callee) : [])),
    ...nodes.flatMap(({ type, argument }) => (type === 'AwaitExpression' ? valuesOf(argument, [ANY]) : [])),
  ];
  const mistaken = new Set(asCleanUps.map(({ node }) => node));
  for (const { node } of asPromises) mistaken.delete(node);
  return mistaken;
}

/**
 * Adds a `catch` that reports a refusal. It is written with `?.`, since older browsers return no promise.
 * @param {Node} promise
 * @param {Node | undefined} options
 * @param {string} text
 * @returns {Problem['suggestion']}
 */
function addCatch(promise, options, text) {
  const signal = options?.properties?.find((/** @type {Node} */ { key }) => key?.name === 'signal')?.value;
  const isInReach = signal && nameOf(signal) && isInside(signal, promise) && signal.fn === promise.fn;
  if (options && !isInReach) return undefined;
  const report = "console.error('WebMCP refused a tool:', error);";
  const body = signal ? `if (!${text.slice(...signal.range)}.aborted) ${report}` : report;
  return [{ range: [promise.range[1], promise.range[1]], text: `?.catch((error) => { ${body} })` }];
}
