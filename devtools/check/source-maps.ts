// Reads a page's source maps from Node, with the page's cookies.
import { createSourceReader } from '../inspector/watcher/source-maps.js';
import { redactPath } from './page/redact.js';
import type { WatchablePage } from './types.ts';

const FETCH_TIMEOUT_MS = 10_000;

export const openSources = (request: WatchablePage['request']) =>
  createSourceReader(async (url) => {
    const response = await request.get(url, { timeout: FETCH_TIMEOUT_MS, failOnStatusCode: true });
    return { text: await response.text(), sourceMap: response.headers().sourcemap };
  });

/** Returns a function that turns a stack into `file:line:column`. */
export function createStackLocator(request: WatchablePage['request']) {
  const { locateStack } = openSources(request);
  // The location of a form or an inline script is the page, whose path may hold a token.
  return async (stack: string) => (await locateStack(stack)).replace(/^.*?(?=(:\d+:\d+)?$)/, redactPath);
}
