// Turns a stack frame into a place in the developer's source. `check` does this in Node, where the panel can't ask.
import { FlattenMap, originalPositionFor } from '@jridgewell/trace-mapping';

const FRAME = /([a-z][\w+.-]*:\/\/\S+):(\d+):(\d+)\)?$/;
const MAP_LINK = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;
/** Turbopack's `/[project]/`, or a Next.js webpack layer such as `/(app-pages-browser)/`. */
const PATH_PREFIX = /^\/(\[project\]\/|\([\w-]+\)\/)?/;

/** @param {string} url */
const pathOf = (url) => decodeURI(new URL(url).pathname).replace(PATH_PREFIX, '');

/**
 * @param {string} url
 * @returns {Promise<string>}
 */
async function download(url) {
  // Only the page's own server is asked, whatever a script names.
  return (await fetch(url, { mode: 'same-origin' })).text();
}

/** @param {string} scriptUrl */
async function loadMap(scriptUrl) {
  const link = [...(await download(scriptUrl)).matchAll(MAP_LINK)].at(-1)?.[1];
  if (!link) return undefined;
  const mapUrl = new URL(link, scriptUrl).href;
  return new FlattenMap(await download(mapUrl), link.startsWith('data:') ? scriptUrl : mapUrl);
}

/** Returns a function that resolves to `file:line`. It falls back to the script as served if there is no usable map. */
export function createPlaceFinder() {
  /** @type {Map<string, ReturnType<typeof loadMap>>} */
  const maps = new Map();

  /** @param {string} [frame] */
  return async (frame) => {
    const [, url, line, column] = frame?.match(FRAME) ?? [];
    if (!url) return undefined;
    // webpack's `eval` builds give compiled code its source file's name, but serve no map to correct the line.
    if (url.startsWith('webpack')) return pathOf(url);
    if (!maps.has(url)) maps.set(url, loadMap(url));
    const map = await maps.get(url)?.catch(() => undefined);
    const original = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    return original?.source ? `${pathOf(original.source)}:${original.line}` : `${pathOf(url)}:${line}`;
  };
}
