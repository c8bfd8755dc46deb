// Notices an app that looks for WebMCP on `navigator`, where it used to be.
import { captureStack, trapMissingProperties } from '../../patches/built-ins.js';
import { parseFrames } from './sites.js';

/** Code that names `document.modelContext` this near to the old name is only being careful. */
const NEARBY_CHARACTERS = 300;
const NEW_NAME = /\bdocument\b[^;,]{0,20}modelContext|modelContext['"]\s*in\s+(\w+\.)?document\b/;
/** A hook may look in every render. Each distinct stack costs a download, so only the first looks are examined. */
const LOOKS_EXAMINED = 20;

/** @param {string} stack */
async function knowsNewName(stack) {
  const [frame] = parseFrames(stack);
  // A look that no script of the page has made comes from the console, an extension or a test.
  if (!frame) return true;
  const text = await fetch(frame.url, { mode: 'same-origin' })
    .then((response) => response.text())
    .catch(() => '');
  const offset = text.split('\n', frame.line - 1).join('\n').length + frame.column;
  return NEW_NAME.test(text.slice(Math.max(0, offset - NEARBY_CHARACTERS), offset + NEARBY_CHARACTERS));
}

/**
 * Reports each read of `navigator.modelContext`. A getter would be simpler, but would make the app's feature test pass.
 * @param {(stack: Promise<string | undefined>) => void} onLook Gets no stack if the code also knows the new name.
 * @returns {() => void} Removes the proxy.
 */
export function followOldName(onLook) {
  /** @type {Set<string>} */
  const stacks = new Set();
  let looks = 0;

  /** @param {(...args: any[]) => any} operation */
  const watched = (operation) =>
    /** @param {unknown[]} args */
    function trap(...args) {
      const stack = args[1] === 'modelContext' && ++looks <= LOOKS_EXAMINED && captureStack(trap).stack;
      if (stack && !stacks.has(stack)) {
        stacks.add(stack);
        onLook(knowsNewName(stack).then((knows) => (knows ? undefined : stack)));
      }
      return operation(...args);
    };

  const traps = { get: watched(Reflect.get), has: watched(Reflect.has), set: watched(Reflect.set) };
  return trapMissingProperties(Navigator, traps);
}
