import { join } from 'node:path';
import { build } from 'esbuild';
import { localImportMap } from '../../cli/import-map.ts';
import { hurryPrompts } from './prompt-clock.ts';

let shopScript;

/** The shop's 130 modules cost more to fetch than a test to run. */
async function bundleShop() {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'connect-page.js')],
    external: ['react', 'react-dom'],
    // A browser has no `process`, and the toolkit must see that as it does without a bundler.
    define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' },
    bundle: true,
    minifyWhitespace: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

/** Shows `connect-page.js`. It starts from a served file, as the browser treats a routed page as a public one. */
export async function renderShop(page, props, origin = '', query = '') {
  shopScript ??= bundleShop();
  await page.goto(`${origin}/tests/support/connect.html${query}`);
  await page.evaluate(hurryPrompts);
  await page.evaluate(
    async ([importMap, script, props]) => {
      document.head.append(Object.assign(document.createElement('script'), { type: 'importmap', text: importMap }));
      await import(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
      render(props);
    },
    [localImportMap('/'), await shopScript, props],
  );
}

export const sessionOf = (page) => page.evaluate(() => JSON.parse(JSON.stringify(session)));
export const logOf = (page) => page.evaluate(() => log);

/** Renders the shop and waits until it has paired. Returns its token. */
export async function openShop(page, relay, props = {}) {
  await renderShop(page, { relayBaseUrl: relay.url, ...props });
  return page.evaluate(async () => {
    while (!['ready', 'connected'].includes(session.status)) await new Promise(requestAnimationFrame);
    return session.connectionToken;
  });
}

/** The frames that the page sends from now on. */
export function recordFrames(page) {
  const frames = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => frames.push(JSON.parse(payload))));
  return (type) => frames.filter((frame) => frame.type === type);
}
