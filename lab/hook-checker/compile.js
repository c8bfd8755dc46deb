/** @import { Transform } from 'sucrase' */
/** @import { Fault } from './protocol.js' */
import { parser } from '@lezer/javascript';
import { transform } from 'sucrase';
import { codeIn } from './outline.js';
import { FaultError, fieldOf, GUARD } from './protocol.js';

/** @typedef {ReturnType<typeof parser.parse>['topNode']} SyntaxNode */
/** @typedef {[position: number, text: string]} Insertion */
/** @typedef {{ message: string, position: number }} ParseError */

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

/**
 * @param {string} code
 * @param {Transform[]} transforms
 * @returns {ParseError | undefined}
 */
function errorIn(code, transforms) {
  try {
    transform(code, { transforms });
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { message: error.message.replace(/ \(\d+:\d+\)$/, ''), position: Number(fieldOf(error, 'pos') ?? 0) };
  }
}

/** Sucrase never takes back an arrow with a bare parameter. After its body, each of these needs another token. */
const BARE_ARROWS = ['_ ? _ =>', '({[ _ =>'];
const ARROWS_TRIED = 10;

/**
 * Follows a syntax error to its cause. When Sucrase fails inside an arrow function, it reads that again as something
 * else, and blames the function's start. So it is given the bodies that follow, one at a time.
 * @param {string} code
 * @param {Transform[]} transforms
 * @param {ParseError} error
 * @returns {ParseError}
 */
function traceError(code, transforms, error) {
  for (const { index } of [...code.slice(error.position).matchAll(/=>/g)].slice(0, ARROWS_TRIED)) {
    const start = error.position + index + '=>'.length;
    const [one, other] = BARE_ARROWS.map((arrow) => errorIn(arrow + code.slice(start), transforms));
    // An error that doesn't depend on what stands around the body is in the body.
    if (one && one.message === other?.message) {
      return traceError(code, transforms, { ...one, position: start + one.position - (BARE_ARROWS[0]?.length ?? 0) });
    }
  }
  return error;
}

/**
 * Returns the code's syntax error, from the syntax that reads furthest, since that is probably the author's.
 * @param {string} code
 * @returns {ParseError}
 */
function findSyntaxError(code) {
  const errors = SYNTAXES.map((transforms) => {
    const error = errorIn(code, transforms);
    return error ? traceError(code, transforms, error) : { message: '', position: Number.POSITIVE_INFINITY };
  });
  return errors.reduce((best, next) => (next.position > best.position ? next : best));
}

/**
 * Returns the position of a string that its line doesn't close. Sucrase lets that run on to the next quote.
 * @param {string} code
 */
function findOpenString(code) {
  const dialect = /<\/|\/>/.test(code) ? 'ts jsx' : 'ts';
  const cursor = parser.configure({ dialect }).parse(code).cursor();
  while (cursor.next()) if (cursor.name === 'String' && code[cursor.to - 1] !== code[cursor.from]) return cursor.from;
  return Number.POSITIVE_INFINITY;
}

/**
 * @param {string} code
 * @returns {Fault}
 */
function describeSyntaxError(code) {
  const { message, position } = findSyntaxError(code);
  // A parser misses a bracket or a comma only at the next token, which may be lines later.
  const end = code.slice(0, position).trimEnd().length;
  const isMissing = (/** @type {string} */ token) =>
    findSyntaxError(code.slice(0, end) + token + code.slice(end)).position > position + 1;
  const blamed = Math.min([')', ']', ','].some(isMissing) ? end : position, findOpenString(code));
  const line = code.slice(0, blamed).split('\n').length;
  return { kind: 'syntax', detail: code.split('\n')[line - 1]?.trim().slice(0, LONGEST_QUOTE) || message, line };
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

  const transforms = SYNTAXES.find((transforms) => !errorIn(code, transforms));
  if (!transforms) throw new FaultError(describeSyntaxError(code));
  const compiled = transform(code, { transforms, production: true, disableESTransforms: true }).code;
  return guardLoops(compiled.replaceAll('import.meta', 'importMeta'));
}
