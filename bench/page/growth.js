// The cases of ../growth.js. The host only remembers its tool, so the time is Toolmount's own.
import { createRegistry } from '@toolmount/core'
import { createListTool, createProvider } from '@toolmount/core/binding'
import * as z from 'zod'

let onListed
Object.defineProperty(document, 'modelContext', {
  value: { getTools: async () => [], registerTool: async (tool) => onListed(tool) },
})

const listOf = (length, item) => Array.from({ length }, (_, index) => item(index))
const taking = (list) => ({ properties: { list } })
let serial = 0

async function timed(work) {
  const now = window.busyMs ?? (() => performance.now())
  const start = await now()
  await work()
  return (await now()) - start
}

async function withTool(inputSchema, use) {
  const controller = new AbortController()
  const tool = { name: `tool_${serial++}`, description: 'A tool.', effect: 'read', inputSchema }
  const listed = new Promise((resolve) => (onListed = resolve))
  createRegistry().register({ ...tool, execute() {} }, { signal: controller.signal })
  try {
    return await use(listed)
  } finally {
    controller.abort()
  }
}

const timeCall = (tool, input, code) =>
  timed(async () => {
    const result = await tool.execute(input, { signal: new AbortController().signal })
    if (result.code !== code) throw new Error(`Unexpected answer: ${JSON.stringify(result)}`)
  })

const call = (schema, input, code) =>
  withTool(schema, async (listed) => timeCall(await listed, input, code))

/** Times one call to a list with `size` rows on its page: to `show`, or to its action `act`. */
async function callList(size, name, input) {
  const rows = listOf(size, (id) => ({ id, title: `Task ${id}`, owner: { email: `${id}@a.b` } }))
  const registry = createRegistry({ confirm: () => true, storage: false })
  const list = createListTool({ scope: createProvider(undefined, { registry }).scope })
  const named = (prefix) => ({ name: `${prefix}_${serial++}`, description: 'A tool.' })
  const listed = new Promise((resolve) => {
    onListed = (tool) => void (tool.name.startsWith(name) && resolve(tool))
  })
  list.update({
    ...named('show'),
    model: { get: () => ({ filters: {}, page: 1, rows, total: size }), set() {} },
    columns: ['id', 'title'],
    actions: [{ ...named('act'), title: 'Act', each() {} }],
  })
  list.mount()
  try {
    return await timeCall(await listed, input)
  } finally {
    list.unmount()
  }
}

const cases = {
  showRows: (size) => callList(size, 'show', {}),
  actOnRows: (size) => callList(size, 'act', { ids: listOf(100, (id) => id) }),
  linkedTypes(size) {
    const link = (index) => ({ $ref: `#/$defs/${index % size}` })
    const links = (from) => listOf(10, (step) => [`f${step}`, link(from + step * 7)])
    const types = listOf(size, (at) => ({
      type: 'object',
      properties: Object.fromEntries(links(at)),
    }))
    // A new title, so that no earlier conversion is used.
    const schema = { title: `${serial}`, ...link(0), $defs: { ...types } }
    return withTool(schema, (listed) => timed(() => listed))
  },
  unionDepth(size) {
    const branch = (kind) => ({ properties: { next: { $ref: '#' }, kind: { const: kind } } })
    const chain = (depth) => (depth > 1 ? { next: chain(depth - 1), kind: 'c' } : { kind: 'A' })
    return call({ oneOf: ['a', 'b', 'c'].map(branch) }, chain(size))
  },
  uniqueItems: (size) =>
    call(taking({ uniqueItems: true }), { list: listOf(size, (id) => ({ id })) }),
  repairList: (size) =>
    call(taking({ items: { type: 'number' } }), { list: listOf(size, () => '1') }),
  repairZodList: (size) =>
    call(z.object({ list: z.array(z.number()) }), { list: listOf(size, () => '1') }),
  refuseList: (size) =>
    call(taking({ items: { type: 'number' } }), { list: listOf(size, () => 'x') }, 'invalid_input'),
  wideUnion(size) {
    const oneOf = listOf(20, (k) => ({ type: 'object', properties: { k: { const: k } } }))
    const list = listOf(size, (index) => ({ k: index % 20 }))
    return call(taking({ items: { oneOf } }), { list }, 'invalid_input')
  },
  badUrl: (size) =>
    call(taking({ format: 'url' }), { list: `http://${'a'.repeat(size)} ` }, 'invalid_input'),
}

/** The mean time of `runs` runs, in milliseconds. */
export async function sample(name, size, runs = 1) {
  let total = 0
  for (let run = 0; run < runs; run++) total += await cases[name](size)
  return total / runs
}
