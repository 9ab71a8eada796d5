// The agent's half of `useMcpTools`: a server's tool as a tool of the page.
import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { invalidInput } from '../../call/failure.js'
import { isOn } from '../../definition/scope.js'
import {
  effectOf,
  EXECUTE_MS,
  type AnyTool,
  type Confirmation,
  type ExecuteContext,
} from '../../definition/tool.js'
import { parseInput } from '../../host/callFlow.js'
import type { JsonSchema } from '../../schema/types.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { ToolError } from '../../shared/ToolError.js'
import { wordsOf } from '../../shared/values.js'
import { warnOnce } from '../../shared/warnOnce.js'
import type { McpClient, McpToolsOptions } from '../types.js'
import { catalogOf } from './Catalog.js'

export { catalogOf }

type Arguments = Record<string, unknown>

interface BoundTool extends AnyTool {
  bind: Arguments
}

interface CallResult {
  content?: { type: string; text?: string }[]
  structuredContent?: unknown
  isError?: boolean
}

function withoutFields(schema: JsonSchema, names: string[]): JsonSchema {
  const { properties, required, allOf, anyOf, oneOf } = schema
  const strip = (parts?: JsonSchema[]) => parts?.map((part) => withoutFields(part, names))
  const kept = Object.entries(properties ?? {}).filter(([name]) => !names.includes(name))
  const parts = {
    properties: properties && Object.fromEntries(kept),
    required: required?.filter((name) => !names.includes(name)),
    allOf: strip(allOf),
    anyOf: strip(anyOf),
    oneOf: strip(oneOf),
  }
  return { ...schema, ...Object.fromEntries(Object.entries(parts).filter(([, part]) => part)) }
}

const spellingOf = (name: string): string => wordsOf(name).join('')

/** To drop the agent's own value in silence would act on another record than it meant. */
export async function readInput(call: Call): Promise<CallInput> {
  const { bind } = call.tool as BoundTool
  const bound = Object.keys(bind).map(spellingOf)
  const message = 'The page sets this argument, to what is on screen. Leave it out.'
  const issues = Object.keys(Object(call.arrival.input))
    .filter((name) => bound.includes(spellingOf(name)))
    .map((path) => ({ path, message }))
  if (issues.length) throw invalidInput(issues)
  const input = await parseInput(call)
  return { ...input, value: { ...(input.value as Arguments), ...bind } }
}

function toAnswer({ content = [], structuredContent, isError }: CallResult): unknown {
  const texts = content.flatMap(({ type, text }) => (type === 'text' ? [text] : []))
  const text = texts.join('\n')
  if (isError) throw new ToolError('failed', text || 'The tool failed.')
  if (structuredContent !== undefined) return structuredContent
  if (texts.length) return text
  if (content.length) return { ok: true, note: 'The result has no text, so it is left out.' }
}

async function callTool(client: McpClient, params: object, options: object): Promise<unknown> {
  // Version 1 of the SDK takes an optional schema before the options.
  const args = client.callTool.length < 2 ? [params, undefined, options] : [params, options]
  try {
    return toAnswer(await (client.callTool as (...all: unknown[]) => Promise<CallResult>)(...args))
  } catch (thrown) {
    // It also gives an HTTP status as `code`, where the call flow would not find a refusal.
    const { code } = Object(thrown)
    throw code >= 400 && code < 600 ? Object.assign(thrown as Error, { status: code }) : thrown
  }
}

/** Nothing, unless the server lists it. */
export function toTool(name: string, options: McpToolsOptions): AnyTool | undefined {
  const { client, route, element } = options
  const listed = client ? catalogOf(client).tools : undefined
  const served = listed?.get(name)
  if (!served) {
    if (process.env.NODE_ENV !== 'production' && listed) {
      warnOnce(`The MCP server has no tool "${name}", so it is not offered.`)
    }
    return
  }

  const { bind = {}, ...entry } = options.tools[name]!
  const bound = Object.keys(bind)
  if (process.env.NODE_ENV !== 'production') {
    const { properties } = served.inputSchema as JsonSchema
    const unknown = properties && bound.find((each) => !Object.hasOwn(properties, each))
    if (unknown) warnOnce(`The MCP server's tool "${name}" has no argument "${unknown}" to bind.`)
  }
  const title = entry.title ?? served.title ?? served.annotations?.title
  const resetKeys = [options.resetKey, entry.resetKey]

  function execute(input: unknown, context: ExecuteContext): Promise<unknown> {
    const { idempotencyKey, signal, progress } = context
    const _meta = effectOf(tool) === 'read' ? undefined : { idempotencyKey }
    return callTool(
      client!,
      { name, arguments: input, _meta },
      {
        signal,
        // The call's own limit comes first, and knows what to answer.
        timeout: (tool.timeoutMs ?? EXECUTE_MS) + 1000,
        onprogress: (step: { message?: string; progress: number; total?: number }) =>
          progress(step.message ?? '', step.total ? step.progress / step.total : undefined),
      },
    )
  }

  const tool: BoundTool = {
    name,
    description: served.description ?? title ?? name,
    effect: served.annotations?.readOnlyHint === true ? 'read' : 'commit',
    inputSchema: withoutFields(served.inputSchema, bound),
    route,
    element,
    execute,
    ...entry,
    title,
    annotations: { untrustedContentHint: true, ...entry.annotations },
    enabled: isOn(options) && isOn(entry) && !Object.values(bind).includes(undefined),
    resetKey:
      bound.length || entry.resetKey !== undefined
        ? fingerprint([resetKeys, bind])
        : options.resetKey,
    bind,
  }
  if (effectOf(tool) === 'commit') {
    tool.confirm ??= (input) => ({
      title: title ?? name,
      details: input as Confirmation['details'],
    })
  }
  return tool
}
