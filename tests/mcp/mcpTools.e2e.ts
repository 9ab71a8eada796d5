import { test } from '@playwright/test'
import { testMcpTools } from './suite.js'

for (const framework of ['React', 'Vue']) {
  test.describe(framework, () => testMcpTools(new URL('page.ts', import.meta.url), framework))
}
