// Turns a browser's stack trace into a place in the developer's source.
import { SourceMap } from 'node:module';
import { unescape as decode } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { WatchablePage } from './types.ts';

interface Frame {
  url: string;
  line: number;
  column: number;
  isIgnored?: boolean;
  isLineUnknown?: boolean;
}

interface MapPayload {
  sources?: string[];
  sourceRoot?: string;
  ignoreList?: number[];
  x_google_ignoreList?: number[];
  sections?: { map: MapPayload }[];
}

const FETCH_TIMEOUT_MS = 10_000;
const FRAME = /(?:^\s+at (?:async )?|\(|@)([a-z][\w+.-]*:\/\/\S+):(\d+):(\d+)\)?$/gm;
const LIBRARY = /node_modules|\/vendor\/|^https:\/\/(esm\.sh|unpkg\.com|cdn\.jsdelivr\.net)\//;
/**
 * Matches what bundlers put before a source path: Turbopack's `/[project]/`, or a Next.js webpack layer such as `/(app-
 * pages-browser)/`.
 */
const PATH_PREFIX = /^\/(\[project\]\/|\([\w-]+\)\/)?/;
/** When the lab itself is checked, its own meter is on every stack. Those frames are skipped. */
const LAB_METER = /\/meter\/meter\.js$/;

const parseStack = (stack: string): Frame[] =>
  [...stack.matchAll(FRAME)]
    .map(([, url = '', line, column]) => ({
      url,
      line: Number(line),
      column: Number(column),
      isLineUnknown: line === '0',
    }))
    .filter(({ url }) => URL.canParse(url) && !LAB_METER.test(url));

const isLibrary = ({ url, isIgnored }: Frame) => isIgnored || LIBRARY.test(url);

/** The sources that the source map's ignore list marks as third-party code. */
function ignoredSources({ sources, sections = [], ...map }: MapPayload): (string | undefined)[] {
  const own = (map.ignoreList ?? map.x_google_ignoreList ?? []).map((index) => sources?.[index]);
  return [...own, ...sections.flatMap((section) => ignoredSources(section.map))];
}

/** Formats a frame as `file:line:column`, with the file as close to a path in the project as its URL allows. */
function format({ url, line, column, isLineUnknown }: Frame) {
  const path = url.startsWith('file:///') ? fileURLToPath(url) : decode(new URL(url).pathname).replace(PATH_PREFIX, '');
  return (path || url) + (isLineUnknown ? '' : `:${line}:${column}`);
}

export function createPlaceFinder(request: WatchablePage['request']) {
  const get = (url: string) => request.get(url, { timeout: FETCH_TIMEOUT_MS, failOnStatusCode: true });

  async function loadMap(scriptUrl: string) {
    const script = await get(scriptUrl);
    const comments = (await script.text()).matchAll(/^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm);
    const link = script.headers().sourcemap ?? [...comments].at(-1)?.[1];
    if (!link) return;
    const { href, origin, protocol } = new URL(link, scriptUrl);
    const isInline = protocol === 'data:';
    // A map on another origin is ignored, so that a script can't make this process contact other servers.
    if (!isInline && origin !== new URL(scriptUrl).origin) return;
    const payload = JSON.parse(await (await (isInline ? fetch(href) : get(href))).text());
    return {
      map: new SourceMap(payload),
      ignored: new Set(ignoredSources(payload)),
      urlOf: (source: string) =>
        new URL((payload.sourceRoot ?? '').replace(/[^/]$/, '$&/') + source, isInline ? scriptUrl : href).href,
    };
  }

  const maps = new Map<string, ReturnType<typeof loadMap>>();

  async function toOriginal(frame: Frame): Promise<Frame> {
    if (frame.isLineUnknown) return frame;
    // webpack's `eval` builds give compiled code its source file's name, but serve no map to correct the line.
    if (frame.url.startsWith('webpack')) return { ...frame, isLineUnknown: true };
    if (!maps.has(frame.url)) maps.set(frame.url, loadMap(frame.url));
    const loaded = await maps.get(frame.url);
    const entry = loaded?.map.findEntry(frame.line - 1, frame.column - 1);
    if (!loaded || !entry || !('originalSource' in entry) || !entry.originalSource) return frame;
    return {
      url: loaded.urlOf(entry.originalSource),
      line: entry.originalLine + 1,
      column: entry.originalColumn + 1,
      isIgnored: loaded.ignored.has(entry.originalSource),
    };
  }

  /** Falls back to the place in the served script if its source map can't be used. */
  const locate = (frame: Frame) => toOriginal(frame).catch(() => frame);

  /** Finds the innermost frame of the app's own code. If the stack has none, it takes the innermost of a library. */
  return async (stack: string) => {
    const frames = parseStack(stack);
    for (const frame of frames.filter((frame) => !isLibrary(frame))) {
      const original = await locate(frame);
      if (!isLibrary(original)) return format(original);
    }
    return frames[0] ? format(await locate(frames[0])) : 'unknown';
  };
}
