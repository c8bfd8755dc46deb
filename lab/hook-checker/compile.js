/** @import { Transform } from 'sucrase' */
import { parser } from '@lezer/javascript';
import { transform } from 'sucrase';
import { codeIn } from './outline.js';
import { FaultError, GUARD } from './protocol.js';

/** @typedef {ReturnType<typeof parser.parse>['topNode']} SyntaxNode */
/** @typedef {[position: number, text: string]} Insertion */

export const SOURCE_LIMIT = 200_000;
const LONGEST_QUOTE = 200;

/**
 * Both are tried, because `<T>(value: T) => value` is valid only where JSX is off.
 * @type {{ transforms: Transform[], dialect: string }[]}
 */
const SYNTAXES = [
  { transforms: ['typescript', 'jsx', 'imports'], dialect: 'ts jsx' },
  { transforms: ['typescript', 'imports'], dialect: 'ts' },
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
 * Returns the position of a syntax error. When Sucrase fails inside an arrow function, it blames the function's start,
 * so the editor's parser is asked for the first error from there on.
 * @param {string} code
 * @param {string} dialect
 * @param {number} from Where Sucrase gave up.
 */
function findSyntaxError(code, dialect, from) {
  const cursor = parser.configure({ dialect }).parse(code).cursor();
  while (cursor.next()) {
    if (cursor.from < from) continue;
    const isUnclosedString = cursor.name === 'String' && code[cursor.to - 1] !== code[cursor.from];
    if (isUnclosedString) return cursor.from;
    if (!cursor.type.isError) continue;
    // An empty error is a missing token. It belongs to the code before it, unless that code is complete.
    const before = code.slice(0, cursor.from).trimEnd();
    return cursor.from === cursor.to && !/[;{},]$/.test(before) ? before.length : cursor.from;
  }
  return from;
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
  for (const { transforms, dialect } of SYNTAXES) {
    try {
      const compiled = transform(code, { transforms, production: true, disableESTransforms: true }).code;
      return guardLoops(compiled.replaceAll('import.meta', 'importMeta'));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const blamed = Number(Reflect.get(error, 'pos') ?? 0);
      failures.push({ message: error.message, blamed, position: findSyntaxError(code, dialect, blamed) });
    }
  }
  // The syntax that parsed further is probably the author's, so its error is the one to report.
  const { message, blamed, position } = failures.reduce((best, next) => (next.position > best.position ? next : best));
  const line = code.slice(0, position).split('\n').length;
  // Sucrase's message is about the position that it reported. If the error is elsewhere, the line itself says more.
  const detail =
    position === blamed
      ? message.replace(/ \(\d+:\d+\)$/, '')
      : code.split('\n')[line - 1]?.trim().slice(0, LONGEST_QUOTE);
  throw new FaultError({ kind: 'syntax', detail, line });
}
