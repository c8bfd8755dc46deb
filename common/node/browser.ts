import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export const WEBMCP_FLAG = '--enable-features=WebMCP';

const DISABLED_FEATURES = [
  // Each new page would start a renderer for the browser's own toolbar, which nobody sees without a window.
  'InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton',
  // Our `--disable-features` overrides Playwright's, so its list is repeated here. It stops background requests and
  // keeps automation reliable.
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  'HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
];

export const HEADLESS_FLAG = `--disable-features=${DISABLED_FEATURES.join()}`;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + extension))).find(isProgram);
}

/** Returns `CHROME_PATH`, or else a Chromium on the PATH, or else the one that Playwright installed. */
export function findChromium(playwright: { executablePath(): string }): string | undefined {
  const chosen = process.env.CHROME_PATH?.trim();
  if (chosen && !isProgram(chosen)) throw new Error(`CHROME_PATH is "${chosen}", but there is no program there.`);
  return chosen || findOnPath(...CHROMIUM_NAMES) || [playwright.executablePath()].find(existsSync);
}
