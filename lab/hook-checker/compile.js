/** @import { Transform } from 'sucrase' */
import { transform } from 'sucrase';
import { FaultError } from './protocol.js';

const SOURCE_LIMIT = 200_000;

/**
 * Both are tried, because `<T>(value: T) => value` is valid only where JSX is off.
 * @type {Transform[][]}
 */
const SYNTAXES = [['typescript', 'jsx'], ['typescript']];

const FENCE = /^\s*(```|~~~)/;

/**
 * If the source is Markdown, returns its code block about WebMCP. Blank lines before it keep the line numbers right.
 * @param {string} source
 */
function unfence(source) {
  const lines = source.split('\n');
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? [index] : []));
  const isInComment = lines.slice(0, fences[0]).some((line) => line.includes('/*'));
  if (fences.length === 0 || isInComment) return source;

  const blocks = fences.flatMap((start, index) =>
    index % 2 ? [] : [{ start, code: lines.slice(start + 1, fences[index + 1]).join('\n') }],
  );
  const block = blocks.find(({ code }) => /modelContext|WebMCPContext/.test(code)) ?? blocks[0];
  return block ? '\n'.repeat(block.start + 1) + block.code : source;
}

/**
 * Compiles JavaScript, TypeScript or JSX to a CommonJS module, and keeps each line's number.
 * @param {string} source
 * @throws {FaultError}
 */
export function compile(source) {
  if (source.length > SOURCE_LIMIT) throw new FaultError({ kind: 'tooLong', count: SOURCE_LIMIT });
  const code = unfence(source);
  if (!code.trim()) throw new FaultError({ kind: 'empty' });

  /** @type {(Error & { pos?: number, loc?: { line: number } })[]} */
  const errors = [];
  for (const syntax of SYNTAXES) {
    try {
      const options = { transforms: syntax.concat('imports'), production: true, disableESTransforms: true };
      return transform(code, options).code.replaceAll('import.meta', 'importMeta');
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      errors.push(error);
    }
  }
  // The syntax that parsed further is probably the author's, so its error is the one to report.
  const { message, loc } = errors.reduce((best, error) => ((error.pos ?? 0) > (best.pos ?? 0) ? error : best));
  throw new FaultError({ kind: 'syntax', detail: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line });
}
