import { execSync } from 'node:child_process';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findChromium, findOnPath, HEADLESS_FLAG, WEBMCP_FLAG } from '../node/browser.ts';

const ARGS = [WEBMCP_FLAG, HEADLESS_FLAG, '--disable-gpu', '--disable-quic'];

function installChromium(): string | undefined {
  const canUseApt = process.getuid?.() === 0 && findOnPath('apt-get');
  const command = canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright install chromium';
  console.error(`Found no Chromium in CHROME_PATH or on the PATH. Installing one: ${command}`);
  execSync(command, { stdio: ['ignore', 2, 2] });
  return findChromium(chromium);
}

/** How tests and scripts start Chromium, with WebMCP turned on. Installs a browser if there is none. */
export function launchOptions(): LaunchOptions {
  return { executablePath: findChromium(chromium) ?? installChromium(), args: ARGS };
}

export const launchChromium = () => chromium.launch(launchOptions());
