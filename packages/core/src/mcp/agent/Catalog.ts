// The tools that one client's server has now.
import { downloads } from '../../runtime/downloads.js'
import { runtime } from '../../runtime/runtime.js'
import type { Download } from '../../runtime/types.js'
import type { McpClient, ServerTool } from '../types.js'

const FIRST_RETRY_MS = 1000
const LAST_RETRY_MS = 30_000
/** A server whose cursors never end must not be asked for ever. */
const MAX_PAGES = 1000

interface Transport {
  onmessage?: (message: { method?: string }, ...rest: unknown[]) => void
  onerror?: (error: unknown) => void
  onclose?: () => void
}

async function listAll(client: McpClient): Promise<Map<string, ServerTool>> {
  const all = new Map<string, ServerTool>()
  let cursor: string | undefined
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const { tools, nextCursor } = await client.listTools(cursor ? { cursor } : undefined)
    for (const tool of tools as ServerTool[]) all.set(tool.name, tool)
    if (!(cursor = nextCursor)) return all
  }
  throw new Error(`The MCP server's list of tools has over ${MAX_PAGES} pages.`)
}

export class Catalog {
  readonly #client: McpClient
  readonly #listeners = new Set<() => void>()
  #tools?: Map<string, ServerTool>
  #transport?: Transport
  #isStale = true
  #isLoading = false
  #retryMs = FIRST_RETRY_MS
  #timer?: ReturnType<typeof setTimeout>

  constructor(client: McpClient) {
    this.#client = client
  }

  /** By name. Absent until the server has answered, and while the client is closed. */
  get tools(): ReadonlyMap<string, ServerTool> | undefined {
    return this.#tools
  }

  /** The list is kept current only while someone listens. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    void this.#load()
    return () => {
      this.#listeners.delete(listener)
      if (!this.#listeners.size) clearTimeout(this.#timer)
    }
  }

  async #load(): Promise<void> {
    if (!this.#isStale || this.#isLoading || !this.#listeners.size) return
    const { transport } = this.#client
    // Nothing announces that a client has connected again.
    if (!transport) return this.#loadIn(FIRST_RETRY_MS)
    this.#watch(transport)
    clearTimeout(this.#timer)
    this.#isStale = false
    this.#isLoading = true
    // Whoever waits for the page's tools waits for the first list too.
    const download: Download = { code: undefined, error: undefined, request() {} }
    if (!this.#tools && this.#retryMs === FIRST_RETRY_MS) downloads.add(download)

    let hasFailed = false
    try {
      const tools = await listAll(this.#client)
      if (transport === this.#client.transport) this.#publish(tools)
      this.#retryMs = FIRST_RETRY_MS
    } catch (error) {
      if (this.#retryMs === FIRST_RETRY_MS) console.error('[toolmount]', error)
      hasFailed = this.#isStale = true
      this.#loadIn(this.#retryMs)
      this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS)
    }
    this.#isLoading = false
    runtime.reconciler.flush()
    downloads.delete(download)
    // The list may have changed again while its pages were read.
    if (!hasFailed) void this.#load()
  }

  #loadIn(ms: number): void {
    clearTimeout(this.#timer)
    if (this.#listeners.size) this.#timer = setTimeout(() => void this.#load(), ms)
  }

  #publish(tools?: Map<string, ServerTool>): void {
    this.#tools = tools
    for (const listener of [...this.#listeners]) listener()
  }

  /** The client has one handler for each notification, and that belongs to the app. */
  #watch(transport: Transport): void {
    if (transport === this.#transport) return
    this.#transport = transport
    const { onmessage, onerror, onclose } = transport
    transport.onmessage = (message, ...rest) => {
      onmessage?.(message, ...rest)
      if (message.method !== 'notifications/tools/list_changed') return
      this.#isStale = true
      void this.#load()
    }
    // A notification may have been lost with the connection.
    transport.onerror = (error) => {
      onerror?.(error)
      this.#isStale = true
      this.#loadIn(this.#retryMs)
    }
    transport.onclose = () => {
      onclose?.()
      this.#isStale = true
      this.#publish(undefined)
      this.#loadIn(FIRST_RETRY_MS)
    }
  }
}

const catalogs = /* @__PURE__ */ new WeakMap<McpClient, Catalog>()

export function catalogOf(client: McpClient): Catalog {
  if (!catalogs.has(client)) catalogs.set(client, new Catalog(client))
  return catalogs.get(client)!
}
