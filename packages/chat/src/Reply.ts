import type { PageTool } from '@toolmount/core'

export interface ToolCall {
  /** Unique in the chat. */
  readonly id: string
  /** As the server sent it. */
  readonly sentId: string
  readonly name: string
  /** JSON text, as far as it has come. */
  input: string
  /** `held` awaits something on the server, such as its own approval. */
  state: 'arriving' | 'arrived' | 'held' | 'answered'
}

/** `unknown` is for a server that does not say why the model stopped. */
export type Ending = 'whole' | 'cut' | 'unknown'

export const randomId = (): string => Math.random().toString(36).slice(2, 10)

/** Gives `undefined` for text that is not JSON. */
export function parseJson(text: unknown): unknown {
  try {
    return JSON.parse(text as string)
  } catch {
    return undefined
  }
}

/** One answer of the server, and the calls in it. */
export class Reply {
  readonly calls: ToolCall[] = []
  ending: Ending = 'unknown'

  constructor(
    /** The page's tools, as the request lists them. */
    readonly tools: PageTool[],
    private readonly usedIds: Set<string>,
    private readonly onCall?: (call: ToolCall) => void,
  ) {}

  /**
   * Some model servers number every call `call_0`, and chat libraries find a call by its id. An id
   * that is new stays, since a server that keeps the thread knows the call by it.
   */
  add(sentId: string, name: string): ToolCall {
    const id = this.usedIds.has(sentId) ? `${sentId}_${randomId()}` : sentId
    const call: ToolCall = { id, sentId, name, input: '', state: 'arriving' }
    this.usedIds.add(id)
    this.calls.push(call)
    this.onCall?.(call)
    return call
  }

  /** The call that the server means by `sentId`: the first in `state`, or else the latest. */
  find(sentId: string, state?: ToolCall['state']): ToolCall | undefined {
    const calls = this.calls.filter((call) => call.sentId === sentId)
    return calls.find((call) => call.state === state) ?? calls.at(-1)
  }

  isCutOff({ name, input, state }: ToolCall): boolean {
    if (this.ending === 'cut' || state === 'arriving') return true
    if (input.trim()) return parseJson(input) === undefined
    if (this.ending === 'whole') return false
    // No text is how some providers say `{}`, and also all that is left of a long first argument.
    const tool = this.tools.find((each) => each.name === name)
    return !!tool && tool.effect !== 'read' && !!Object.keys(tool.inputSchema.properties ?? {})[0]
  }
}
