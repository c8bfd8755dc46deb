import { execSync } from 'node:child_process';
import { chromium, type LaunchOptions } from '@playwright/test';
import { findChromium, findOnPath, WEBMCP_FLAG } from '../node/browser.ts';

const DISABLED_FEATURES = [
  // Each new window would start a renderer for the browser's own toolbar, which slows every test.
  'InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton',
  // Our `--disable-features` overrides Playwright's, so its list is repeated here. It stops background requests and
  // keeps automation reliable.
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  'HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
];

const ARGS = [WEBMCP_FLAG, '--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES.join()}`];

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
