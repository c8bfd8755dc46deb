/** @import { Transform } from 'sucrase' */
import { parser } from '@lezer/javascript';
import { transform } from 'sucrase';
import { parse } from '../../devtools/lint/parse.js';
import { codeIn } from './outline.js';
import { FaultError, fieldOf, GUARD } from './protocol.js';

/** @typedef {ReturnType<typeof parser.parse>['topNode']} SyntaxNode */
/** @typedef {[position: number, text: string]} Insertion */

export const SOURCE_LIMIT = 200_000;
const LONGEST_QUOTE = 200;

/**
 * Both are tried, because `<T>(value: T) => value` is valid only where JSX is off.
 * @type {Transform[][]}
 */
const SYNTAXES = [
  ['typescript', 'jsx', 'imports'],
  ['typescript', 'imports'],
];

/**
 * Returns the positions at which to insert a call to the loop guard, if the node is a loop or a function.
 * @param {SyntaxNode} node
 * @returns {Insertion[]} The text before the node's body, and the text after it.
 */
function guardsFor(node) {
  if (/^(While|For|Do)Statement$/.test(node.name)) {
    const body = node.getChild('Statement') ?? node.getChildren(';').at(node.name === 'DoStatement' ? 0 : -1);
    return body
      ? [
          [body.from, `{${GUARD}();`],
          [body.to, '}'],
        ]
      : [];
  }
  // A function that queues itself as a promise's callback freezes the tab just as a loop does.
  const body = /^(Arrow)?Function(Declaration|Expression)?$/.test(node.name) && node.lastChild;
  if (!body) return [];
  return body.name === 'Block'
    ? [[body.from + 1, `${GUARD}();`]]
    : [
        [body.from, `(${GUARD}(),`],
        [body.to, ')'],
      ];
}

/**
 * Starts the body of each loop and function with a call to the guard.
 * @param {string} code
 */
function guardLoops(code) {
  /** @type {Insertion[]} */
  const insertions = [];
  // The walk leaves inner nodes first, so where two bodies end together, the inner one is closed first.
  parser.parse(code).iterate({ enter() {}, leave: ({ node }) => insertions.push(...guardsFor(node)) });
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], index) => code.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}

/** The `<T>` of a generic arrow function. Acorn blames it for any error in that function, so it isn't shown it. */
const TYPE_PARAMETERS = /(?<=(?:[=(,:]|\basync) *)<[A-Z][^()\n]{0,200}>(?=\((?![^\n]*<\/))/g;

/**
 * Returns the position at which Acorn, the lint rules' parser, stops reading the code, or Infinity if it reads it all.
 * @param {string} code
 */
function stopIn(code) {
  try {
    parse(code.replace(TYPE_PARAMETERS, (found) => ' '.repeat(found.length)));
    return Number.POSITIVE_INFINITY;
  } catch (error) {
    return Number(fieldOf(error, 'pos'));
  }
}

/**
 * Returns the position of a syntax error. Sucrase is right about that, except inside an arrow function: it then reads
 * the function again as something else, and blames its arrow. So an error that Acorn finds further on is the real one.
 * @param {string} code
 * @param {number} blamed Where Sucrase gave up.
 */
function findSyntaxError(code, blamed) {
  const stop = stopIn(code);
  const position = stop > blamed && stop <= code.length ? stop : blamed;
  // A parser misses a bracket or a comma only at the next token, which may be lines later.
  const end = code.slice(0, position).trimEnd().length;
  const getsFurther = (/** @type {string} */ token) => stopIn(code.slice(0, end) + token + code.slice(end)) > stop + 1;
  return code.slice(end, position).includes('\n') && [')', ']', ','].some(getsFurther) ? end : position;
}

/**
 * Compiles JavaScript, TypeScript or JSX to a CommonJS module, and keeps each line's number.
 * @param {string} source
 * @throws {FaultError}
 */
export function compile(source) {
  if (source.length > SOURCE_LIMIT) throw new FaultError({ kind: 'tooLong', count: SOURCE_LIMIT });
  const code = codeIn(source);
  if (!code.trim()) throw new FaultError({ kind: 'empty' });

  const failures = [];
  for (const transforms of SYNTAXES) {
    try {
      const compiled = transform(code, { transforms, production: true, disableESTransforms: true }).code;
      return guardLoops(compiled.replaceAll('import.meta', 'importMeta'));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      failures.push({ message: error.message, blamed: Number(fieldOf(error, 'pos') ?? 0) });
    }
  }
  // The syntax that parsed further is probably the author's, so its error is the one to report.
  const { message, blamed } = failures.reduce((best, next) => (next.blamed > best.blamed ? next : best));
  const position = findSyntaxError(code, blamed);
  const line = code.slice(0, position).split('\n').length;
  // Sucrase's message is about the position that it reported. If the error is elsewhere, the line itself says more.
  const detail =
    position === blamed
      ? message.replace(/ \(\d+:\d+\)$/, '')
      : code.split('\n')[line - 1]?.trim().slice(0, LONGEST_QUOTE);
  throw new FaultError({ kind: 'syntax', detail, line });
}
