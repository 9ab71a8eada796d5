// Where a tool stands: its routes, its scopes and its record.
import { parse } from 'regexparam'
import type { Route } from '../definition/tool.js'
import type { Placement, RegistryState, ScopeState } from '../runtime/types.js'
import { differIn } from '../shared/values.js'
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

/** Adds one level of options to the scopes above it. The outermost scope names a registry. */
export function place(options: ScopeState['options'], parent?: ScopeState): Placement {
  const outer = parent
    ? place(parent.options, parent.parent)
    : ({
        location: location.pathname,
        params: {},
        resetKeys: '',
        routeParams: '',
        resets: 0,
      } as Placement)
  const { enabled = true, agents = true, route, resetKey, signal } = options
  const path = options.location ?? outer.location
  const params = route === undefined ? route : matchRoute(route, path)
  // With its type, since 1 and '1' are different keys.
  const key = resetKey === undefined ? '' : JSON.stringify([typeof resetKey, `${resetKey}`])
  return {
    registry: (options.registry as RegistryState | undefined) ?? outer.registry,
    location: path,
    params: params ? { ...outer.params, ...params } : outer.params,
    exposedTo: options.exposedTo ?? outer.exposedTo,
    closedBy:
      outer.closedBy ??
      (!enabled || signal?.aborted ? 'scope' : params === null ? 'route' : undefined),
    barsAgents: outer.barsAgents || !agents,
    resetKeys: outer.resetKeys + key,
    routeParams: outer.routeParams + (params ? JSON.stringify(params) : ''),
    resets: outer.resets + (parent?.resets ?? 0),
  }
}

/** The one rule for when the account or record behind a tool has changed or gone. */
export const hasEnded = (before: Placement, now: Placement): boolean =>
  differIn(before, now, ['resetKeys', 'routeParams', 'resets']) ||
  (!!now.closedBy && !before.closedBy)
