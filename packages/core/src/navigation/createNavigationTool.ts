import { calls } from '../call/Call.js'
import { invalidInput } from '../call/failure.js'
import { declarations } from '../declare/Declaration.js'
import { names } from '../declare/names.js'
import { matchRoute } from '../declare/place.js'
import type { Mountable, Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { ExecuteContext, Presence } from '../definition/tool.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import { ToolError } from '../shared/ToolError.js'
import { mountTool } from '../tool/registry.js'
import { Trip } from './Trip.js'

export interface NavigationPage {
  /** A pattern as in `route`, such as `/tickets/:id`. */
  path: string
  description: string
}

export interface NavigationToolOptions extends Presence {
  /** The pages that the agent is shown, and the only ones that it may ask for. */
  pages: readonly NavigationPage[]
  /** Hands the router a path, with any query and hash. */
  navigate(path: string): unknown
  /** Default: `open_page`. */
  name?: string
  /** Takes the place of the first sentence. The list of pages follows it. */
  description?: string
}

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
function parseTarget(path: string, pages: readonly NavigationPage[]): URL {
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

const DESCRIPTION = 'Open a page of this app, which has its own tools.'

const INPUT = /* @__PURE__ */ oneStringSchema('path', {
  description: 'A listed path, with any :parameter filled in.',
  required: true,
})

/** Another origin learns only the names of the tools that are exposed to it. */
function listedNames(audience: readonly string[] = []): string[] {
  return declarations()
    .filter((each) => each.description && names.get(each.tool.name)?.owner === each)
    .filter(({ placement }) => audience.every((origin) => placement.exposedTo?.includes(origin)))
    .map(({ tool }) => tool.name)
    .sort()
}

async function openPage(options: NavigationToolOptions, path: string, callId: string) {
  const call = calls.byId(callId)!
  const { declaration, placement, page } = call
  const target = parseTarget(path, options.pages)

  const trip = new Trip(target, declaration.owner.scope, page!)
  const loading = await trip.run(options.navigate)
  // The answer describes the page as it is now, so the call waits no further.
  page!.stop()
  call.arrival.caller.showPage?.(call)
  const place = {
    path: trip.path,
    tools: listedNames(placement.exposedTo),
    ...(loading && { loading }),
  }
  if (trip.hasArrived) return place
  throw new ToolError(
    'blocked',
    `The app is at ${trip.path}, not ${target.pathname}. It may have redirected, or be asking the person, who may still allow it.`,
    place,
  )
}

/** One `useNavigationTool`. */
export function createNavigationTool(owner: Owner): Mountable<NavigationToolOptions> {
  const mounted = mountTool(owner)
  return {
    update(options) {
      const { name = 'open_page', description = DESCRIPTION, pages = [], route, element } = options
      const list = pages.map((page) => `${page.path}: ${page.description}`)
      mounted.update({
        name,
        description: [description, 'Pages:', ...list].join('\n'),
        effect: 'draft',
        navigates: true,
        ...{ opensPages: true },
        enabled: isOn({ ...options, name }),
        route,
        element,
        inputSchema: INPUT,
        execute: ({ path }: { path: string }, { callId }: ExecuteContext) =>
          openPage(options, path, callId),
      })
    },
    mount: () => mounted.mount(),
    unmount: () => mounted.unmount(),
  }
}
