import { invalidInput } from '../call/invalid.js'
import { matchRoute } from '../declare/matchRoute.js'
import type { NavigationPage } from './types.js'

function refuse(message: string): never {
  throw invalidInput([{ path: 'path', message }])
}

function toUrl(path: string): URL | undefined {
  // Agents copy a hash router's paths from the address bar.
  const given = path.trim().replace(/^\/?#\//, '/')
  try {
    return given ? new URL(given, `${location.origin}/`) : undefined
  } catch {
    return undefined
  }
}

/** Normalises what the agent sent, and throws `invalid_input` unless it is one of `pages`. */
export function parseTarget(path: string, pages: readonly NavigationPage[]): URL {
  const patterns = pages.map((page) => page.path)
  const expected = `Expected a path that matches one of: ${patterns.join(', ')}.`
  const url = toUrl(path)
  if (!url) refuse(expected)
  // A router would take `//x/y`, which is what `/.//x/y` comes to, for another site.
  if (url.origin !== location.origin || !/^\/(?!\/)/.test(url.pathname)) {
    refuse(`That is outside this app. ${expected}`)
  }
  const params = matchRoute(patterns, url.pathname)
  if (!params) refuse(expected)
  for (const [name, value] of Object.entries(params)) {
    if (value === `:${name}` || value === '*') refuse(`Put a real value in place of "${value}".`)
  }
  return url
}
