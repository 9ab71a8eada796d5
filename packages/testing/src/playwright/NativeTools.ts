import type { CDPSession, Page } from '@playwright/test'
import type { ToolDescriptor } from '@toolmount/core'

interface NativeTool {
  name: string
  description: string
  frameId: string
  /** Older versions of Chromium have none. */
  toolId?: string
  inputSchema?: object
  outputSchema?: object
  annotations?: Partial<Record<'readOnly' | 'untrustedContent' | 'consequential', boolean>>
}

interface Response {
  invocationId: string
  /** `Left` is not the protocol's, which says nothing when a document goes. */
  status: 'Completed' | 'Canceled' | 'Error' | 'Left'
  output?: unknown
  errorText?: string
  /** The list when the response arrived. */
  tools?: NativeTool[]
}

interface Answer {
  output: unknown
  /** The list when the answer arrived. */
  tools: ToolDescriptor[]
}

/** The domain is newer than the types of most Playwright versions. */
interface WebMcpSession {
  on(event: 'WebMCP.toolsAdded', listener: (event: { tools: NativeTool[] }) => void): void
  on(event: 'WebMCP.toolsRemoved', listener: (event: { tools: NativeTool[] }) => void): void
  on(event: 'WebMCP.toolResponded', listener: (event: Response) => void): void
  send(method: `WebMCP.${string}`, params?: object): Promise<{ invocationId: string }>
}

const CANCELLED = { ok: false, code: 'cancelled', error: 'The call was cancelled.' }

/** The tool had left the browser's list when the call reached it, so nothing ran. */
export class NotListedError extends Error {}

const toDescriptor = ({ annotations = {}, ...tool }: NativeTool): ToolDescriptor => ({
  name: tool.name,
  description: tool.description,
  inputSchema: { ...tool.inputSchema },
  ...(tool.outputSchema && { outputSchema: { ...tool.outputSchema } }),
  annotations: {
    readOnlyHint: !!annotations.readOnly,
    ...(annotations.untrustedContent && { untrustedContentHint: true }),
    ...(annotations.consequential && { consequentialHint: true }),
  },
})

const toList = (tools: NativeTool[]): ToolDescriptor[] =>
  tools.map(toDescriptor).sort((a, b) => (a.name < b.name ? -1 : 1))

/** Chromium parses a result's JSON, but hands over the text if it has a letter such as "é". */
function parseOutput(output: unknown): unknown {
  try {
    return typeof output === 'string' && /^[{[]/.test(output) ? JSON.parse(output) : output
  } catch {
    return output
  }
}

/** A page's tools as Chromium's DevTools protocol reports and invokes them. */
export class NativeTools {
  /** When the list last changed. */
  changedAt = Date.now()
  private tools: NativeTool[] = []
  private readonly cdp: CDPSession
  private readonly webmcp: WebMcpSession
  private readonly responses = new Map<string, Response>()
  private readonly waiting = new Map<
    string,
    { frameId: string; settle(response: Response): void }
  >()

  private constructor(cdp: CDPSession) {
    this.cdp = cdp
    this.webmcp = cdp as unknown as WebMcpSession
    this.webmcp.on('WebMCP.toolsAdded', ({ tools }) => this.setTools([...this.tools, ...tools]))
    this.webmcp.on('WebMCP.toolsRemoved', ({ tools }) => {
      const gone = new Set(tools.map(({ frameId, name }) => `${frameId} ${name}`))
      this.setTools(this.tools.filter(({ frameId, name }) => !gone.has(`${frameId} ${name}`)))
    })
    this.webmcp.on('WebMCP.toolResponded', (event) => {
      const response = { ...event, tools: this.tools }
      const waiter = this.waiting.get(response.invocationId)
      if (waiter) waiter.settle(response)
      else this.responses.set(response.invocationId, response)
    })
    // The tools of a document that has been left are not reported as removed.
    cdp.on('Page.frameNavigated', ({ frame }) => this.leave(frame.parentId && frame.id))
    cdp.on('Page.frameDetached', ({ frameId }) => this.leave(frameId))
  }

  static async connect(page: Page): Promise<NativeTools> {
    const native = new NativeTools(await page.context().newCDPSession(page))
    page.once('close', () => native.leave())
    await native.cdp.send('Page.enable')
    await native.webmcp.send('WebMCP.enable')
    return native
  }

  list(): ToolDescriptor[] {
    return toList(this.tools)
  }

  names(): string[] {
    return this.tools.map(({ name }) => name)
  }

  async invoke(toolName: string, input: unknown, signal?: AbortSignal): Promise<Answer> {
    if (signal?.aborted) return { output: { ...CANCELLED }, tools: this.list() }
    const find = () => this.tools.find(({ name }) => name === toolName)
    const tool = find()
    const { frameId = '', toolId } = tool ?? {}
    const { invocationId } = await this.webmcp
      .send('WebMCP.invokeTool', {
        frameId,
        input,
        ...(toolId === undefined ? { toolName } : { toolId }),
      })
      .catch((error: Error) => {
        throw tool && find() === tool ? error : new NotListedError(error.message)
      })
    // It fails only if the call has answered in the meantime.
    const cancel = () =>
      void this.webmcp.send('WebMCP.cancelInvocation', { invocationId }).catch(() => {})
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)

    const { status, output, errorText, tools } =
      this.responses.get(invocationId) ??
      (await new Promise<Response>((settle) => this.waiting.set(invocationId, { frameId, settle })))
    this.responses.delete(invocationId)
    this.waiting.delete(invocationId)
    signal?.removeEventListener('abort', cancel)

    if (status === 'Left') throw new Error(`The page was left before "${toolName}" answered.`)
    if (status === 'Error') throw new Error(`The browser failed "${toolName}": ${errorText}`)
    return {
      output: status === 'Completed' ? parseOutput(output) : { ...CANCELLED },
      tools: toList(tools ?? this.tools),
    }
  }

  async disconnect(): Promise<void> {
    this.leave(undefined, 'Canceled')
    // A closed page has detached it already.
    await this.cdp.detach().catch(() => {})
  }

  private setTools(tools: NativeTool[]): void {
    this.tools = tools
    this.changedAt = Date.now()
  }

  /** Forgets one frame's tools and calls, or those of the whole page. */
  private leave(frameId?: string, status: Response['status'] = 'Left'): void {
    const isGone = (each: { frameId: string }): boolean => !frameId || each.frameId === frameId
    this.setTools(this.tools.filter((tool) => !isGone(tool)))
    for (const [invocationId, waiter] of this.waiting) {
      if (isGone(waiter)) waiter.settle({ invocationId, status })
    }
  }
}
