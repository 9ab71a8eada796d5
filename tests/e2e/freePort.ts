import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'

/** For servers whose address must be known before they start. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, 'localhost')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}
