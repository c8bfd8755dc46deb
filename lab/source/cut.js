// Cuts a block out of one of our own files, and leaves out what a learner doesn't need to read.

/** @typedef {{ number: number, text: string }} Line */

/** Types, notes for the linter, and the line that lets the lab choose the runtime. */
const LEFT_OUT = /^\s*(\/\*\*$|\*\/$|\* @|\/\*\* @|\/\/ biome-ignore|const .* = useContext\(WebMCPContext\))/;

/**
 * Each rule changes one line, so that every line keeps its number in the file.
 * @type {[RegExp, string][]}
 */
const REWRITES = [
  [/^ \* (.*)|^\/\*\* (.*) \*\/$/, '// $1$2'],
  [/(, )?modelContext, catchRegistration/g, ''],
  [/Reflect\.get\(document, 'modelContext'\), catchRegistration = true/, 'document.modelContext'],
  [/if \(catchRegistration\) /, ''],
];

/**
 * Returns the line that holds `from`, through the line that closes it.
 * @param {string} source
 * @param {string} from
 * @param {{ withComment?: boolean }} [options] Whether the comment above the block comes too.
 * @returns {Line[]}
 */
export function cutBlock(source, from, { withComment = false } = {}) {
  const lines = source.split(/\r?\n/);
  const opening = lines.findIndex((line) => line.includes(from));
  if (opening < 0) throw new Error(`The source has no "${from}"`);
  const indent = lines[opening]?.search(/\S/) ?? 0;
  const first = withComment ? lines.lastIndexOf('', opening) + 1 : opening;
  const last = lines.findIndex((line, index) => index > opening && line.startsWith(`${' '.repeat(indent)}}`));

  const kept = lines
    .slice(first, last + 1)
    .map((line, offset) => ({ number: first + offset + 1, text: line.slice(indent) }))
    .filter(({ text }) => !LEFT_OUT.test(text));
  return kept
    .filter(({ text }, index) => text !== '' || !kept[index - 1]?.text.endsWith('{'))
    .map(({ number, text }) => ({ number, text: REWRITES.reduce((line, rule) => line.replace(...rule), text) }));
}
