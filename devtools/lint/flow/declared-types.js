// Reads the TypeScript types that a file itself declares, as far as needed to count a function's parameters.
/** @import { Node, Value } from '../types.ts' */
import { spend } from '../budget.js';
import { ANY, keyOf } from '../tree.js';
import { hookNameOf } from './hooks.js';
import { parameterOf } from './variables.js';

/** Types may refer to each other in a circle. */
const MAX_DEPTH = 20;

/**
 * A file's interfaces and type aliases, by name.
 * @param {Node[]} nodes
 * @returns {Map<string, Node>}
 */
export const namedTypesIn = (nodes) =>
  new Map(
    nodes.filter(({ type }) => /^TS(Interface|TypeAlias)Declaration$/.test(type)).map((one) => [one.id.name, one]),
  );

/**
 * Whether a value is declared to be a function with no parameters.
 * @param {Value} value
 * @param {Map<string, Node>} namedTypes
 */
export function isTypedWithoutParameters({ node, path }, namedTypes) {
  /** @type {(type: Node | undefined, path: string[], depth: number) => Node[]} */
  function signaturesAt(type, path, depth) {
    if (!type || depth > MAX_DEPTH) return [];
    spend();
    const [key, ...rest] = path;
    /** @type {(types: (Node | undefined)[], path: string[]) => Node[]} */
    const within = (types, inner) => types.flatMap((one) => signaturesAt(one, inner, depth + 1));
    if (/^TS(FunctionType|MethodSignature)$/.test(type.type)) return key ? [] : [type];
    if (type.type === 'TSArrayType') return within([type.elementType], rest);
    if (type.types) return within(type.types, path);

    /** @type {Node[] | undefined} */
    const members = type.members ?? type.body?.body;
    if (members) {
      const named = members.filter((member) => member.key && keyOf(member) === key);
      return named.length > 0 ? within(named, rest) : within(type.extends ?? [], path);
    }
    const name = (type.typeName ?? type.expression)?.name;
    if (!name) return within([type.typeAnnotation], path);
    if (namedTypes.has(name)) return within([namedTypes.get(name)], path);
    // `Readonly<Tool>` has the members of `Tool`. `Array<Tool>` and `RefObject<Tool>` hold one.
    return within([lastTypeArgumentOf(type)], key === ANY || key === 'current' ? rest : path);
  }

  const parameter = parameterOf(node);
  const pattern = parameter?.fn.params[parameter.index];
  const signatures = /^use(Ref|State)$/.test(hookNameOf(node))
    ? signaturesAt(lastTypeArgumentOf(node), path.slice(1), 0)
    : signaturesAt((pattern?.left ?? pattern ?? node.parent?.id ?? node).typeAnnotation, path, 0);
  return signatures.length > 0 && signatures.every((one) => (one.params ?? one.parameters).length === 0);
}

/**
 * @param {Node} node
 * @returns {Node | undefined}
 */
const lastTypeArgumentOf = (node) => (node.typeArguments ?? node.typeParameters)?.params.at(-1);
