// Makes sure that a browser with native WebMCP is here, or fails and says what to do.
import { execSync } from 'node:child_process'
import { chromium } from 'playwright'
import { aptInstall, canUseApt, findBrowser, launchOptions } from './browser.js'

function install() {
  const command = canUseApt() ? aptInstall('chromium') : 'npx playwright install chromium'
  execSync(command, { stdio: 'inherit' })
}

async function requireWebMCP() {
  const browser = await chromium.launch(launchOptions())
  try {
    const page = await browser.newPage()
    // WebMCP needs a secure context, which about:blank is not.
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }))
    await page.goto('http://localhost/')
    if (!(await page.evaluate('Boolean(document.modelContext?.executeTool)'))) {
      throw new Error(`${findBrowser()} (version ${browser.version()}) has no WebMCP.`)
    }
  } finally {
    await browser.close()
  }
}

try {
  if (!findBrowser()) install()
  await requireWebMCP()
} catch (error) {
  console.error(error.message)
  console.error('The tests need Chrome or Chromium 156 or later. Install it and set CHROME_PATH.')
  process.exitCode = 1
}
