// Where the browsers for tests and benchmarks are, and how to start Chromium with native WebMCP.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']
const usualPlaces = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/opt/google/chrome/chrome',
  '/snap/bin/chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((root) =>
    join(process.env[root] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
]

const onPath = (programs) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => programs.map((name) => join(folder, name)))

export const findFirefox = () =>
  process.env.FIREFOX_PATH ||
  [...onPath(['firefox-esr', 'firefox']), '/Applications/Firefox.app/Contents/MacOS/firefox'].find(
    (path) => existsSync(path),
  )

export const canUseApt = () => process.getuid?.() === 0 && existsSync('/etc/debian_version')

export const aptInstall = (name) =>
  `apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y ${name}`

export function findBrowser() {
  return (
    process.env.CHROME_PATH ||
    [...onPath(names), ...usualPlaces, chromium.executablePath()].find((path) => existsSync(path))
  )
}

/** Playwright launch options. `webmcp: false` gives the browser that most visitors have. */
export function launchOptions({ webmcp = true } = {}) {
  return {
    executablePath: findBrowser(),
    args: ['--disable-quic', webmcp ? '--enable-features=WebMCP' : '--disable-features=WebMCP'],
  }
}
