import { localImportMap } from '../../cli/import-map.ts';
import { expect } from './fixtures.ts';

/** Shows `connect-page.js`. It starts from a served file, as the browser treats a routed page as a public one. */
export async function renderShop(page, props, origin = '', query = '') {
  await page.goto(`${origin}/tests/support/connect.html${query}`);
  await page.addScriptTag({ type: 'importmap', content: localImportMap('/') });
  await page.evaluate(`import('/tests/support/connect-page.js')`);
  await page.evaluate((props) => render(props), props);
}

export const sessionOf = (page) => page.evaluate(() => JSON.parse(JSON.stringify(session)));
export const logOf = (page) => page.evaluate(() => log);

/** Renders the shop and waits until it has paired. Returns its token. */
export async function openShop(page, relay, props = {}) {
  await renderShop(page, { relayBaseUrl: relay.url, ...props });
  await expect(page.locator('[data-status=ready], [data-status=connected]')).toBeVisible();
  return page.evaluate(() => session.connectionToken);
}

/** The frames that the page sends from now on. */
export function recordFrames(page) {
  const frames = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => frames.push(JSON.parse(payload))));
  return (type) => frames.filter((frame) => frame.type === type);
}
