import { calls } from '../call/calls.js'
import { declarations } from '../declare/declarations.js'
import { names } from '../declare/names.js'
import type { Mountable, Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { ExecuteContext } from '../definition/tool.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import { ToolError } from '../shared/ToolError.js'
import { mountTool } from '../tool/registry.js'
import { parseTarget } from './parseTarget.js'
import { Trip } from './Trip.js'
import type { NavigationToolOptions } from './types.js'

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
  const { arrival, declaration, placement, page } = calls.byId(callId)!
  const target = parseTarget(path, options.pages)

  const trip = new Trip(target, declaration.owner.scope, page!)
  const loading = await trip.run(options.navigate)
  // The answer describes the page as it is now, so the call waits no further.
  page!.stop()
  arrival.caller.showPage?.(callId)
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
