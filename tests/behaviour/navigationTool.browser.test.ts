import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, execute, expectTools, findTool, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { draft, navigation, pending, scope, tool } from '../support/tree.js'

const pages = [
  { path: '/', description: 'The home page.' },
  { path: '/tickets', description: 'All tickets.' },
  { path: '/tickets/:id', description: 'One ticket.' },
]

eachBinding((mount) => {
  function mountApp(options = {}, path = '/') {
    const navigate = vi.fn((to) => app.update({ path: to.split(/[?#]/)[0] }))
    const app = mount(
      ({ loading = false }) => [
        navigation({ pages, navigate, ...options }),
        tool({ name: 'get_ticket', description: 'Reads.', route: '/tickets/:id', execute() {} }),
        pending(loading),
      ],
      { state: { path }, provider: ({ path }) => ({ location: path }) },
    )
    return { app, navigate }
  }

  test('the agent is shown the pages, and told where it arrived and the tools there', async () => {
    mountApp()
    expect((await waitForTool('open_page')).description).toContain('/tickets/:id: One ticket.')
    expect(await call('open_page', { path: '/tickets/7' })).toEqual({
      path: '/tickets/7',
      tools: ['get_ticket', 'open_page'],
    })
  })

  test('it takes another name and description', async () => {
    mountApp({ name: 'go', description: 'Go somewhere.' })
    expect((await waitForTool('go')).description).toMatch(/^Go somewhere\.\nPages:\n\/: The home/)
    expect(await findTool('open_page')).toBeUndefined()
  })

  test('paths as models send them reach the router normalised', async () => {
    const { navigate } = mountApp()
    for (const [path, expected] of [
      [' tickets/1 ', '/tickets/1'],
      ['/tickets/x/../2?tab=notes#top', '/tickets/2?tab=notes#top'],
      [`${location.origin}/tickets/3`, '/tickets/3'],
      ['#/tickets/4', '/tickets/4'],
      ['/tickets/a b', '/tickets/a%20b'],
    ]) {
      expect(await call('open_page', { path })).toHaveProperty('tools', ['get_ticket', 'open_page'])
      expect(navigate).toHaveBeenLastCalledWith(expected)
    }
  })

  test('a path that matches no page is invalid', async () => {
    const { navigate } = mountApp()
    for (const path of ['/admin', '/tickets/../admin', '/tickets/:id', '', 'http://[']) {
      expect(await call('open_page', { path })).toMatchObject({ code: 'invalid_input' })
    }
    expect(navigate).not.toHaveBeenCalled()
  })

  test('no path leaves the origin, even where every path is a page', async () => {
    const { navigate } = mountApp({ pages: [{ path: '/*', description: 'Any page.' }] })
    const paths = ['//x.test/y', '/.//x.test/y', '/\\x.test', 'https://x.test/', 'javascript:1']
    for (const path of [...paths, `blob:${location.origin}/y`]) {
      expect(await call('open_page', { path })).toMatchObject({ code: 'invalid_input' })
    }
    expect(navigate).not.toHaveBeenCalled()
  })

  test('staying is blocked, even beneath the path, unless it is the page asked for', async () => {
    mountApp({ navigate() {} }, '/tickets/7')
    const place = { path: '/tickets/7', tools: ['get_ticket', 'open_page'] }
    for (const path of ['/', '/tickets', '/tickets/8', '/tickets/7?tab=notes']) {
      expect(await call('open_page', { path })).toMatchObject({ code: 'blocked', ...place })
    }
    expect(await call('open_page', { path: '/tickets/7' })).toEqual(place)
  })

  async function mountEditedDraft(options = {}) {
    const navigate = vi.fn()
    const handle = {}
    const note = {
      schema: z.object({ text: z.string() }),
      prepare: { name: 'edit_note', description: 'Edits.' },
      commit: { name: 'save_note', description: 'Saves.', confirm: () => 'Save?', execute() {} },
      ...options,
    }
    const app = mount(({ modal, enabled = true }) => [
      navigation({ pages, navigate }),
      scope({ modal }, [draft({ ...note, enabled }, handle)]),
    ])
    await call('edit_note', { text: 'From the agent' })
    await call('open_page', { path: '/tickets' })
    expect(navigate).toHaveBeenCalledOnce()
    navigate.mockClear()
    handle.current.edit({ text: 'From the person' })
    return { app, handle, navigate }
  }

  test("behind a modal or not, the person's edit in a draft stays until it is sent", async () => {
    const { app, handle, navigate } = await mountEditedDraft()
    const held = await findTool('open_page')
    expect(await execute(held, { path: '/tickets' })).toMatchObject({
      code: 'conflict',
      error: expect.stringContaining('"edit_note"'),
    })
    await app.set({ modal: true })
    await expectTools('edit_note', 'save_note')
    expect(navigate).not.toHaveBeenCalled()

    await app.set({ modal: false })
    expect(await handle.current.commit()).toMatchObject({ ok: true })
    await call('open_page', { path: '/tickets' })
    expect(navigate).toHaveBeenCalledOnce()
  })

  test.each([
    ['opts out', { blocksNavigation: false }, {}],
    ['is switched off', {}, { enabled: false }],
  ])('an edited draft that %s lets the agent leave', async (_, options, state) => {
    const { app, navigate } = await mountEditedDraft(options)
    await app.set(state)
    await call('open_page', { path: '/tickets' })
    expect(navigate).toHaveBeenCalledOnce()
  })

  test('a `navigate` that rejects fails the call', async () => {
    mountApp({ navigate: () => Promise.reject(new Error('The chunk is missing')) })
    expect(await call('open_page', { path: '/tickets' })).toMatchObject({
      code: 'failed',
      error: 'The chunk is missing',
    })
  })

  test('a page that stays loading is reported so, after one wait of 5 s', async () => {
    const { app } = mountApp({ navigate: (path) => app.update({ path, loading: true }) })
    await waitForTool('open_page')
    vi.useFakeTimers({ toFake: ['Date'], now: 0 })
    const timer = setInterval(() => vi.setSystemTime(Date.now() + 100), 20)
    const answer = await call('open_page', { path: '/tickets' })
    const ms = Date.now()
    clearInterval(timer)
    vi.useRealTimers()
    expect(answer).toEqual({ path: '/tickets', tools: ['open_page'], loading: true })
    expect(ms).toBeGreaterThan(4500)
    expect(ms).toBeLessThan(6800)
  })
})
