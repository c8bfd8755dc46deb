import { defineConfig } from '@playwright/test';
import { launchOptions, quickLaunchOptions } from './scripts/launch.ts';

/** The files whose tests need no browser, or nearly none. */
const QUICK_FILES = [
  'check/snapshot',
  'cli/*',
  'lab/languages',
  'lint/*',
  'meter/*',
  'project/imports',
  'project/windows',
  'relay/access',
  'relay/calls',
  'relay/limits',
  'relay/names',
  'relay/pairings',
  'shim/plays-160',
  'toolkit/calling',
  'toolkit/entries',
  'toolkit/gate',
  'toolkit/page-tools',
  'toolkit/registering',
  'toolkit/relay-without-react',
  'toolkit/schemas-*',
].map((name) => `tests/${name}.test.ts`);

/** These hold what the browser itself does, or start it as a user would, so they never run in the headless shell. */
const WHOLE_BROWSER_FILES = ['*/matches-chromium', 'lab/numbers', 'check/command'].map(
  (name) => `tests/${name}.test.ts`,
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
    { name: 'all', testIgnore: WHOLE_BROWSER_FILES },
    { name: 'whole-browser', testMatch: WHOLE_BROWSER_FILES, use: { launchOptions: launchOptions() } },
    // `npm run test:quick` runs these two.
    { name: 'quick', default: false, testMatch: QUICK_FILES, grepInvert: /@slow/ },
    { name: 'tagged-quick', default: false, testIgnore: QUICK_FILES, grep: /@quick/ },
  ],
  reporter: [['dot'], ['./tests/support/skip-reporter.ts']],
  use: { launchOptions: quickLaunchOptions(), locale: 'en-US', viewport: { width: 1366, height: 768 } },
});
