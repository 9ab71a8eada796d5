import { afterEach, expect, test } from 'vitest'
import { call, execute, expectTools, listTools } from '../support/agent.js'
import { countChanges } from '../support/countChanges.js'

export const ROUNDS = Number(import.meta.env.VITE_ROUTER_ROUNDS ?? 10)

/** A route's code takes a while to arrive, as over a network: longer than any render would. */
export const download = (module) => new Promise((resolve) => setTimeout(resolve, 25, module))

/** Each page has a path, a tool and a lazy module of its own, so every visit is a first visit. */
export const pageIds = Array.from({ length: ROUNDS + 1 }, (_, id) => id)

export const pageTool = (id) => ({
  name: `get_page_${id}`,
  description: 'Reads the page.',
  effect: 'read',
  route: `/p${id}/:slug`,
  execute: (_, { params }) => ({ id, slug: params.slug }),
})

/** Neither handler returns the router's promise: the result must wait without that help. */
export const navigationTools = ({ open, go }) => [
  { name: 'open', description: 'Opens a page.', execute: ({ to }) => void open(to) },
  { name: 'go', description: 'Goes back or forward.', execute: ({ by }) => void go(by) },
]

const start = location.href

/** `mount` renders an app at `/p0/start` and returns a function that removes it. */
export function navigationSuite(name, mount, url = '/p0/start') {
  let unmount
  afterEach(() => {
    unmount?.()
    unmount = undefined
    history.replaceState(null, '', start)
  })

  async function expectPage(id, slug) {
    const tools = await listTools()
    expect(tools.map((tool) => tool.name).sort()).toEqual([`get_page_${id}`, 'go', 'open'])
    const handle = tools.find((tool) => tool.name.startsWith('get_'))
    expect(await execute(handle)).toEqual({ id, slug })
    expect(document.querySelector('h1').textContent).toBe(`Page ${id}`)
  }

  test(`old tool list: with ${name}, the next call finds the new tools and none of the old`, async () => {
    history.replaceState(null, '', url)
    unmount = await mount()
    await expectTools('get_page_0', 'go', 'open')
    for (const id of pageIds.slice(1)) {
      await call('open', { to: `/p${id}/a%20b` })
      await expectPage(id, 'a b')
      if (id % 10) continue
      await call('go', { by: -1 })
      await expectPage(id - 1, 'a b')
      await call('go', { by: 1 })
      await expectPage(id, 'a b')
    }
  })

  test(`with ${name}, a change of page touches the host's list once`, async () => {
    const changes = countChanges()
    history.replaceState(null, '', url)
    unmount = await mount()
    await expectTools('get_page_0', 'go', 'open')
    changes.take()
    const counts = []
    for (const [move, id] of [
      [() => call('open', { to: '/p1/a' }), 1],
      [() => call('open', { to: '/p2/a' }), 2],
      [() => history.back(), 1],
      [() => history.forward(), 2],
    ]) {
      await move()
      await expectTools(`get_page_${id}`, 'go', 'open')
      counts.push(changes.take())
    }
    expect(counts).toEqual([1, 1, 1, 1])
  })
}
