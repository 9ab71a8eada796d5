import { names } from '../declare/names.js'
import type { ToolAnnotations } from '../definition/tool.js'
import type { JsonSchema } from '../schema/types.js'
import type { Effect } from '../shared/types.js'
import { isRecord } from '../shared/values.js'
import type { ModelContext, ToolHandle } from './ModelContext.js'

/** A tool of this page or of one of its frames, whichever code registered it. */
export interface AvailableTool {
  name: string
  title?: string
  description: string
  inputSchema: JsonSchema
  annotations: ToolAnnotations
  /** What its annotations claim. */
  effect: Effect
  /** Tools of different frames may share a name; `origin` and `window` tell them apart. */
  origin: string
  window: Window
  /** Gives the parsed result. It rejects if `signal` aborts, or the tool has gone or throws. */
  call(input?: object, options?: { signal?: AbortSignal }): Promise<unknown>
}

/** Hosts send JSON text, except that a string goes as it is. */
function parse(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return value
  }
}

/**
 * Newer hosts take an object and older ones JSON text, and nothing tells them apart. Trying one
 * and then the other could run a tool twice, so this object also converts to its own JSON.
 */
const toArguments = (input: object): object =>
  Object.defineProperty({ ...input }, Symbol.toPrimitive, { value: () => JSON.stringify(input) })

/**
 * A handle with a `source` names one registration, which a change of description or schema ends.
 * The tool is looked up before the call, since a second try after a failure could run it twice.
 */
async function latestHandle(context: ModelContext, held: ToolHandle): Promise<ToolHandle> {
  const fromOrigins = held.origin === location.origin ? undefined : [held.origin!]
  const handles = await context.getTools!({ fromOrigins })
  const isSameTool = ({ name, origin, source }: ToolHandle): boolean =>
    name === held.name && origin === held.origin && source === held.source
  return handles.find(isSameTool) ?? held
}

export function toAvailableTool(
  context: ModelContext,
  handle: ToolHandle,
  afterCall: () => Promise<void>,
): AvailableTool {
  const { name, title, description, origin = location.origin } = handle
  const owner = handle.source ?? handle.window ?? window
  const schema = parse(handle.inputSchema)
  // Older hosts drop the hints that they do not know, such as `consequentialHint`.
  const declared = owner === window ? names.get(name)?.owner?.description?.descriptor : undefined
  const annotations = { ...declared?.annotations, ...handle.annotations }
  // `@mcp-b/global` drops them too, and the native host beneath then lists them as false.
  if (declared?.annotations?.consequentialHint) annotations.consequentialHint = true
  if (declared?.annotations?.debugging) annotations.debugging = true
  return {
    name,
    title: title || undefined,
    description,
    inputSchema: isRecord(schema) ? schema : { type: 'object', properties: {} },
    annotations,
    effect: annotations.consequentialHint ? 'commit' : annotations.readOnlyHint ? 'read' : 'draft',
    origin,
    window: owner,
    async call(input = {}, options) {
      const args = toArguments(input)
      const target = handle.source ? await latestHandle(context, handle) : handle
      const result = await context.executeTool!(target, args, options)
      await afterCall()
      return parse(result)
    },
  }
}
