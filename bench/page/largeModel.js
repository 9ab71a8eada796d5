// A draft over a model of text fields, on the browser's own host. The model is a plain object that
// nothing renders, so that all of the work is Toolmount's and the schema's.
import { useDraft } from '@toolmount/react'
import { createElement as h } from 'react'
import { createRoot } from 'react-dom/client'
import * as z from 'zod'

const names = Array.from({ length: Number(location.search.slice(1)) }, (_, at) => `field${at}`)
const schema = z.object(Object.fromEntries(names.map((name) => [name, z.string()])))
const values = Object.fromEntries(names.map((name) => [name, 'text']))

function Editor() {
  useDraft({
    schema,
    model: { get: () => values, set: (changes) => Object.assign(values, changes) },
    prepare: { name: 'edit', description: 'Edits the record.' },
  })
}

const host = document.modelContext
const listed = new Promise((resolve) => host.addEventListener('toolchange', resolve))
createRoot(document.body.appendChild(document.createElement('main'))).render(h(Editor))

let serial = 0

export async function patch() {
  await listed
  const [tool] = await host.getTools()
  const field0 = `text ${++serial}`
  const start = performance.now()
  const result = await host.executeTool(tool, { field0 })
  const time = performance.now() - start
  if (values.field0 !== field0) throw new Error(`The call failed: ${result}`)
  return time
}
