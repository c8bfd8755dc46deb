import { defineConfig } from '@playwright/test';
import { launchOptions, quickLaunchOptions } from './scripts/launch.ts';

const testFiles = (...names: string[]) => names.map((name) => `tests/${name}.test.ts`);

/** These hold what the browser itself does, or start it as a user would, so they never run in the headless shell. */
const WHOLE_BROWSER_FILES = testFiles('**/matches-chromium', 'lab/numbers', 'devtools/check/command');

/** These share one install of Next.js, test runners and linters. One worker takes them all, so no other waits for it. */
const SHARED_INSTALL_FILES = testFiles(
  'package/{linters,next-example,old-resolution,test-runners}',
  'devtools/check/watch-installed',
  'devtools/check/stale/fast-refresh',
  'devtools/inspector/dev-servers',
);

/** Likewise, these share an install of the package alone. */
const BARE_INSTALL_FILES = testFiles('package/{installed,light-install}', 'relay/packed');

/** Every test in these repeats a feature in another browser or runtime, or tests the tests. */
const REPEATING_FILES = testFiles(
  'browsers/{chrome-160,chromium-150,polyfill}',
  'lab/firefox',
  'lab/hook-checker/mutants',
  'shim/matches-polyfill',
);

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.test.ts',
  fullyParallel: true,
  // A test spends a good part of its time waiting, for a frame, a timer or another process.
  workers: '150%',
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  // `npm test` leaves out what has `@compat` in its title, its tags or its project's name. `test:compat` runs just that.
  projects: [
    { name: 'shared-install @compat', testMatch: SHARED_INSTALL_FILES, workers: 1 },
    { name: 'bare-install @compat', testMatch: BARE_INSTALL_FILES, workers: 1 },
    { name: 'repeats @compat', testMatch: REPEATING_FILES },
    { name: 'whole-browser', testMatch: WHOLE_BROWSER_FILES, use: { launchOptions: launchOptions() } },
    {
      name: 'others',
      testIgnore: [...SHARED_INSTALL_FILES, ...BARE_INSTALL_FILES, ...REPEATING_FILES, ...WHOLE_BROWSER_FILES],
    },
  ],
  reporter: [['dot'], ['./tests/support/skip-reporter.ts']],
  use: {
    launchOptions: quickLaunchOptions(),
    locale: 'en-US',
    viewport: { width: 1366, height: 768 },
    // Without a graphics card, painting the lab's animations would take much of the time.
    reducedMotion: 'reduce',
  },
});
