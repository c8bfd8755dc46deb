// Notices an app that looks for WebMCP on `navigator`, where it used to be.
import { captureStack, trapMissingProperties } from '../../patches/built-ins.js';
import { parseFrames, readScript } from './stacks.js';

/** If `document.modelContext` appears this near to the old name, the old name is only a fallback. */
const NEARBY_CHARACTERS = 300;
const NEW_NAME = /\bdocument\b[^;,]{0,20}modelContext|modelContext['"]\s*in\s+(\w+\.)?document\b/;
/** A hook may read the property in every render. Each distinct stack costs a download, so only the first are examined. */
const READS_EXAMINED = 20;

/** @param {string} stack */
async function knowsNewName(stack) {
  const [frame] = parseFrames(stack);
  // A read that no script of the page has made comes from the console, an extension or a test.
  if (!frame) return true;
  const { text } = await readScript(frame.url);
  const offset = text.split('\n', frame.line - 1).join('\n').length + frame.column;
  return NEW_NAME.test(text.slice(Math.max(0, offset - NEARBY_CHARACTERS), offset + NEARBY_CHARACTERS));
}

/**
 * Reports each read of `navigator.modelContext`. A getter would be simpler, but would make the app's feature test pass.
 * @param {(stack: Promise<string | undefined>) => void} onRead Gets no stack if the code also knows the new name.
 * @returns {() => void} Removes the proxy.
 */
export function followOldName(onRead) {
  /** @type {Set<string>} */
  const stacks = new Set();
  let reads = 0;

  /** @param {(...args: any[]) => any} operation */
  const watched = (operation) =>
    /** @param {unknown[]} args */
    function trap(...args) {
      const stack = args[1] === 'modelContext' && ++reads <= READS_EXAMINED && captureStack(trap).stack;
      if (stack && !stacks.has(stack)) {
        stacks.add(stack);
        onRead(knowsNewName(stack).then((knows) => (knows ? undefined : stack)));
      }
      return operation(...args);
    };

  const traps = { get: watched(Reflect.get), has: watched(Reflect.has), set: watched(Reflect.set) };
  return trapMissingProperties(Navigator, traps);
}
