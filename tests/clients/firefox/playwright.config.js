import config from '../../../playwright.config.js'

// Playwright only runs these tests. It cannot drive a stock Firefox, so Puppeteer does.
export default { ...config, projects: [{ testMatch: '*.firefox.ts' }], workers: 1 }
