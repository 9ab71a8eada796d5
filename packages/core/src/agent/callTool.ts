import type { HostedTool } from '../host/ModelContext.js'
import type { Failure } from '../shared/types.js'
import type { AgentConnection } from './AgentConnection.js'
import { fromProviderInput, toolAlias } from './forProviders.js'

const CANCELLED: Failure = { ok: false, code: 'cancelled', error: 'The call was cancelled.' }

/** A declared name outranks an alias that happens to be spelled the same. */
export const toolNamed = ({ tools }: AgentConnection, name: string): HostedTool | undefined =>
  tools.get(name) ?? [...tools.values()].find((tool) => toolAlias(tool.name) === name)

function noSuchTool(connection: AgentConnection): Failure & { tools: string[] } {
  const tools = [...connection.tools.keys()].map(toolAlias).sort()
  const others = tools.length ? `Its tools are now: ${tools.join(', ')}.` : 'It has none now.'
  return { ok: false, code: 'unavailable', error: `The page has no such tool. ${others}`, tools }
}

/** Calls a tool by its alias or its declared name. */
export function callTool(
  connection: AgentConnection,
  name: string,
  input: unknown,
  callerSignal?: AbortSignal,
): Promise<unknown> {
  return connection.run(async (signal) => {
    const tool = await connection.find(() => toolNamed(connection, name))
    if (!tool) return signal.aborted ? CANCELLED : noSuchTool(connection)
    return tool.execute(fromProviderInput(input, tool.inputSchema), { signal })
  }, callerSignal)
}
