import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { showOrder } from './showOrder.js'

await showOrder(Client, StreamableHTTPClientTransport)
