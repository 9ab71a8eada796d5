import type { McpToolEntry, McpToolsOptions } from '@toolmount/core'
import { createMcpTools, type Mountable, type Owner } from '@toolmount/core/binding'
import { toRaw, toValue, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { useWatched } from './useWatched.js'

type AsGiven = 'authorize' | 'confirm' | 'execute' | 'result' | 'inputSchema' | 'outputSchema'

/** The server's tools, with options and bound arguments that may be refs or getters. */
export interface ReactiveMcpTools extends MaybeRefs<Omit<McpToolsOptions, 'tools'>> {
  tools: MaybeRefOrGetter<
    Record<string, MaybeRefs<Omit<McpToolEntry, AsGiven>> & Pick<McpToolEntry, AsGiven>>
  >
}

const readAll = (values: object = {}): object =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, toValue(value)]))

// The entries are read as a list of tools, so no other hook pays for their nesting.
function toParts({ client, tools, ...own }: ReactiveMcpTools): unknown[] {
  const entries = Object.entries(toValue(tools)).map(([key, entry]) => ({
    ...entry,
    key,
    bind: () => readAll(toValue(entry.bind)),
  }))
  // A client in a `ref` is a proxy, which would be copied.
  return [{ ...own, client: () => toRaw(toValue(client)) }, ...entries]
}

function createFromParts(owner: Owner): Mountable<[McpToolsOptions, ...{ key: string }[]]> {
  const tools = createMcpTools(owner)
  return {
    ...tools,
    update: ([own, ...entries]) =>
      tools.update({
        ...own,
        tools: Object.fromEntries(entries.map(({ key, ...entry }) => [key, entry])),
      }),
  }
}

/** Offers the named tools of the app's own MCP server while this component is on screen. */
export function useMcpTools(options: MaybeRefOrGetter<ReactiveMcpTools>): void {
  useWatched(createFromParts, () => toParts(toValue(options)))
}
