// Finds the signals that a clean-up aborts.
/** @import { Node, SourceFile, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { ANY, nameOf, resultsOf } from '../tree.js';
import { callsLeadingTo, nodesTestedBy, stepsOf } from './steps.js';
import { valuesOf } from './values.js';

const MEANS_UNMOUNTED = /abort(?!Controller)|cancel|dispos|mounted|active|alive|ignore|stopped/i;

/** @param {Value} value */
export const isController = ({ node }) => node.type === 'NewExpression' && nameOf(node.callee) === 'AbortController';

/**
 * The registrations that a clean-up aborts: an effect's, or one that a function returns for its caller's effect. An
 * abort rejects a registration that is still pending, as happens in each mount under StrictMode.
 * @param {SourceFile} file
 */
export function abortedEarly({ nodes, effects, registrations }) {
  const calls = new Set(registrations.map(({ call }) => call));
  const withControllers = new Set(nodes.flatMap((node) => (isController({ node, path: [] }) && node.fn) || []));
  // An async function hands out its clean-up only after what it awaits has settled.
  const makers = [...withControllers]
    .filter((fn) => !fn.async)
    .map((fn) => ({
      setups: [{ node: fn, path: [] }],
      cleanups: resultsOf(fn).flatMap((result) => [...valuesOf(result), ...valuesOf(result, [ANY])]),
    }));
  const steps = [...effects, ...makers].flatMap(({ setups, cleanups }) => {
    const run = [...cleanups, ...stepsOf(cleanups).flatMap(({ callees }) => callees)];
    const aborted = new Set(run.filter(({ path }) => path.join() === 'abort').map(({ node }) => node));
    return (aborted.size > 0 ? stepsOf(setups) : [])
      .filter(({ call, waitsForEvent }) => calls.has(call) && !waitsForEvent)
      .filter(({ call, frame }) => valuesOf(call.arguments[1], ['signal'], frame).some(({ node }) => aborted.has(node)))
      .filter((step) => !callsLeadingTo(step).some(followsAMountCheck));
  });
  return new Set(steps.map(({ call }) => call));
}

/**
 * Code that first asks whether it is still mounted runs later, and so skips StrictMode's first mount.
 * @param {Node} call
 */
const followsAMountCheck = ({ fn, range }) =>
  fn && scanned(nodesTestedBy(fn)).some((node) => node.range[0] < range[0] && MEANS_UNMOUNTED.test(nameOf(node)));
