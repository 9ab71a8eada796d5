// The official SDK's server over Streamable HTTP, with a session for each client.
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { randomUUID } from 'node:crypto'

const PAGE_SIZE = 2

export function serverTool(name, properties, readOnlyHint?) {
  const inputSchema = { type: 'object', properties, required: Object.keys(properties) }
  return { name, description: `Runs ${name}.`, inputSchema, annotations: { readOnlyHint } }
}

const orderId = { type: 'string' }
const text = (value) => [{ type: 'text', text: value }]

export class OrderServer {
  tools = [
    serverTool('delete_shop', {}),
    serverTool('get_order', { orderId }, true),
    serverTool('list_customers', {}, true),
    serverTool('get_report', {}, true),
    { ...serverTool('refund_order', { orderId, amount: { type: 'number' } }), title: 'Refund' },
  ]
  /** By idempotency key. */
  refunds = new Map()
  /** The parameters of each call, and its `signal`. */
  calls = []
  listings = 0
  /** A call waits for this once its work is done. */
  hold
  /** `'down'`, or the status with which to refuse every request. */
  fault
  #sessions = new Map()
  #responses = new Set()

  /** Whether a client is listening for notifications. */
  get hasListener() {
    return [...this.#responses].some(({ req, headersSent }) => req.method === 'GET' && headersSent)
  }

  setTools(tools) {
    this.tools = tools
    return Promise.all([...this.#sessions.values()].map(({ mcp }) => mcp.sendToolListChanged()))
  }

  goDown() {
    this.fault = 'down'
    this.#responses.forEach((response) => response.destroy())
  }

  async answer(request, response) {
    if (this.fault === 'down') return response.destroy()
    if (this.fault) return response.writeHead(this.fault).end('Sign in, ada@example.com')
    this.#responses.add(response)
    response.on('close', () => this.#responses.delete(response))
    const session = this.#sessions.get(request.headers['mcp-session-id']) ?? (await this.#open())
    await session.transport.handleRequest(request, response)
  }

  async #open() {
    const capabilities = { tools: { listChanged: true } }
    const mcp = new Server({ name: 'orders', version: '1' }, { capabilities })
    mcp.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const from = Number(params?.cursor ?? 0)
      const to = from + PAGE_SIZE
      if (!from) this.listings++
      return {
        tools: this.tools.slice(from, to),
        nextCursor: to < this.tools.length ? `${to}` : undefined,
      }
    })
    mcp.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
      this.calls.push({ ...params, signal })
      const result = this.#run(params)
      await this.hold
      return result
    })
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.#sessions.set(id, { mcp, transport }),
    })
    await mcp.connect(transport)
    return { transport }
  }

  #run({ name, arguments: input, _meta }) {
    if (name === 'get_order') {
      return { content: text('An order.'), structuredContent: { id: input.orderId, total: 50 } }
    }
    if (name !== 'refund_order') return { content: [...text('First.'), ...text('Second.')] }
    if (input.amount > 50) return { isError: true, content: text('That is more than was paid.') }
    this.refunds.set(_meta.idempotencyKey, input)
    return { content: text('Refunded.') }
  }
}
