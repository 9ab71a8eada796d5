import type { Client } from '../call/Call.js'
import type { ToolAnnotations } from '../definition/tool.js'
import type { HostedTool } from '../host/ModelContext.js'
import { waitForHosts } from '../page/PageWatch.js'
import { mountedProviders } from '../page/Provider.js'
import { runtime } from '../runtime/runtime.js'
import type { JsonSchema } from '../schema/types.js'
import type { Effect, Failure } from '../shared/types.js'
import { isRecord, wordsOf } from '../shared/values.js'

/** The page's own tools by name, each with its descriptor as JSON. */
export type LiveTools = ReadonlyMap<string, { tool: HostedTool; text: string }>

/** A tool as the fixed tools tell of it. */
export interface ListedTool {
  name: string
  description: string
  effect: Effect
  inputSchema: JsonSchema
}

/** What did not fit in an answer: the names of some tools, and the number of the others. */
interface Rest {
  more?: string[]
  omitted?: number
}

const MAX_CHARS = 20_000
/** What a list that does not fit keeps for names. */
const NAME_CHARS = 4_000
/** For the rest of the answer: its keys and the path. */
const FRAME_CHARS = 500

/** Weakest first. */
const EFFECTS = ['read', 'draft', 'commit'] as const

export const FIXED_NAMES = ['list_page_tools', 'run_read_tool', 'run_draft_tool', 'run_commit_tool']

const RUNNERS: Record<Effect, { does: string; hints: ToolAnnotations }> = {
  read: { does: 'It changes nothing.', hints: { readOnlyHint: true } },
  draft: {
    does: 'It changes what the page shows, and can be undone.',
    hints: { readOnlyHint: false },
  },
  commit: {
    does: 'It asks the person, and then acts for good.',
    hints: { readOnlyHint: false, consequentialHint: true },
  },
}

const effectOf = ({ annotations }: HostedTool): Effect =>
  annotations?.consequentialHint ? 'commit' : annotations?.readOnlyHint ? 'read' : 'draft'

function toListed(tool: HostedTool): ListedTool {
  const { name, description, inputSchema } = tool
  return { name, description, effect: effectOf(tool), inputSchema }
}

/** A name comes from the agent, and may be of any length. */
const quote = (text: string): string => JSON.stringify(text.slice(0, 128))

export const unavailable = (name: string): Failure => ({
  ok: false,
  code: 'unavailable',
  error: `The page has no tool named ${quote(name)} now: list its tools again.`,
})

const invalid = (path: string, message: string): Failure => ({
  ok: false,
  code: 'invalid_input',
  error: `Invalid input${path && ` at ${path}`}: ${message}`,
  issues: [{ path, message }],
})

const isFailure = (answer: unknown): answer is Failure => isRecord(answer) && answer.ok === false

/** The tool that an answer says to call next. */
const nextOf = (answer: unknown): string | undefined =>
  isRecord(answer) && typeof answer.next === 'string' ? answer.next : undefined

/**
 * For a call that began before the fixed tools took over. Its failure, such as `pending`, may send
 * the agent to a tool that the host no longer lists. A success is the tool's own, and stays as it is.
 */
export function redirect(answer: unknown, live: LiveTools): unknown {
  const next = live.get(nextOf(answer) ?? '')?.tool
  if (!next || !isFailure(answer)) return answer
  const error = `${answer.error} The page's tools have changed: run ${next.name} with run_${effectOf(next)}_tool.`
  return { ...answer, error, added: [toListed(next)] }
}

/** The tool with that very name, then those with most of the words. A word of a name counts thrice. */
function bestFirst(tools: HostedTool[], query: string): HostedTool[] {
  const words = [...new Set(wordsOf(query.slice(0, 1000)))]
  function scoreOf({ name, title, description }: HostedTool): number {
    if (name === query.trim()) return Number.MAX_SAFE_INTEGER
    const named = wordsOf(name)
    const text = `${name} ${title ?? ''} ${description}`.toLowerCase()
    const points = words.map((word) => (named.includes(word) ? 3 : Number(text.includes(word))))
    return points.reduce((sum, each) => sum + each, 0)
  }
  return tools
    .map((tool) => ({ tool, score: scoreOf(tool) }))
    .sort((a, b) => b.score - a.score || (a.tool.name < b.tool.name ? -1 : 1))
    .map(({ tool }) => tool)
}

/** What the agent has been told of the page's tools. */
class Briefing {
  readonly #live: LiveTools
  /** The descriptors when it was last told, also of the tools that were only counted. */
  #last = new Map<string, string>()
  /** The tools that it knows by name, and takes to be there. */
  readonly #named = new Set<string>()
  /** For each name, the descriptor that it was last shown in full. */
  readonly #shown = new Map<string, string>()

  constructor(live: LiveTools) {
    this.#live = live
  }

