import { calls, type Call } from '../call/Call.js'
import { assertAllowed, infoOf } from '../call/execute.js'
import { toFailure } from '../call/failure.js'
import { readResult } from '../call/outcome.js'
import { byPrecedence, names } from '../declare/names.js'
import type { Mountable, Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { Presence, SharedTool } from '../definition/tool.js'
import { PAGE_CONTEXT } from '../host/covers.js'
import { isLoading } from '../page/loading.js'
import { PageWatch } from '../page/PageWatch.js'
import { timeLimit } from '../page/clock.js'
import { LOADING_WAIT_MS } from '../page/wait.js'
import type { DeclaredTool } from '../runtime/types.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import { toJson } from '../shared/json.js'
import { clip, MAX_ERROR_CHARS } from '../shared/text.js'
import { before } from '../shared/runAt.js'
import { ToolError } from '../shared/ToolError.js'
import { mountTool } from '../tool/registry.js'

const SECTION_WAIT_MS = 5000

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
    const [firstLine] = toFailure(thrown, options).error.split('\n')
    return { description, error: clip(firstLine!, MAX_ERROR_CHARS) }
  }
}

/** So that a value which never comes does not take the other sections with it. */
async function readSectionInTime(claim: DeclaredTool, call: Call): Promise<object> {
  const { description } = (claim.tool as SectionTool).section
  const error = 'It took too long. Ask for this section by name to wait longer.'
  return (
    (await before(Date.now() + SECTION_WAIT_MS, readSection(claim, call))) ?? { description, error }
  )
}

/** Resolves with whether the page finished loading in time. */
function waitForLoads({ declaration }: Call): Promise<boolean> {
  const page = new PageWatch(declaration.owner)
  return page.waitForData(timeLimit(LOADING_WAIT_MS)).finally(() => page.stop())
}

const getPageContext: SharedTool = {
  name: PAGE_CONTEXT,
  description: 'Read what the page shows now, in named sections.',
  effect: 'read',
  annotations: { untrustedContentHint: true },
  sharesName: true,
  // It holds every section, so no scope may open it to another origin.
  exposedTo: [],
  inputSchema: /* @__PURE__ */ oneStringSchema('name', {
    description: 'A section. Omit it for all.',
    required: false,
  }),
  async execute({ name }: { name?: string }, { callId }) {
    const call = calls.byId(callId)!
    const loading = isLoading() && !(await waitForLoads(call))
    const live = liveSections()
    if (name && !live.has(name) && !loading) {
      const message = `Expected one of the sections: ${[...live.keys()].join(', ')}.`
      throw new ToolError('invalid_input', message, { issues: [{ path: 'name', message }] })
    }
    call.arrival.caller.showPage?.(call, name ? live.get(name) : undefined)
    const wanted = [...live].filter(([each]) => !name || each === name)
    const read = name ? readSection : readSectionInTime
    const sections = await Promise.all(
      wanted.map(async ([each, claim]) => [each, await read(claim, call)]),
    )
    return { ...(loading && { loading }), ...Object.fromEntries(sections) }
  },
}

/** One section of `get_page_context`. Each declares the same tool, so the host sees only one. */
export function createToolContext(owner: Owner): Mountable<ToolContextOptions> {
  const mounted = mountTool(owner)
  return {
    update(section) {
      const { route, element } = section
      const enabled = isOn(section)
      const tool: SectionTool = { ...getPageContext, enabled, route, element, section }
      mounted.update(tool)
    },
    mount: () => mounted.mount(),
    unmount: () => mounted.unmount(),
  }
}
