export { expect } from '@playwright/test'
export * from './anyRunner.js'
export { connectAgent, type PageAgent } from './playwright/connectAgent.js'
export { test } from './playwright/test.js'
