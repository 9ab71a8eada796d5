// A read tool that returns 50 MB of rows, on the browser's own host.
import { createRegistry } from '@toolmount/core'
import * as z from 'zod'

const rows = Array.from({ length: 500_000 }, (_, id) => ({ id, text: `${id} `.padEnd(78, 'x') }))
const host = document.modelContext
const listed = new Promise((resolve) => host.addEventListener('toolchange', resolve))

createRegistry().register({
  name: 'list_rows',
  description: 'Lists the rows.',
  effect: 'read',
  outputSchema: z.array(z.object({ id: z.number(), text: z.string() })),
  execute: () => rows,
})

export async function refuse() {
  await listed
  const [tool] = await host.getTools()
  const start = performance.now()
  const answer = await host.executeTool(tool, {})
  const called = performance.now()
  JSON.stringify(rows)
  if (!answer.includes('invalid_output')) throw new Error(`The call gave: ${answer.slice(0, 200)}`)
  return { call: called - start, serialise: performance.now() - called }
}
