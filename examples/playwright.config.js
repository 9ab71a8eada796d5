import config from '../playwright.config.js'

// Each test installs a whole framework and builds an app with it.
export default { ...config, projects: [{ testMatch: '*.e2e.ts' }], timeout: 900_000, workers: 1 }
