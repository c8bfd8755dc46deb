// `webmcp-lab/playwright`: the lab's meter, for tests of your own app.
import type { ToolWatcher, WatchablePage, WatchOptions } from './types.ts';
import { startWatching } from './watcher.ts';

export type * from './types.ts';

const watchedPages = new WeakSet<WatchablePage>();

/** Meters the WebMCP tools of whatever `page` loads from now on. Call it before `page.goto`. */
export async function watchTools(page: WatchablePage, options: WatchOptions = {}): Promise<ToolWatcher> {
  if (typeof page?.addInitScript !== 'function' || typeof page.evaluate !== 'function') {
    throw new TypeError('watchTools takes a Playwright page.');
  }
  if (watchedPages.has(page)) throw new Error('This page is watched already. To start afresh, call reset().');
  watchedPages.add(page);
  return (await startWatching(page, options)).tools;
}
