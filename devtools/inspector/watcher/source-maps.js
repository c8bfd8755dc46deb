// Turns a browser's stack trace into a location in the developer's source.
// It runs in the page for the panel, and in Node for `check`, so each passes its own way to download a file.
import { FlattenMap, isIgnored, originalPositionFor } from '@jridgewell/trace-mapping';
import { isLibraryUrl, parseFrames } from './stacks.js';

/** @typedef {import('./stacks.js').Position} Position */
/** @typedef {{ place: string, isLibrary: boolean, isMapped: boolean }} Location */
/** @typedef {(url: string) => Promise<{ text: string, sourceMap?: string | null }>} Download */

const MAP_LINK = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;
/** A linked copy of the toolkit isn't in `node_modules`, and is still not the app's own code. */
const TOOLKIT = /(^|\/)toolkit\/(core|react|forms)\//;
/**
 * What bundlers put before a source path: Turbopack's `/[project]/`, or a webpack layer such as
 * `/(app-pages-browser)/`.
 */
const PATH_PREFIX = /^\/(\[project\]\/|\([\w-]+\)\/)?/;

/**
 * As close to a path in the project as the URL allows.
 * @param {string} url
 */
function pathOf(url) {
  const { protocol, origin, pathname } = new URL(url);
  const path = pathname.replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`=${bytes}`).get('') ?? bytes);
  if (protocol === 'file:') return path.replace(/^\/(?=\w:)/, '');
  return path.replace(PATH_PREFIX, '') || `${origin}/`;
}

/**
 * @param {Position} position Line 0 says that the line isn't known.
 * @returns {Location}
 */
const toLocation = ({ url, line, column }, isMapped = false) => ({
  place: pathOf(url) + (line ? `:${line}:${column}` : ''),
  isLibrary: isLibraryUrl(url),
  isMapped,
});

/**
 * Each script and its map are downloaded once, so make a new reader when the code may have changed.
 * @param {Download} download
 */
export function createSourceReader(download) {
  /** @type {Map<string, ReturnType<typeof loadMap>>} */
  const maps = new Map();

  /** @param {Position} position */
  async function loadMap({ url, sourceMapUrl }) {
    const script = sourceMapUrl ? undefined : await download(url);
    const link = sourceMapUrl || script?.sourceMap || [...(script?.text.matchAll(MAP_LINK) ?? [])].at(-1)?.[1];
    if (!link) return undefined;
    const { href, origin, protocol } = new URL(link, url);
    if (protocol === 'data:') return new FlattenMap(await (await fetch(href)).text(), url);
    // A map on another origin is ignored, so that a script can't make us contact other servers.
    return origin === new URL(url).origin ? new FlattenMap((await download(href)).text, href) : undefined;
  }

  /** @param {Position} position */
  async function locateInMap(position) {
    const { url, line, column, sourceMapUrl = '' } = position;
    // An inline map can be megabytes long, and joining it to the URL would copy it on every call.
    const key = sourceMapUrl.startsWith('data:') ? sourceMapUrl : `${url} ${sourceMapUrl}`;
    if (!maps.has(key)) maps.set(key, loadMap(position));
    const map = await maps.get(key);
    const original = map && originalPositionFor(map, { line, column: column - 1 });
    if (!map || !original?.source) return undefined;
    const found = toLocation({ url: original.source, line: original.line, column: original.column + 1 }, true);
    return { ...found, isLibrary: found.isLibrary || isIgnored(map, original.source) };
  }

  /**
   * Falls back to the position in the served script if its source map can't be used.
   * @param {Position} position
   * @returns {Promise<Location>}
   */
  async function locate(position) {
    if (!URL.canParse(position.url)) return { place: 'unknown', isLibrary: false, isMapped: false };
    // webpack's `eval` builds give compiled code its source file's name, but serve no map to correct the line.
    const isEval = position.url.startsWith('webpack');
    const hasMap = position.line > 0 && (!isEval || position.sourceMapUrl);
    const original = hasMap && (await locateInMap(position).catch(() => undefined));
    return original || toLocation(isEval ? { ...position, line: 0 } : position);
  }

  /**
   * Finds the innermost frame of the app's own code. If the stack has none, it takes the innermost of a library.
   * @param {string} stack
   * @returns {Promise<string>}
   */
  async function locateStack(stack) {
    const frames = parseFrames(stack);
    for (const frame of frames.filter(({ url }) => !isLibraryUrl(url))) {
      const { place, isLibrary } = await locate(frame);
      if (!isLibrary && !TOOLKIT.test(place)) return place;
    }
    return frames[0] ? (await locate(frames[0])).place : 'unknown';
  }

  return { locate, locateStack };
}
