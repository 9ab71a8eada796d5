// Where the browser for tests and benchmarks is, and how to start it with native WebMCP.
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

export function findBrowser() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
  return (
    process.env.CHROME_PATH ||
    [...onPath, ...usualPlaces, chromium.executablePath()].find((path) => existsSync(path))
  )
}

/** Playwright launch options. `webmcp: false` gives the browser that most visitors have. */
export function launchOptions({ webmcp = true } = {}) {
  return {
    executablePath: findBrowser(),
    args: ['--disable-quic', webmcp ? '--enable-features=WebMCP' : '--disable-features=WebMCP'],
  }
}
