import { execSync } from 'node:child_process';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findChromium, findOnPath, HEADLESS_FLAG, WEBMCP_FLAG } from '../common/node/browser.ts';

const ARGS = [WEBMCP_FLAG, HEADLESS_FLAG, '--disable-gpu', '--disable-quic'];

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
  return { executablePath: findChromium(chromium) ?? installChromium(), args: ARGS };
}

export const launchChromium = () => chromium.launch(launchOptions());

/**
 * How most tests start Chromium. Its headless shell is the same engine without the browser around it, and costs less
 * for each page. It is used if it is on the PATH, unless `CHROME_PATH` names a browser.
 */
export function quickLaunchOptions(): LaunchOptions {
  const shell = process.env.CHROME_PATH?.trim() ? undefined : findOnPath('chromium-headless-shell');
  // Like the whole browser, it must give a sandbox its own process, or an endless loop there would stop the page.
  return shell ? { executablePath: shell, args: [...ARGS, '--site-per-process'] } : launchOptions();
}
