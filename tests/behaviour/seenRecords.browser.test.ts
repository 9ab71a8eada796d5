// A person who opens another record between two calls of an agent's.
import { expect, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import {
  eachShop,
  failure,
  gated,
  refundDraft,
  refundTool,
  untilArrived,
} from '../commit/support.js'
import { call, execute as callWith, waitForTool } from '../support/agent.js'
import { context, navigation, pageAgent, pending, scope, tool } from '../support/tree.js'

const named = (name, execute, options) =>
  tool({ name, description: 'A tool.', execute, ...options })
const PAGES = [{ path: '/tickets/:id', description: 'A ticket.' }]
const stale = (id) => ({ ...failure('stale'), path: `/tickets/${id}` })

/** The ways in which an app says, or does not say, which record a tool is about. */
const RECORDS = {
  'a route': (_, tools) => [scope({ route: '/tickets/:id' }, tools)],
  'a resetKey': (id, tools) => [scope({ resetKey: id }, tools)],
  'a new mount': (id, tools) => [scope({}, tools, id)],
}

eachShop((open) => {
  /** A desk that shows ticket 1, which the agent has read. `edits` has the tickets that were edited. */
  async function openDesk({ record = RECORDS['a route'], more = () => [], onOpen } = {}) {
    const edits = []
    const show = (id) => ({ id, location: `/tickets/${id}` })
    const app = open(
      ({ id, isLoading = false, hasTools = true, key }) => [
        scope({ resetKey: 'maya' }, [
          navigation({ pages: PAGES, navigate: (path) => app.update(show(path.at(-1))) }),
          context({ name: 'ticket', description: 'The ticket.', value: id }),
          context({ name: 'user', description: 'The user.', value: 'maya' }),
          named('get_user', () => 'maya', { effect: 'read' }),
          named('set_theme', () => {}),
          named('open_next', onOpen ?? (() => app.update(show('2')))),
          named('open_ticket', onOpen ?? (() => {}), { navigates: true }),
          pending(isLoading),
          ...record(id, [
            hasTools && named('get_ticket', () => ({ id }), { effect: 'read' }),
            hasTools && named('edit', () => void edits.push(id), { resetKey: key }),
            ...more(id),
          ]),
        ]),
      ],
      { state: show('1') },
    )
    await call('get_ticket')
    return Object.assign(app, { edits, show, moveTo: (id) => app.set(show(id)) })
  }

  test.each(Object.keys(RECORDS))(
    'with %s, a write to an unseen record is stale once',
    async (way) => {
      const app = await openDesk({ record: RECORDS[way] })
      await app.moveTo('2')
      expect(await call('edit')).toMatchObject(stale(2))
      expect(app.edits).toEqual([])
      await call('edit')
      expect(app.edits).toEqual(['2'])
    },
  )

  test.each(
    Object.keys(RECORDS).flatMap((way) => [
      ['get_page_context', way, true],
      ['get_ticket', way, true],
      ['open_page', way, true],
      ['get_user', way, false],
      ['set_theme', way, false],
    ]),
  )('%s, with %s, shows the record: %s', async (name, way, isSeen) => {
    const app = await openDesk({ record: RECORDS[way] })
    await app.moveTo('2')
    await call(name, name === 'open_page' ? { path: '/tickets/2' } : {})
    await call('edit')
    expect(app.edits).toEqual(isSeen ? ['2'] : [])
  })

  test.each([
    ['user', []],
    ['details', ['2']],
  ])('the section "%s" alone leaves the edits %j', async (name, edits) => {
    const app = await openDesk({
      more: (id) => [context({ name: 'details', description: 'The details.', value: id })],
    })
    await app.moveTo('2')
    await call('get_page_context', { name })
    await call('edit')
    expect(app.edits).toEqual(edits)
  })

  test("a write waits for the page that the agent's own call has left loading", async () => {
    const app = await openDesk({ onOpen: () => app.update({ pending: true }) })
    await call('open_next')
    const editing = call('edit')
    await untilArrived(1)
    await app.set({ ...app.show('2'), pending: false })
    expect([await editing, app.edits]).toEqual([{ ok: true }, ['2']])
  })

  test('a record that was left and came back unseen is the one that the agent knows', async () => {
    const app = await openDesk()
    await app.moveTo('2')
    await call('get_user')
    await app.moveTo('1')
    await call('edit')
    await app.moveTo('2')
    await call('get_ticket')
    await app.moveTo('1')
    expect([await call('edit'), app.edits]).toMatchObject([stale(1), ['1']])
  })

  test.each(['edit', 'get_ticket'])('a write sent together with %s is stale', async (first) => {
    const app = await openDesk({ more: () => [named('close', () => app.edits.push('closed'))] })
    await app.moveTo('2')
    const handles = await Promise.all([first, 'edit', 'close'].map(waitForTool))
    const [, ...writes] = await Promise.all(handles.map((handle) => callWith(handle)))
    expect([writes, app.edits]).toMatchObject([[stale(2), stale(2)], []])
    await call('close')
    expect(app.edits).toEqual(['closed'])
  })

  test('a commit to an unseen record asks nobody, and a prepare shows its draft', async () => {
    const probe = {}
    const app = await openDesk({ more: () => [refundTool({}), refundDraft(probe)] })
    await waitForTool('prepare')
    await app.moveTo('2')
    expect(await call('refund', { amount: 5 })).toMatchObject(stale(2))
    expect(app.asked).not.toHaveBeenCalled()

    await app.moveTo('3')
    probe.current.edit({ amount: 7 })
    expect(await call('prepare', { amount: 5 })).toMatchObject({
      ...stale(3),
      draft: { amount: 7 },
    })
    expect(probe.current.values).toEqual({ amount: 7 })
  })

  test('a refusal shows nothing of the record, and does not count as seeing it', async () => {
    let isAllowed = false
    const prepare = { name: 'prepare', description: 'Prepares.', authorize: () => isAllowed }
    const app = await openDesk({ more: () => [refundDraft({}, {}, { prepare })] })
    await waitForTool('prepare')
    await app.moveTo('2')
    expect(await call('prepare', { amount: 5 })).toMatchObject(failure('forbidden'))
    isAllowed = true
    expect(await call('prepare', { amount: 5 })).toMatchObject(stale(2))
  })

  test('each agent is tracked apart', async () => {
    const probe = {}
    const app = await openDesk({ more: () => [pageAgent({}, probe)] })
    await probe.current.call('get_ticket')
    await app.moveTo('2')
    await call('get_ticket')
    expect(await probe.current.call('edit')).toMatchObject(stale(2))
    await app.moveTo('3')
    await probe.current.call('get_ticket')
    expect([await call('edit'), app.edits]).toMatchObject([stale(3), []])
  })

  test.each(Object.keys(RECORDS))(
    'with %s, the agent knows what its own call brought',
    async (way) => {
      const app = await openDesk({ record: RECORDS[way] })
      await call('open_next')
      await call('edit')
      await app.moveTo('3')
      expect([await call('edit'), app.edits]).toMatchObject([stale(3), ['2']])
    },
  )

  test('what the person opens during a call of the agent’s is not that call’s doing', async () => {
    const onOpen = gated()
    const app = await openDesk({ onOpen })
    const opening = call('open_next')
    const run = await onOpen.next()
    await userEvent.keyboard('j')
    await app.moveTo('3')
    run.resolve()
    await opening
    expect(await call('edit')).toMatchObject(stale(3))
  })

  test.each(Object.keys(RECORDS).flatMap((way) => ['before', 'after'].map((when) => [way, when])))(
    'with %s, the record that the agent has left is unseen if the person is back %s its answer',
    async (way, when) => {
      const onOpen = gated()
      const app = await openDesk({ onOpen, record: RECORDS[way] })
      const opening = call('open_ticket')
      const run = await onOpen.next()
      await app.moveTo('2')
      await userEvent.keyboard('j')
      if (when === 'before') await app.moveTo('1')
      run.resolve()
      await opening
      if (when === 'after') await app.moveTo('1')
      expect([await call('edit'), app.edits]).toMatchObject([stale(1), []])
      await call('edit')
      expect(app.edits).toEqual(['1'])
    },
  )

  test('so it is if the person goes back before the next record has its tools', async () => {
    const app = await openDesk({ onOpen: () => app.update({ ...app.show('2'), hasTools: false }) })
    await call('open_next')
    await userEvent.keyboard('j')
    await app.set({ ...app.show('1'), hasTools: true })
    expect([await call('edit'), app.edits]).toMatchObject([stale(1), []])
  })

  test.each([
    [
      'a slow loader',
      () => ({ isLoading: true }),
      (app) => ({ ...app.show('2'), isLoading: false }),
    ],
    [
      'tools that wait for data',
      (app) => ({ ...app.show('2'), hasTools: false }),
      () => ({ hasTools: true }),
    ],
    ['a key that waits for data', (app) => app.show('2'), () => ({ key: 'two' })],
  ])('the agent knows what its call brought late, through %s', async (_, first, later) => {
    const app = await openDesk({ onOpen: () => app.update(first(app)) })
    await call('open_next')
    await app.set(later(app))
    await call('edit')
    expect(app.edits).toEqual(['2'])
  })

  test.each([
    ['replaceState', ['3']],
    ['pushState', []],
  ])('after the agent’s own navigation, a later %s leaves the edits %j', async (method, edits) => {
    function onOpen() {
      history.replaceState(null, '', '/tickets/2')
      app.update(app.show('2'))
    }
    const app = await openDesk({ onOpen })
    await call('open_next')
    history[method](null, '', '/tickets/3')
    await app.moveTo('3')
    await call('edit')
    expect(app.edits).toEqual(edits)
  })

  test('once the person has acted, a late change is theirs', async () => {
    const app = await openDesk({
      onOpen: () => app.update({ hasTools: false }),
      record: RECORDS['a resetKey'],
    })
    await call('open_next')
    await userEvent.keyboard('j')
    await app.set({ id: '3', hasTools: true })
    expect(await call('edit')).toMatchObject(failure('stale'))
  })
})
