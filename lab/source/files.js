// Fetches our own files and cuts blocks out of them. No line is changed, so what a learner reads is what runs.
import { use } from 'react';

/** @type {Map<string, Promise<string | Error>>} */
const fetched = new Map();

/** @param {string} file Its path in the project. */
export const urlOf = (file) => new URL(`../../${file}`, import.meta.url).href;

/** @param {string} file */
async function fetchFile(file) {
  try {
    const response = await fetch(urlOf(file));
    return response.ok ? await response.text() : new Error(`${response.status} ${file}`);
  } catch (error) {
    return new Error(`${error} ${file}`);
  }
}

/**
 * Returns the text of a file that the page itself runs, or why it couldn't be fetched. It suspends until then.
 * @param {string} file
 */
export function useFile(file) {
  const text = fetched.get(file) ?? fetchFile(file);
  fetched.set(file, text);
  return use(text);
}

/**
 * Returns a function that says whether a line of a teaching hook, by its index, is part of that hook's `catch`.
 * @param {string[]} lines
 */
export function findCatch(lines) {
  const start = lines.findIndex((text) => text.includes('.catch('));
  const end = lines.indexOf('    });', start);
  return (/** @type {number} */ index) => start >= 0 && index >= start && index <= end;
}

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