  list(query: string): { tools: object[] } & Rest {
    const tools = [...this.#live.values()].map(({ tool }) => tool)
    this.#catchUp()
    return this.#tell(bestFirst(tools, query).map(toListed))
  }

  /** The `next` tool comes first, and is described even if it was only named or counted before. */
  news(next?: string): { added?: object[]; removed?: string[] } & Rest {
    const changed = [...this.#live]
      .filter(
        ([name, { text }]) =>
          text !== this.#last.get(name) || (name === next && text !== this.#shown.get(name)),
      )
      .sort(([a], [b]) => Number(b === next) - Number(a === next))
      .map(([name, { tool, text }]) => (text === this.#shown.get(name) ? { name } : toListed(tool)))
    const removed = this.#catchUp()
    const { tools: added, ...rest } = this.#tell(changed)
    return { ...(added.length > 0 && { added }), ...rest, ...(removed.length > 0 && { removed }) }
  }

  /** Returns the names that the agent knew, and that have gone. */
  #catchUp(): string[] {
    this.#last = new Map([...this.#live].map(([name, { text }]) => [name, text]))
    const gone = [...this.#named].filter((name) => !this.#live.has(name))
    gone.forEach((name) => this.#named.delete(name))
    return gone
  }

  /** Describes as many as fit, then names as many, and counts the rest. */
  #tell(all: { name: string }[]): { tools: object[] } & Rest {
    const tools: object[] = []
    const more: string[] = []
    let room = MAX_CHARS - FRAME_CHARS
    const keptForNames = JSON.stringify(all).length > room ? NAME_CHARS : 0
    for (const tool of all) {
      const { name } = tool
      const size = JSON.stringify(tool).length + 1
      // The first is described whatever its size, or no query could find it.
      if (!tools.length || (!more.length && size <= room - keptForNames + 1)) {
        tools.push(tool)
        room -= size
        this.#shown.set(name, this.#last.get(name)!)
      } else if ((room -= name.length + 3) >= 0) more.push(name)
      else break
      this.#named.add(name)
    }
    const omitted = all.length - tools.length - more.length
    return { tools, ...(more.length > 0 && { more }), ...(omitted > 0 && { omitted }) }
  }
}

/** The router's path, which is not the URL's under a hash router or a base path. */
const currentPath = (): string =>
  mountedProviders()
    .map(({ scope }) => scope.options.location)
    .find((path) => path !== undefined) ?? location.pathname

/** Refuses a key that is none of `keys`, since it most likely holds what was meant for the tool. */
function checkKeys(args: unknown, keys: string[], hint: string): Failure | undefined {
  if (!isRecord(args)) return invalid('', `Expected an object. ${hint}`)
  const stray = Object.keys(args).find((key) => !keys.includes(key))
  if (stray !== undefined) return invalid('', `Unknown key ${quote(stray)}. ${hint}`)
}

/** Four tools that never change, through which an agent finds and runs the page's own. */
export function createFixedTools(live: LiveTools): HostedTool[] {
  const briefing = new Briefing(live)

  async function list(given: unknown): Promise<unknown> {
    const args = given ?? {}
    const refusal = checkKeys(args, ['query'], 'It takes only `query`.')
    if (refusal) return refusal
    const query = (args as { query?: unknown }).query ?? ''
    if (typeof query !== 'string') return invalid('query', 'Expected a string.')
    runtime.reconciler.flushAll()
    await waitForHosts()
    return { path: currentPath(), ...briefing.list(query) }
  }

  /** Nothing is awaited between the check of a tool's effect and its call. */
  function start(allowed: Effect, args: unknown, client?: Client): unknown {
    const hint = "It takes the tool's `name`, and the tool's arguments in `input`."
    const refusal = checkKeys(args, ['name', 'input'], hint)
    if (refusal) return refusal
    const { name, input } = args as { name?: unknown; input?: unknown }
    if (typeof name !== 'string') return invalid('name', 'Expected the name of a tool.')
    runtime.reconciler.flushAll()
    const tool = live.get(name)?.tool
    if (!tool) return unavailable(name)
    const effect = effectOf(tool)
    if (EFFECTS.indexOf(effect) <= EFFECTS.indexOf(allowed))
      return tool.execute(input ?? {}, client)
    return invalid('name', `"${name}" is a ${effect} tool. Call it with run_${effect}_tool.`)
  }

  const runner = (effect: Effect): HostedTool => ({
    name: `run_${effect}_tool`,
    description: `Run a "${effect}" tool from list_page_tools. ${RUNNERS[effect].does} The answer also has the tools that were added or removed. A "next" in it names one of the page's tools.`,
    inputSchema: {
      type: 'object',
      properties: {
        name: { type: 'string', description: "The tool's name." },
        input: {
          type: 'object',
          description: "The tool's arguments, as its inputSchema says.",
          additionalProperties: true,
        },
      },
      required: ['name'],
    },
    annotations: { ...RUNNERS[effect].hints, untrustedContentHint: true },
    async execute(args, client) {
      const result = await start(effect, args, client)
      const answer = isFailure(result) ? result : { result }
      // An agent that has given up hears nothing, so the news keeps for its next call.
      return client?.signal?.aborted ? answer : { ...answer, ...briefing.news(nextOf(result)) }
    },
  })

  return [
    {
      name: 'list_page_tools',
      description:
        'Start here. List the tools that this page has now, to use with run_read_tool, run_draft_tool and run_commit_tool.',
      inputSchema: {
        type: 'object',
        properties: {
          query: {
            type: 'string',
            description: 'A name or some words. It finds the tools that a long list leaves out.',
          },
        },
      },
      annotations: { readOnlyHint: true },
      execute: list,
    },
    ...EFFECTS.map(runner),
  ]
}
