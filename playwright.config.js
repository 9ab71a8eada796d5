import { defineConfig } from '@playwright/test'
import { launchOptions } from './scripts/browser.js'

const integrations = ['tests/{chats,clients,libraries}/**/*.e2e.ts']
/** The demos beyond their main jobs, the tools for developers, and the rules on other hosts, routers and builds. */
const repeats = [
  'apps/*/test/!(agent).e2e.ts',
  'packages/{devtools,testing}/**/*.e2e.ts',
  'tests/{e2e,hosts,limit,routers,ship}/*.e2e.ts',
]

// Runs go side by side, and each empties its folder as it starts.
const project = (name, testMatch, testIgnore) => ({
  name,
  testMatch,
  testIgnore,
  outputDir: `test-results/${name}`,
})

// Each spec starts its own servers on free ports, so these tests can run beside `npm start`.
export default defineConfig({
  projects: [
    project('main', '{apps,packages,tests}/**/*.e2e.ts', [...repeats, ...integrations]),
    project('repeats', repeats),
    project('integrations', integrations),
    project('site', 'site/test/*.e2e.ts'),
  ],
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: launchOptions() },
})
