import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 60_000,
  expect: { timeout: 10_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  projects: [
    { name: 'electron', testMatch: '*.spec.js', testIgnore: '*.web.spec.js' },
    {
      name: 'web',
      testMatch: '*.web.spec.js',
      use: {
        trace: 'retain-on-failure',
        viewport: { width: 1440, height: 900 },
        launchOptions: {
          executablePath: process.env.COPPICE_TEST_CHROMIUM,
          args: ['--disable-background-networking', '--disable-component-update'],
        },
      },
    },
  ],
});
