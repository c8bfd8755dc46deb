// Finds what a registered tool keeps from a render, although the effect doesn't run again when it changes.
/** @import { Read } from '../flow/render-inputs.js' */
/** @import { Frame, Node, Problem, SourceFile } from '../types.ts' */
import { isMemo } from '../flow/hooks.js';
import { staleReads, watchedBy } from '../flow/stale-reads.js';
import { outermostCall } from '../flow/steps.js';
import { valuesInRender } from '../flow/values.js';
import { variableOf } from '../flow/variables.js';
import { ancestorsOf, isInside, nameNodeOf, unwrap } from '../tree.js';

const USUAL_FIELDS = ['name', 'description', 'inputSchema'];
/** A tool that is spread may not have these at all, so they count only in a file that names them. */
const RARER_FIELDS = ['title', 'outputSchema', 'annotations'];

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function freshTool({ effects, nodes, text }) {
  const words = new Set(nodes.map(({ name }) => name));
  const fields = [...USUAL_FIELDS, ...RARER_FIELDS.filter((field) => words.has(field))];

  return effects.flatMap(({ call: effect, component, registrations }) => {
    return registrations.flatMap(({ call, args, frame }) => {
      // A registration inside a `useCallback` sees the render of that callback, which may be older than the effect's.
      const hooks = effect ? [effect, ...ancestorsOf(call).filter(isMemo)] : [];
      const lists = hooks.flatMap((hook) => watchedBy(hook) ?? []);
      /**
       * One finding for each prop or state, however many of the tool's fields read it.
       * @type {Map<Node, Problem>}
       */
      const problems = new Map();
      for (const field of ['execute', ...fields]) {
        const reads = readsOfField(args[0], field, frame);
        for (const { node, value, fault } of lists.flatMap((watched) => staleReads(reads, watched))) {
          if (problems.has(value.node)) continue;
          const name = text.slice(...unwrap(node).range).split('\n')[0] ?? '';
          const messageId = fault ?? (field === 'execute' ? 'staleHandler' : 'staleContract');
          // Other components may use the same helper correctly, so the finding stays in this one.
          const underlined =
            component && isInside(node, component) ? unwrap(node) : nameNodeOf(outermostCall(call, frame));
          problems.set(value.node, { node: underlined, messageId, data: { name, field } });
        }
      }
      return [...problems.values()];
    });
  });
}

/**
 * @param {Node | undefined} tool
 * @param {string} field
 * @param {Frame | undefined} frame
 * @returns {Read[]}
 */
function readsOfField(tool, field, frame) {
  if (!tool) return [];
  const node = nodeOfField(tool, field, frame);
  return valuesInRender(tool, [field], frame).map((value) => ({ value, node, isCalled: field === 'execute' }));
}

/**
 * The expression to underline: the field's own, or else the tool as the effect hands it to a helper.
 * @type {(tool: Node, field: string, frame: Frame | undefined) => Node}
 */
function nodeOfField(tool, field, frame) {
  /** @type {Node[]} */
  const properties = valuesInRender(tool, [], frame)[0]?.node.properties ?? [];
  const property = properties.findLast(({ key }) => key?.name === field) ?? properties.find(({ argument }) => argument);
  const underlined = unwrap(property?.value ?? property?.argument ?? tool);
  const parameter = variableOf(underlined)?.writes.find((write) => write.parameter)?.parameter;
  const argument = parameter && parameter.fn === frame?.fn && frame.call.arguments[parameter.index];
  return argument ? nodeOfField(argument, field, frame?.caller) : underlined;
}
