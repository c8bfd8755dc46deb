// Finds what a tool keeps from a render, although its effect or its memo doesn't run again when that changes.
/** @import { StaleRead, Watched } from '../flow/stale-reads.js' */
/** @import { Frame, Node, Problem, SourceFile } from '../types.ts' */
import { hookNameOf } from '../flow/hooks.js';
import { EVERYTHING, staleReads, watchedAround } from '../flow/stale-reads.js';
import { outermostCall } from '../flow/steps.js';
import { valuesInRender } from '../flow/values.js';
import { parameterOf, variableOf } from '../flow/variables.js';
import { HANDLER_FIELDS } from '../tools.js';
import { isInside, labelOf, nameNodeOf, unwrap } from '../tree.js';

const USUAL_FIELDS = ['name', 'description', 'inputSchema'];
/** A tool that is spread may not have these at all, so they count only in a file that names them. */
const RARER_FIELDS = ['title', 'outputSchema', 'annotations'];
/** How many helpers that pass a tool on are climbed, to find the expression to underline. */
const MAX_HELPERS = 60;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function freshTool({ effects, tools, nodes, text }) {
  const words = new Set(nodes.map(({ name }) => name));
  const contract = [...USUAL_FIELDS, ...RARER_FIELDS.filter((field) => words.has(field))];

  const inEffects = effects.flatMap(({ call: effect, component, registrations }) =>
    registrations.flatMap(({ call, args: [tool], frame }) => {
      if (!effect || !tool) return [];
      const lists = watchedAround(effect, call);
      return staleFields(tool, [], frame, ['execute', ...contract], lists).map((read) => {
        // Other components may use the same helper correctly, so the finding stays in this one.
        const isHere = component && isInside(read.node, component);
        const node = isHere ? unwrap(read.node) : nameNodeOf(outermostCall(call, frame));
        return { node, messageId: faultOf(read), data: { name: labelOf(read.node, text), field: read.field } };
      });
    }),
  );

  // A library's hook is given each render's tool, so only a memo or a ref on the way can be stale.
  const inHooks = tools
    .filter(({ takenBy }) => takenBy === 'hook')
    .flatMap(({ node, path }) => staleFields(node, path, undefined, [...HANDLER_FIELDS, ...contract], [EVERYTHING]))
    .map(({ node, missedBy }) => ({
      node: unwrap(node),
      messageId: missedBy ? 'staleMemo' : 'staleRef',
      data: { name: labelOf(node, text), hook: missedBy ? hookNameOf(missedBy) : '' },
    }));
  return [...inEffects, ...inHooks];
}

/**
 * One stale read for each prop or state, however many of the tool's fields read it.
 * @param {Node} tool
 * @param {string[]} path
 * @param {Frame | undefined} frame
 * @param {string[]} fields
 * @param {Watched[]} lists
 */
function staleFields(tool, path, frame, fields, lists) {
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
  return parameterOf(value.node) && /^(execute|handler)$/.test(name) ? 'keptHandler' : 'staleHandler';
}

/**
 * The expression to underline: the field's own, or else the tool as the effect hands it to a helper.
 * @type {(tool: Node, field: string, frame: Frame | undefined, depth?: number) => Node}
 */
function nodeOfField(tool, field, frame, depth = 0) {
  /** @type {Node[]} */
  const properties = valuesInRender(tool, [], frame)[0]?.node.properties ?? [];
  const property = properties.findLast(({ key }) => key?.name === field) ?? properties.find(({ argument }) => argument);
  const underlined = unwrap(property?.value ?? property?.argument ?? tool);
  const parameter = parameterOf(variableOf(underlined)?.declarations[0] ?? underlined);
  const argument = parameter && parameter.fn === frame?.fn && frame.call.arguments[parameter.index];
  return argument && depth < MAX_HELPERS ? nodeOfField(argument, field, frame?.caller, depth + 1) : underlined;
}
