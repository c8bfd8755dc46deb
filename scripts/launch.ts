import { execSync } from 'node:child_process';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findChromium, findOnPath, HEADLESS_FLAG, WEBMCP_FLAG } from '../common/node/browser.ts';

const ARGS = [WEBMCP_FLAG, '--disable-gpu', '--disable-quic'];

function installChromium(): string | undefined {
  const canUseApt = process.getuid?.() === 0 && findOnPath('apt-get');
  const withApt = 'apt-get update && apt-get install -y chromium chromium-headless-shell';
  const command = canUseApt ? withApt : 'npx playwright install chromium';
  console.error(`Found no Chromium in CHROME_PATH or on the PATH. Installing one: ${command}`);
  execSync(command, { stdio: ['ignore', 2, 2] });
  return findChromium(chromium);
}

/** How tests and scripts start Chromium, with WebMCP turned on. Installs a browser if there is none. */
export function launchOptions(): LaunchOptions {
  return { executablePath: findChromium(chromium) ?? installChromium(), args: [...ARGS, HEADLESS_FLAG] };
}

export const launchChromium = () => chromium.launch(launchOptions());

/** A test's page lives for a second or two, which is too short to repay optimizing its code or collecting its garbage. */
const SHORT_LIVED_PAGES = [
  '--js-flags=--no-opt --no-maglev --no-flush-bytecode --single-threaded-gc --min-semi-space-size=32',
  // The next document then gets the frame and the process of the last, and no spare ones are made.
  `${HEADLESS_FLAG},RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess`,
];

/**
 * How most tests start Chromium. Its headless shell is the same engine without the browser around it, and costs less
 * for each page. It is used if it is on the PATH, unless `CHROME_PATH` names a browser.
 */
export function quickLaunchOptions(): LaunchOptions {
  const shell = process.env.CHROME_PATH?.trim() ? undefined : findOnPath('chromium-headless-shell');
  // Like the whole browser, the shell must give a sandbox its own process, or an endless loop there would stop the page.
  const args = [...ARGS, ...SHORT_LIVED_PAGES, '--site-per-process'];
  return { executablePath: shell ?? launchOptions().executablePath, args };
}
