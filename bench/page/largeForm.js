// A form of labelled text fields on the browser's own host. Each field keeps its own state, so that
// the app's work for one change does not grow with the form.
import { useToolForm } from '@toolmount/react'
import { createElement as h, useState } from 'react'
import { createRoot } from 'react-dom/client'

const names = Array.from({ length: Number(location.search.slice(1)) }, (_, at) => `field${at}`)

function Field({ name }) {
  const [value, setValue] = useState('')
  const onChange = ({ target }) => setValue(target.value)
  return h('p', null, h('label', null, name, h('input', { name, value, onChange })))
}

const fields = names.map((name) => h(Field, { key: name, name }))

function Form() {
  const form = useToolForm({ name: 'fill', description: 'Fills in the form.' })
  return h('form', form.props, fields)
}

const host = document.modelContext
const listed = new Promise((resolve) => host.addEventListener('toolchange', resolve))
createRoot(document.body.appendChild(document.createElement('main'))).render(h(Form))

let serial = 0

export async function fill(count) {
  await listed
  const [tool] = await host.getTools()
  const text = `text ${++serial}`
  const input = Object.fromEntries(names.slice(0, count).map((name) => [name, text]))
  const result = JSON.parse(await host.executeTool(tool, input))
  if (!result.status) throw new Error(`The call failed: ${result.error}`)
}
