// Cuts a block out of one of our own files. No line is changed, so what a learner reads is what the page runs.

const TYPE_OR_NOTE_FOR_LINTER = /^\s*(\/\*\*$|\*\/$|\* |\/\*\* @|\/\/ biome-ignore)/;

/**
 * Returns the line that holds `from`, through the line that closes it.
 * @param {string} source
 * @param {string} from
 */
export function cutBlock(source, from) {
  const lines = source.split(/\r?\n/);
  const first = lines.findIndex((line) => line.includes(from));
  if (first < 0) throw new Error(`The source has no "${from}"`);
  const indent = lines[first]?.search(/\S/) ?? 0;
  const last = lines.findIndex((line, index) => index > first && line.startsWith(`${' '.repeat(indent)}}`));
  return lines
    .slice(first, last + 1)
    .map((line) => line.slice(indent))
    .filter((line) => !TYPE_OR_NOTE_FOR_LINTER.test(line));
}
