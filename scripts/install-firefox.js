// Makes sure that Firefox is here, or fails and says what to do.
import { execSync } from 'node:child_process'
import { aptInstall, canUseApt, findFirefox } from './browser.js'

if (!findFirefox() && canUseApt()) execSync(aptInstall('firefox-esr'), { stdio: 'inherit' })
if (!findFirefox()) {
  console.error('These tests need Firefox. Install it (firefox-esr on Debian) or set FIREFOX_PATH.')
  process.exitCode = 1
}
