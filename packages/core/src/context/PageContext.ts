import { Declaration, type Mountable } from '../declare/Declaration.js'
import { byPrecedence, names } from '../declare/names.js'
import type { Scope } from '../declare/scope.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import { toJson } from '../shared/toJson.js'
import { messageOf } from '../shared/values.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool, Presence } from '../types.js'

export interface ToolContextOptions extends Presence {
  name: string
  description: string
  /** What is on screen, or a function that is read when the agent asks. */
  value: unknown
}

const NAME = 'get_page_context'

const sections = /* @__PURE__ */ new WeakMap<Declaration, ToolContextOptions>()

/** The live sections by name. Of two with one name, the deeper or later one is shown. */
function liveSections(): Map<string, Declaration> {
  const live = new Map<string, Declaration>()
  for (const claim of [...(names.get(NAME)?.claims ?? [])].sort(byPrecedence).reverse()) {
    const section = sections.get(claim)
    if (section) live.set(section.name, claim)
  }
  return live
}

async function readSection(declaration: Declaration): Promise<object> {
  const { description, value } = sections.get(declaration)!
  try {
    return {
      description,
      value: JSON.parse(toJson(await (value instanceof Function ? value() : value))),
    }
  } catch (thrown) {
    const { formatError = messageOf } = declaration.placement.registry.options
    return { description, error: formatError(thrown).split('\n')[0] }
  }
}

const getPageContext: AnyTool = {
  name: NAME,
  description: 'Read what the person sees on the page now, as named sections.',
  effect: 'read',
  annotations: { untrustedContentHint: true },
  // It holds every section, so no scope may open it to another origin.
  exposedTo: [],
  inputSchema: /* @__PURE__ */ oneStringSchema('name', {
    description: 'The one section to read. Omit it to read them all.',
    required: false,
  }),
  async execute({ name }: { name?: string }) {
    const live = liveSections()
    if (name && !live.has(name)) {
      const message = `Expected one of the sections: ${[...live.keys()].join(', ')}.`
      throw new ToolError('invalid_input', message, { issues: [{ path: 'name', message }] })
    }
    const wanted = [...live].filter(([each]) => !name || each === name)
    return Object.fromEntries(
      await Promise.all(wanted.map(async ([each, claim]) => [each, await readSection(claim)])),
    )
  },
}

/** One section of `get_page_context`. Each declares the same tool, so the host sees only one. */
export class PageContext implements Mountable<ToolContextOptions> {
  private readonly declaration: Declaration

  constructor(scope?: Scope) {
    this.declaration = new Declaration(scope, { shared: true })
  }

  update(options: ToolContextOptions): void {
    sections.set(this.declaration, options)
    this.declaration.update({ ...getPageContext, enabled: options.enabled, route: options.route })
  }

  mount(): void {
    this.declaration.mount()
  }

  unmount(): void {
    this.declaration.unmount()
  }
}
