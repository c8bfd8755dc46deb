// The server and the browser that the benchmarks' pages run in.
import type { Browser } from '@playwright/test';
import { type BuildOptions, build } from 'esbuild';
import { answerForLab, serveLab } from '../../cli/lab-server.ts';
import { ROOT } from '../../common/node/paths.ts';
import { launchChromium } from '../launch.ts';
import { whyNotNativeIn } from '../native.ts';

/** One script, with the given build of React. */
export async function bundle(mode: string, options: BuildOptions) {
  const define = { 'process.env.NODE_ENV': JSON.stringify(mode) };
  const { outputFiles } = await build({ ...options, absWorkingDir: ROOT, bundle: true, define, write: false });
  return outputFiles.map(({ text }) => text).join('');
}

/** Serves the lab with more pages and scripts, and more headers, by path. A Playwright route would slow them down. */
export async function serveWith(files: Record<string, string>, headers: Record<string, object> = {}) {
  const server = await serveLab(0, (request, response) => {
    const [path = ''] = String(request.url).slice(1).split('?');
    if (!Object.hasOwn(files, path)) return answerForLab(request, response);
    const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': type, ...headers[path] }).end(files[path]);
  });
  return { ...server, [Symbol.dispose]: server.close };
}

/** Runs a benchmark in a new Chromium, and resolves to its tables. `url` is the lab's. */
export async function inChromium(
  { files = {}, needsNative = false },
  measure: (browser: Browser, url: string) => Promise<string[]>,
) {
  using server = await serveWith(files);
  await using browser = await launchChromium();
  const obstacle = needsNative && (await whyNotNativeIn(browser, server.url));
  return obstacle
    ? [`Skipped. ${obstacle}`]
    : [`Chromium ${browser.version()}.`, ...(await measure(browser, server.url))];
}

/** tsx wraps each named function in a call to this helper, which a function that runs in the page would lack. */
export const DEFINE_NAME = 'globalThis.__name = (target) => target';
