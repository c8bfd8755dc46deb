// Reads a page's source maps from Node, with the page's cookies.
import { createSourceReader } from '../inspector/watcher/source-maps.js';
import { redactPath } from './page/redact.js';
import type { WatchablePage } from './types.ts';

const FETCH_TIMEOUT_MS = 10_000;

export function openSources(request: WatchablePage['request']) {
  const { locate, locateStack } = createSourceReader(async (url) => {
    const response = await request.get(url, { timeout: FETCH_TIMEOUT_MS, failOnStatusCode: true });
    return { text: await response.text(), sourceMap: response.headers().sourcemap };
  });
  // The location of a form or an inline script is the page, whose path may hold a token.
  const withoutTokens = (place: string) => place.replace(/^.*?(?=(:\d+:\d+)?$)/, redactPath);
  return { locate, locateStack: (stack: string) => locateStack(stack).then(withoutTokens) };
}
