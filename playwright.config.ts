import { defineConfig } from '@playwright/test';
import { launchOptions, quickLaunchOptions } from './scripts/launch.ts';

const testFiles = (...names: string[]) => names.map((name) => `tests/${name}.test.ts`);

/** The files whose tests need no browser, or nearly none. */
const QUICK_FILES = testFiles(
  'devtools/check/snapshot',
  'cli/*',
  'lab/languages',
  'devtools/lint/*',
  'devtools/meter/*',
  'project/imports',
  'project/windows',
  'relay/access',
  'relay/calls',
  'relay/limits',
  'relay/names',
  'relay/pairings',
  'shim/plays-160',
  'toolkit/core/calling',
  'toolkit/entries',
  'toolkit/core/gate',
  'toolkit/core/page-tools',
  'toolkit/core/registering',
  'toolkit/core/relay-without-react',
  'toolkit/core/schemas-*',
);

/** These hold what the browser itself does, or start it as a user would, so they never run in the headless shell. */
const WHOLE_BROWSER_FILES = testFiles('**/matches-chromium', 'lab/numbers', 'devtools/check/command');

/** These share their installs and builds. One worker takes them all, so that no other has to wait for it. */
const INSTALLING_FILES = testFiles(
  'package/*',
  'devtools/check/watch-installed',
  'relay/packed',
  'devtools/check/stale/fast-refresh',
);

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.test.ts',
  fullyParallel: true,
  workers: '100%',
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: 'installs', testMatch: INSTALLING_FILES, workers: 1 },
    { name: 'whole-browser', testMatch: WHOLE_BROWSER_FILES, use: { launchOptions: launchOptions() } },
    // Without a graphics card, painting the lab's animations would take much of the time.
    { name: 'others', testIgnore: [...INSTALLING_FILES, ...WHOLE_BROWSER_FILES], use: { reducedMotion: 'reduce' } },
    // `npm run test:quick` runs these two.
    { name: 'quick', default: false, testMatch: QUICK_FILES, grepInvert: /@slow/ },
    { name: 'tagged-quick', default: false, testIgnore: QUICK_FILES, grep: /@quick/ },
  ],
  reporter: [['dot'], ['./tests/support/skip-reporter.ts']],
  use: { launchOptions: quickLaunchOptions(), locale: 'en-US', viewport: { width: 1366, height: 768 } },
});
