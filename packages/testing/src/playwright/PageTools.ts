import type { ToolDescriptor } from '@toolmount/core'
import type { ListedTool } from '@toolmount/core/internal'
import type { NativeTools } from './NativeTools.js'

const LISTER = 'list_page_tools'
const FIXED = [LISTER, 'run_read_tool', 'run_draft_tool', 'run_commit_tool']

interface Listing {
  tools: ListedTool[]
  more?: string[]
  omitted?: number
}

interface RunnerAnswer extends Omit<Listing, 'tools'> {
  ok?: false
  result?: unknown
  added?: (ListedTool | { name: string })[]
  removed?: string[]
}

const toDescriptor = ({ effect, ...tool }: ListedTool): ToolDescriptor => ({
  ...tool,
  annotations: {
    readOnlyHint: effect === 'read',
    ...(effect === 'commit' && { consequentialHint: true }),
  },
})

/** A page's tools by name, whether the browser lists them or `limitToolList`'s fixed tools do. */
export class PageTools {
  private readonly native: NativeTools
  /** What the fixed tools have described. It outlasts a tool, which may come back by name alone. */
  private readonly described = new Map<string, ListedTool>()
  /** The tools that they last said were there. */
  private live = new Set<string>()
  private lastAnswer?: { tools: ToolDescriptor[]; isWhole: boolean }

  constructor(native: NativeTools) {
    this.native = native
  }

  private get isFixed(): boolean {
    return FIXED.every((name) => this.native.names().includes(name))
  }

  async has(name: string): Promise<boolean> {
    if (this.native.names().includes(name)) return true
    if (!this.isFixed) return false
    await this.look(name)
    return this.live.has(name)
  }

  /** As last seen, for an error's message. */
  names(): string[] {
    const listed = this.native.names()
    return this.isFixed ? [...listed.filter((name) => !FIXED.includes(name)), ...this.live] : listed
  }

  async list(): Promise<ToolDescriptor[]> {
    if (!this.isFixed) return this.native.list()
    const { more = [], omitted } = await this.look()
    if (omitted) throw tooMany()
    const undescribed = new Set(more)
    for (const name of undescribed) {
      for (const tool of (await this.look(name)).tools) undescribed.delete(tool.name)
    }
    return this.unfold(this.native.list())
  }

  listAtLastAnswer(): ToolDescriptor[] {
    if (!this.lastAnswer) throw new Error('No call has answered yet.')
    if (!this.lastAnswer.isWhole) throw tooMany()
    return this.lastAnswer.tools
  }

  /** Call it once `has` has found the tool. */
  async invoke(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    const effect = this.described.get(name)?.effect
    if (!effect || !this.isFixed || this.native.names().includes(name)) {
      const { output, tools } = await this.native.invoke(name, input, signal)
      this.lastAnswer = { tools, isWhole: true }
      return output
    }

    const { output, tools } = await this.native.invoke(
      `run_${effect}_tool`,
      { name, input },
      signal,
    )
    const { added = [], removed = [], more, omitted, ...answer } = output as RunnerAnswer
    this.learn(added)
    removed.forEach((gone) => this.live.delete(gone))
    const isWhole = !more && !omitted && [...this.live].every((each) => this.described.has(each))
    this.lastAnswer = { tools: this.unfold(tools), isWhole }
    return answer.ok === false ? answer : answer.result
  }

  private async look(query?: string): Promise<Listing> {
    const listing = (await this.native.invoke(LISTER, { query })).output as Listing
    this.live = new Set(listing.more)
    this.learn(listing.tools)
    return listing
  }

  private learn(tools: (ListedTool | { name: string })[]): void {
    for (const tool of tools) {
      this.live.add(tool.name)
      if ('effect' in tool) this.described.set(tool.name, tool)
    }
  }

  /** The browser's list, with the page's own tools in place of the fixed ones. */
  private unfold(listed: ToolDescriptor[]): ToolDescriptor[] {
    const own = [...this.live].flatMap((name) => this.described.get(name) ?? []).map(toDescriptor)
    const others = listed.filter(({ name }) => !FIXED.includes(name))
    return [...own, ...others].sort((a, b) => (a.name < b.name ? -1 : 1))
  }
}

function tooMany(): Error {
  return new Error(
    `The page has more tools than ${LISTER} gives an agent at once. Look for one with waitFor(name).`,
  )
}
