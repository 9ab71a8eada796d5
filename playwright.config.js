import { defineConfig } from '@playwright/test'
import { launchOptions } from './scripts/browser.js'

const integrations = 'tests/{clients,libraries}/**/*.e2e.ts'

// Each spec starts its own servers on free ports, so these tests can run beside `npm start`.
export default defineConfig({
  projects: [
    { name: 'main', testMatch: '{apps,packages,tests}/**/*.e2e.ts', testIgnore: integrations },
    { name: 'integrations', testMatch: integrations },
  ],
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: launchOptions() },
})
