/** @import { Transform } from 'sucrase' */
/** @import { Node } from '../../devtools/lint/types.ts' */
/** @import { Fault } from './protocol.js' */
import { parser } from '@lezer/javascript';
import { parse } from 'acorn';
import { transform } from 'sucrase';
import { isFunction, nodesIn, simplify } from '../../devtools/lint/tree.js';
import { codeIn } from './outline.js';
import { FaultError, fieldOf, GUARD } from './protocol.js';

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
 * Returns the texts to insert, so that a loop's or a function's body starts with a call to the guard.
 * @param {Node} node
 * @returns {{ at: number, text: string }[]}
 */
function guardsFor(node) {
  // A function that queues itself as a promise's callback freezes the tab just as a loop does.
  if (!isFunction(node) && !/^(While|DoWhile|For|ForIn|ForOf)Statement$/.test(node.type)) return [];
  const [start, end] = node.body.range;
  if (node.body.type === 'BlockStatement') return [{ at: start + 1, text: `${GUARD}();` }];
  return [
    { at: start, text: isFunction(node) ? `(${GUARD}(),` : `{${GUARD}();` },
    { at: end, text: isFunction(node) ? ')' : '}' },
  ];
}

/**
 * @param {string} code
 * @param {Node} program
 */
function guardLoops(code, program) {
  // Inner nodes come first, so where two bodies end together, the inner one is closed first.
  const insertions = nodesIn(program).reverse().flatMap(guardsFor);
  insertions.sort((a, b) => a.at - b.at);
  const pieces = insertions.map(({ at, text }, index) => code.slice(insertions[index - 1]?.at ?? 0, at) + text);
  return pieces.join('') + code.slice(insertions.at(-1)?.at ?? 0);
}

/** @param {unknown} error */
const messageOf = (error) => `${fieldOf(error, 'message')}`.replace(/ \(\d+:\d+\)$/, '');

/**
 * @param {string} code
 * @param {Transform[]} transforms
 * @returns {ParseError | undefined}
 */
function errorIn(code, transforms) {
  try {
    transform(code, { transforms });
  } catch (error) {
    return { message: messageOf(error), position: Number(fieldOf(error, 'pos') ?? 0) };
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
 * Parses the compiled code. It may still hold a mistake that Sucrase doesn't look for, such as a name declared twice.
 * @param {string} code
 * @returns {Node}
 */
function parseCompiled(code) {
  try {
    const asFunctionBody = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };
    return simplify(parse(code, { ecmaVersion: 'latest', ranges: true, ...asFunctionBody }));
  } catch (error) {
    const line = Number(fieldOf(fieldOf(error, 'loc'), 'line'));
    throw new FaultError({ kind: 'syntax', detail: messageOf(error), line });
  }
}

/**
 * Compiles JavaScript, TypeScript or JSX to the body of a CommonJS module, which returns what it declares at its top
 * level. Each line keeps its number.
 * @param {string} source
 * @throws {FaultError}
 */
export function compile(source) {
  if (source.length > SOURCE_LIMIT) throw new FaultError({ kind: 'tooLong', count: SOURCE_LIMIT });
  const code = codeIn(source);
  if (!code.trim()) throw new FaultError({ kind: 'empty' });

  const transforms = SYNTAXES.find((transforms) => !errorIn(code, transforms));
  if (!transforms) throw new FaultError(describeSyntaxError(code));
  const options = { transforms, production: true, disableESTransforms: true };
  const compiled = transform(code, options).code.replaceAll('import.meta', 'importMeta');
  const program = parseCompiled(compiled);
  /** @type {Node[]} */
  const declarations = program.body.flatMap((/** @type {Node} */ node) => node.declarations ?? node);
  const names = declarations.flatMap(({ id }) => id?.name ?? []);
  return `${guardLoops(compiled, program)}\n;return { ${names} };`;
}
