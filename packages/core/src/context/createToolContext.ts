import { assertAllowed, infoOf } from '../call/authorize.js'
import type { Call } from '../call/Call.js'
import { calls } from '../call/calls.js'
import { readResult } from '../call/readResult.js'
import { byPrecedence, names } from '../declare/names.js'
import type { Mountable, Owner } from '../definition/binding.js'
import type { Presence, SharedTool } from '../definition/tool.js'
import { PAGE_CONTEXT } from '../host/covers.js'
import type { DeclaredTool } from '../runtime/types.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import { toJson } from '../shared/toJson.js'
import { ToolError } from '../shared/ToolError.js'
import { messageOf } from '../shared/values.js'
import { mountTool } from '../tool/registry.js'

export interface ToolContextOptions extends Presence {
  name: string
  description: string
  /** What is on screen, or a function that is read when the agent asks. */
  value: unknown
}

/** One section's declaration of the shared tool. */
interface SectionTool extends SharedTool {
  section: ToolContextOptions
}

/** The live sections by name. Of two with one name, the deeper or later one is shown. */
function liveSections(): Map<string, DeclaredTool> {
  const live = new Map<string, DeclaredTool>()
  const claims = names.get(PAGE_CONTEXT)?.claims ?? []
  for (const claim of [...claims].sort(byPrecedence).reverse()) {
    const { section } = claim.tool as Partial<SectionTool>
    if (section) live.set(section.name, claim)
  }
  return live
}

async function readSection({ tool, placement }: DeclaredTool, call: Call): Promise<object> {
  const { description, value } = (tool as SectionTool).section
  const { options } = placement.registry
  try {
    // The call has passed the guard of one registry only.
    if (options.authorize && placement.registry !== call.registry) {
      assertAllowed(await options.authorize(infoOf(call, call.arrival.input)))
    }
    const content = await readResult(await (value instanceof Function ? value() : value), false)
    return { description, value: JSON.parse(toJson(content)) }
  } catch (thrown) {
    const { formatError = messageOf } = options
    return { description, error: formatError(thrown).split('\n')[0] }
  }
}

const getPageContext: SharedTool = {
  name: PAGE_CONTEXT,
  description: 'Read what the person sees on the page now, as named sections.',
  effect: 'read',
  annotations: { untrustedContentHint: true },
  sharesName: true,
  // It holds every section, so no scope may open it to another origin.
  exposedTo: [],
  inputSchema: /* @__PURE__ */ oneStringSchema('name', {
    description: 'The one section to read. Omit it to read them all.',
    required: false,
  }),
  async execute({ name }: { name?: string }, { callId }) {
    const call = calls.to(PAGE_CONTEXT).find(({ id }) => id === callId)!
    const live = liveSections()
    if (name && !live.has(name)) {
      const message = `Expected one of the sections: ${[...live.keys()].join(', ')}.`
      throw new ToolError('invalid_input', message, { issues: [{ path: 'name', message }] })
    }
    const wanted = [...live].filter(([each]) => !name || each === name)
    return Object.fromEntries(
      await Promise.all(
        wanted.map(async ([each, claim]) => [each, await readSection(claim, call)]),
      ),
    )
  },
}

/** One section of `get_page_context`. Each declares the same tool, so the host sees only one. */
export function createToolContext(owner: Owner): Mountable<ToolContextOptions> {
  const mounted = mountTool(owner)
  return {
    update(section) {
      const { enabled, route, element } = section
      const tool: SectionTool = { ...getPageContext, enabled, route, element, section }
      mounted.update(tool)
    },
    mount: () => mounted.mount(),
    unmount: () => mounted.unmount(),
  }
}
