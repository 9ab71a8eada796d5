import { parse } from 'regexparam'
import type { Route } from '../definition/tool.js'
import { warnOnce } from '../shared/warnOnce.js'

function decode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    // A stray `%`: the router has decoded this already.
    return text
  }
}

/** Spells each segment one way, whether or not the router has decoded it. */
const canonical = (path: string): string =>
  path.replace(/[^/]+/g, (segment) => decode(segment).replace(/[%/]/g, encodeURIComponent))

/** The matcher copies a fixed segment into a regular expression as it is. */
const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** The parameters of the first pattern that matches, or null. */
export function matchRoute(route: Route, location: string): Record<string, string> | null {
  const path = canonical(location.replace(/\/?([?#].*)?$/, ''))
  for (const each of [route].flat()) {
    if (process.env.NODE_ENV !== 'production' && /\/[$[]|:\w+\(/.test(each)) {
      warnOnce(
        `The route "${each}" has a router's own syntax. Write \`:name\`, \`:name?\` or \`*\`.`,
      )
    }
    // `/admin/*` covers `/admin` too, or a trailing slash would decide the match.
    const { keys, pattern } = parse(
      canonical(each)
        .replace(/\/[^/:*][^/]*/g, escapeRegExp)
        .replace(/\*$/, '*?'),
    )
    const match = pattern.exec(path)
    if (match) {
      return Object.fromEntries(
        keys.flatMap((key, index) => (match[index + 1] ? [[key, decode(match[index + 1]!)]] : [])),
      )
    }
  }
  return null
}
