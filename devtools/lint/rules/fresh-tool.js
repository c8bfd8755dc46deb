// Finds what a tool keeps from a render, although its effect or its memo doesn't run again when that changes.
/** @import { StaleRead, Watched } from '../flow/stale-reads.js' */
/** @import { Frame, Node, Problem, SourceFile, Value } from '../types.ts' */
import { EVERYTHING, staleReads, watchedAround } from '../flow/stale-reads.js';
import { outermostCall } from '../flow/steps.js';
import { valuesInRender } from '../flow/values.js';
import { HANDLER_FIELDS } from '../tools.js';
import { isInside, labelOf, nameNodeOf } from '../tree.js';

const USUAL_FIELDS = ['name', 'description', 'inputSchema'];
/** A tool that is spread may not have these at all, so they count only in a file that names them. */
const RARER_FIELDS = ['title', 'outputSchema', 'annotations'];

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function freshTool({ effects, tools, nodes, text }) {
  const words = new Set(nodes.map(({ name }) => name));
  const contract = [...USUAL_FIELDS, ...RARER_FIELDS.filter((field) => words.has(field))];

  const inEffects = effects.flatMap(({ call: effect, component, registrations }) =>
    registrations.flatMap(({ call, frame }) => {
      if (!effect) return [];
      const lists = watchedAround(effect, call);
      return staleFields({ node: call.arguments[0], path: [], frame }, ['execute', ...contract], lists).map((read) => {
        // Other components may use the same helper correctly, so the finding stays in this one.
        const isHere = component && isInside(read.node, component);
        const node = isHere ? read.node : nameNodeOf(outermostCall({ call, frame }));
        return { node, messageId: faultOf(read), data: { name: labelOf(read.node, text), field: read.field } };
      });
    }),
  );

  // A library's hook is given each render's tool, so only a memo or a ref on the way can be stale.
  const inHooks = tools
    .filter(({ takenBy }) => takenBy === 'hook')
    .flatMap((tool) => staleFields(tool, [...HANDLER_FIELDS, ...contract], [EVERYTHING]))
    .map(({ node, missedBy }) => ({
      node,
      messageId: missedBy ? 'staleMemo' : 'staleRef',
      data: { name: labelOf(node, text), hook: missedBy?.hook ?? '' },
    }));
  return [...inEffects, ...inHooks];
}

/**
 * One stale read for each prop or state, however many of the tool's fields read it.
 * @param {Value} tool
 * @param {string[]} fields
 * @param {Watched[]} lists
 */
function staleFields({ node: tool, path, frame }, fields, lists) {
  /** @type {Map<Node, StaleRead & { field: string }>} */
  const byInput = new Map();
  for (const field of fields) {
    const node = nodeOfField(tool, field, frame);
    const isCalled = HANDLER_FIELDS.includes(field);
    const reads = valuesInRender(tool, [...path, field], frame).map((value) => ({ value, node, isCalled }));
    for (const read of lists.flatMap((watched) => staleReads(reads, watched))) {
      if (!byInput.has(read.value.node)) byInput.set(read.value.node, { ...read, field });
    }
  }
  return [...byInput.values()];
}

/** @param {StaleRead & { field: string }} read */
function faultOf({ value, field, method, isInStaleRef }) {
  if (isInStaleRef) return 'staleRef';
  if (field !== 'execute') return 'staleContract';
  // A hook that is given the handler can't change what the handler reads, so it needs other advice.
  const name = method ?? value.path.at(-1) ?? value.node.name;
  return value.node.parameter && /^(execute|handler)$/.test(name) ? 'keptHandler' : 'staleHandler';
}

/**
 * The expression to underline: the field's own, or else the tool as the effect hands it to a helper.
 * @param {Node} tool
 * @param {string} field
 * @param {Frame | undefined} frame
 */
function nodeOfField(tool, field, frame) {
  for (let [node, helper] = [tool, frame]; ; helper = helper?.frame) {
    /** @type {Node[]} */
    const properties = valuesInRender(node, [], helper)[0]?.node.properties ?? [];
    const property =
      properties.findLast(({ key }) => key?.name === field) ?? properties.find(({ argument }) => argument);
    const underlined = property?.value ?? property?.argument ?? node;
    const parameter = underlined?.variable?.declarations[0]?.parameter;
    node = parameter && parameter.fn === helper?.fn && helper?.call.arguments[parameter.index];
    if (!node) return underlined;
  }
}
