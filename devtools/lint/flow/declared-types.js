// Reads the types that a file itself declares, as far as needed to count a function's parameters.
/** @import { Node, Value } from '../types.ts' */
import { spend } from '../budget.js';
import { ANY, ancestorsOf, keyOf } from '../tree.js';

/** Types may refer to each other in a circle. */
const MAX_DEPTH = 20;

/**
 * Whether the JSDoc comment before a function gives one of its parameters a type such as `() => string`.
 * @param {Node} parameter
 * @param {string} text
 */
function isDocumentedWithoutParameters(parameter, text) {
  const owner = ancestorsOf(parameter).find(({ parent }) => Array.isArray(parent?.body));
  const before = text.slice(0, owner?.range[0] ?? 0).trimEnd();
  const comment = before.endsWith('*/') ? before.slice(before.lastIndexOf('/*')) : '';
  return [...comment.matchAll(/@param \{\(\) *=>[^@\n]*\} \[?([\w$]+)/g)].some(([, name]) => name === parameter.name);
}

/**
 * Makes a test of whether a value is declared to be a function with no parameters.
 * @param {Node[]} nodes All the nodes of a file.
 * @param {string} text
 * @returns {(value: Value) => boolean}
 */
export function typedWithoutParameters(nodes, text) {
  const declarations = nodes.filter(({ type }) => /^TS(Interface|TypeAlias)Declaration$/.test(type));
  const namedTypes = new Map(declarations.map((type) => [type.id.name, type]));

  /** @type {(type: Node | undefined, path: string[], depth?: number) => Node[]} */
  function signaturesAt(type, path, depth = 0) {
    if (!type || depth > MAX_DEPTH) return [];
    spend();
    const [key, ...rest] = path;
    /** @type {(types: (Node | undefined)[], path: string[]) => Node[]} */
    const within = (types, inner) => types.flatMap((one) => signaturesAt(one, inner, depth + 1));
    if (/^TS(FunctionType|MethodSignature|CallSignatureDeclaration)$/.test(type.type)) return key ? [] : [type];
    if (type.typeName?.name === 'VoidFunction') return key ? [] : [{ ...type, params: [] }];
    if (type.types) return within(type.types, path);

    /** @type {Node[] | undefined} */
    const members = type.members ?? type.body?.body;
    if (members) {
      const named = members.filter((member) => (member.key && keyOf(member)) === key);
      return named.length > 0 ? within(named, rest) : within(type.extends ?? [], path);
    }
    const inner = namedTypes.get((type.typeName ?? type.expression)?.name) ?? type.typeAnnotation;
    if (inner) return within([inner], path);
    // `Readonly<Tool>` has the members of `Tool`. `Tool[]`, `Array<Tool>` and `useRef<Tool>()` hold one.
    const argument = type.elementType ?? (type.typeArguments ?? type.typeParameters)?.params.at(-1);
    return within([argument], type.elementType || type.hook || key === ANY || key === 'current' ? rest : path);
  }

  return ({ node, path }) => {
    if (node.parameter && path.length === 0 && isDocumentedWithoutParameters(node, text)) return true;
    const pattern = node.parameter?.fn.params[node.parameter.index];
    const declaration = pattern?.left ?? pattern ?? node.parent?.id ?? node;
    const signatures = signaturesAt(/^use(Ref|State)$/.test(node.hook) ? node : declaration.typeAnnotation, path);
    return signatures.length > 0 && signatures.every((one) => (one.params ?? one.parameters).length === 0);
  };
}
