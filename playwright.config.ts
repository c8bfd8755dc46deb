import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/launch.ts';

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.test.ts',
  fullyParallel: true,
  workers: '100%',
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  projects: [{ name: 'all' }, { name: 'quick', default: false }],
  reporter: [['dot'], ['./tests/support/quick-filter.ts'], ['./tests/support/skip-reporter.ts']],
  use: { launchOptions: launchOptions(), locale: 'en-US', viewport: { width: 1366, height: 768 } },
});
