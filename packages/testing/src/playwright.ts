export { expect } from '@playwright/test'
export * from './anyRunner.js'
export { connectAgent, type PlaywrightAgent } from './playwright/connectAgent.js'
export { test } from './playwright/test.js'
