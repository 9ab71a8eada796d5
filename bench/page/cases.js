// Small cases that any page with tools meets. Each says in a few words what a library did.
import { createElement, useState } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { createApp, h, nextTick, shallowRef } from 'vue'
import * as z from 'zod'

// Each mounts a component with one piece of state, shown as its text. It calls `use(get, set)`.
export function react(use) {
  const element = document.body.appendChild(document.createElement('div'))
  function Component() {
    const [state, setState] = useState('old')
    use(() => state, setState)
    return state
  }
  const root = createRoot(element)
  flushSync(() => root.render(createElement(Component)))
  return () => root.unmount()
}

export function vue(use) {
  const app = createApp({
    setup() {
      const state = shallowRef('old')
      use(
        () => state.value,
        (next) => (state.value = next),
      )
      return () => h('p', state.value)
    },
  })
  app.mount(document.body.appendChild(document.createElement('div')))
  return () => (app.unmount(), nextTick())
}

const find = async () => (await document.modelContext.getTools()).find(({ name }) => name === 'act')

/** That something never happens can only be seen by waiting, so this gives up after 3 s. */
async function becomes(condition) {
  for (const end = Date.now() + 3000; Date.now() < end;) {
    if (await condition()) return true
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  return false
}

async function call(input = {}) {
  if (!(await becomes(find))) throw new Error('The tool was never listed.')
  return document.modelContext.executeTool(await find(), input).catch((error) => error.message)
}

export function casesFor(mountWith, useTool) {
  const base = { name: 'act', description: 'Acts.', inputSchema: z.object({}), execute: () => 'ok' }
  const mount = (options = () => {}) =>
    mountWith((get, set) => void useTool({ ...base, ...options(get, set) }))
  const Amount = z.object({ amount: z.number() })
  const AMOUNT_JSON = { type: 'object', properties: { amount: { type: 'number' } } }

  async function received(inputSchema, amount) {
    let seen
    mount(() => ({ inputSchema, execute: (input) => (seen = input) }))
    await call({ amount })
    return seen ? `Gets \`${JSON.stringify(seen.amount)}\`` : 'Refused'
  }

  return {
    async 'The component unmounts'() {
      const unmount = mount()
      await call()
      await unmount()
      return (await becomes(async () => !(await find()))) ? 'Unlisted' : 'Still listed'
    },
    async 'The handler reads state that has changed'() {
      let change
      mount((get, set) => ((change = set), { execute: () => get() }))
      await call()
      change('new')
      await becomes(() => document.body.textContent === 'new')
      return (await call()).includes('new') ? 'New value' : 'Old value'
    },
    '`"ten"` for a number, with zod': () => received(Amount, 'ten'),
    '`"ten"` for a number, with JSON Schema': () => received(AMOUNT_JSON, 'ten'),
    '`"10"` for a number, with zod': () => received(Amount, '10'),
    async 'The handler throws'() {
      mount(() => ({ execute: () => Promise.reject(new Error('Out of stock.')) }))
      return (await call()).includes('Out of stock.') ? 'Its message' : 'A generic error'
    },
    async 'Two calls that write come at once'() {
      const steps = []
      async function execute() {
        steps.push('start')
        await becomes(() => steps.length > 1)
        return steps.push('end')
      }
      mount(() => ({ execute }))
      await Promise.all([call(), call()])
      return steps[1] === 'end' ? 'In turn' : 'Overlap'
    },
    async 'Two components declare one name, and the first unmounts'() {
      const unmountFirst = mount(() => ({ execute: () => 'first' }))
      await call()
      mount(() => ({ execute: () => 'second' }))
      await becomes(async () => (await call()).includes('second'))
      await unmountFirst()
      const answers = async () => (await find()) && (await call()).includes('second')
      return (await becomes(answers)) ? 'Second answers' : 'No tool'
    },
  }
}
