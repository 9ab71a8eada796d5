import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { showOrder } from '../../mcp/showOrder.js'

await showOrder(Client, StreamableHTTPClientTransport)
