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
