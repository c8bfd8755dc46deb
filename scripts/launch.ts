import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findChromium, findOnPath, WEBMCP_FLAG } from './browser.ts';

function installedChromium(): string | undefined {
  return findChromium() ?? [chromium.executablePath()].find(existsSync);
}

function installChromium(): string | undefined {
  const canUseApt = process.getuid?.() === 0 && findOnPath('apt-get');
  const command = canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright install chromium';
  console.error(`Found no Chromium in CHROME_PATH or on the PATH. Installing one: ${command}`);
  execSync(command, { stdio: ['ignore', 2, 2] });
  return installedChromium();
}

/** How tests and scripts start Chromium, with WebMCP turned on. Installs a browser if there is none. */
export function launchOptions(): LaunchOptions {
  return { executablePath: installedChromium() ?? installChromium(), args: [WEBMCP_FLAG, '--disable-quic'] };
}

export const launchChromium = () => chromium.launch(launchOptions());
