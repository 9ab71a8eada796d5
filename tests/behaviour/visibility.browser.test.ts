import { DocumentView } from '@toolmount/core/internal'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eachShop, failure, gated, refundDraft, refundTool } from '../commit/support.js'
import { createContainer } from '../forms/renderForm.js'
import {
  call,
  execute,
  expectLog,
  expectTools,
  spyOnHost,
  toolNames,
  waitForTool,
} from '../support/agent.js'
import { renderVue } from '../support/renderVue.js'
import { context, kept, scope, tool } from '../support/tree.js'

const edit = (name, options) => tool({ name, description: 'Edits.', execute() {}, ...options })
const read = (name) => edit(name, { effect: 'read' })
const modal = (name, options, children = []) =>
  scope({ modal: true, ...options }, [edit(name), ...children], name)

/** Gives the `<p>` in `html`, and the element around it all. */
function createPanel(html = '<p>Panel</p>') {
  const around = createContainer()
  around.innerHTML = html
  return { around, element: around.querySelector('p') }
}

const reasons = () =>
  Object.fromEntries(new DocumentView().tools().map((each) => [each.name, each.absence?.reason]))

test('a modal scope that leaves no tool warns', async () => {
  const warn = expectLog('warn')
  const app = renderVue(() => [edit('beside'), scope({ modal: true }, [])])
  onTestFinished(app.unmount)
  await expect.poll(() => warn.mock.calls).toEqual([[expect.stringContaining('no tool')]])
})

eachShop((open) => {
  test.each([
    ['display: none', '<div><p>a</p></div>', (box, on) => (box.style.display = on ? '' : 'none')],
    [
      'display: none, around display: contents',
      '<div><p style="display: contents">a</p></div>',
      (box, on) => (box.hidden = !on),
    ],
    [
      'visibility: hidden',
      '<div><p>a</p></div>',
      (box, on) => (box.style.visibility = on ? '' : 'hidden'),
    ],
    ['a closed <details>', '<details open><p>a</p></details>', (box, on) => (box.open = on)],
    ['a closed <dialog>', '<dialog open><p>a</p></dialog>', (box, on) => (box.open = on)],
    ['inert', '<div><p>a</p></div>', (box, on) => (box.inert = !on)],
    [
      'a stylesheet, with no change to the DOM',
      '<input type="checkbox"><p>a</p><style>:checked + p { display: none }</style>',
      (box, on) => (box.checked = !on),
    ],
  ])('a tool, draft, context and scope are not listed under %s', async (_, html, display) => {
    const { around, element } = createPanel(html)
    open(() => [
      read('other'),
      edit('own', { element }),
      refundDraft(undefined, {}, { element }),
      context({ name: 'panel', description: 'The panel.', value: 1, element }),
      scope({ element }, [read('beneath')]),
    ])
    const all = ['other', 'own', 'prepare', 'send', 'get_page_context', 'beneath']
    await expectTools(...all)
    display(around.firstChild, false)
    await expectTools('other')
    expect(reasons()).toMatchObject({ own: 'hidden', beneath: 'hidden', send: 'hidden' })
    display(around.firstChild, true)
    await expectTools(...all)
  })

  test('a tool that starts out of sight never reaches the host', async () => {
    const host = spyOnHost()
    const { element } = createPanel('<p hidden>a</p>')
    open(() => [edit('a', { element }), edit('b', { element: null }), edit('c'), modal('top')])
    await expectTools('top')
    expect(host).toHaveBeenCalledOnce()
  })

  test('a call checks again on arrival', async () => {
    const { element } = createPanel()
    const handler = vi.fn()
    open(() => [edit('a', { element, execute: handler })])
    const handle = await waitForTool('a')
    // Nothing announces this.
    const sheet = new CSSStyleSheet()
    sheet.replaceSync('p { visibility: hidden }')
    document.adoptedStyleSheets = [sheet]
    onTestFinished(() => void (document.adoptedStyleSheets = []))
    expect(await execute(handle)).toMatchObject(failure('unavailable'))
    expect(handler).not.toHaveBeenCalled()
  })

  test('two tabs may hold commits of one name, and the displayed one answers', async () => {
    const tabs = [createPanel().element, createPanel('<p hidden>b</p>').element]
    const app = open(() =>
      tabs.map((element, order) => scope({ element }, [refundTool({ order })], order)),
    )
    await expectTools('refund')
    for (const tab of tabs) tab.hidden = !tab.hidden
    const result = call('refund', { amount: 1 })
    await app.answer(true)
    expect(await result).toEqual({ order: 1, amount: 1 })
  })

  test.each(['hidden', 'covered'])('being %s drops no draft and ends no call', async (reason) => {
    const { element } = createPanel()
    const probe = {}
    const slow = gated()
    const app = open(({ covered }) => [
      scope({ element }, [refundDraft(probe), edit('slow', { execute: slow })]),
      covered && scope({ modal: true }, [], 'modal'),
    ])
    const obscure = (on) => (reason === 'hidden' ? (element.hidden = on) : app.set({ covered: on }))
    const { draftId } = await call('prepare', { amount: 3 })
    const result = call('slow')
    const running = await slow.next()

    await obscure(true)
    await expectTools()
    expect(reasons()).toEqual({ prepare: reason, send: reason, slow: reason })
    expect(running.signal.aborted).toBe(false)
    running.resolve({ done: true })
    expect(await result).toEqual({ done: true })

    await obscure(false)
    const sent = call('send', { draftId })
    await app.answer(true)
    expect(await sent).toEqual({ amount: 300 })
  })

  test('the person can commit a draft that a modal covers', async () => {
    const probe = {}
    open(() => [refundDraft(probe), modal('top')])
    await expectTools('top')
    probe.current.edit({ amount: 2 })
    expect(await probe.current.commit()).toEqual({ ok: true, value: { amount: 200 } })
  })

  test('only the modal that opened last keeps its tools, and reads stay', async () => {
    const app = open(({ a, b }) => [
      edit('page'),
      refundTool({}),
      read('look'),
      modal('a', { enabled: !!a }, [read('look_a')]),
      b && modal('b'),
    ])
    await expectTools('page', 'refund', 'look')
    await app.set({ b: true })
    await expectTools('b', 'look')
    await app.set({ a: true })
    await expectTools('a', 'look', 'look_a')
    await app.set({ a: false })
    await expectTools('b', 'look')
    await app.set({ b: false })
    await expectTools('page', 'refund', 'look')
  })

  test('of two modals that open together, the inner one is on top', async () => {
    open(() => [modal('outer', {}, [modal('inner')])])
    await expectTools('inner')
  })

  test('a modal covers nothing while it is hidden, kept alive, or not modal', async () => {
    const { element } = createPanel()
    const app = open(({ shown = true, isModal = true }) => [
      edit('page'),
      kept(shown, [modal('a', { element, modal: isModal })]),
    ])
    await expectTools('a')
    element.hidden = true
    await expectTools('page')
    element.hidden = false
    await expectTools('a')
    await app.set({ shown: false })
    await expectTools('page')
    await app.set({ shown: true, isModal: false })
    await expectTools('page', 'a')
  })

  test('a modal keeps its tools when it makes the panel that rendered it inert', async () => {
    const panel = createPanel().element
    panel.inert = true
    open(() => [scope({ element: panel }, [read('look'), modal('a')])])
    await expectTools('a')
  })

  test('a confirmation hides nothing, and its own modal scope covers nothing', async () => {
    const { around, element } = createPanel()
    const app = open(({ asking }) => [
      scope({ element }, [refundTool({}), edit('page')]),
      asking && modal('dialog'),
    ])
    const result = call('refund', { amount: 1 })
    const request = await app.asked.next()
    around.inert = true
    await app.set({ asking: true })
    await expectTools('refund', 'page', 'dialog')

    const host = spyOnHost()
    request.resolve(true)
    app.update({ asking: false })
    expect(await result).toEqual({ order: 2, amount: 1 })
    await expectTools('refund', 'page')
    expect(host).not.toHaveBeenCalled()

    around.inert = false
    await app.set({})
    await call('page')
    around.inert = true
    await expectTools()
  })

  test.each([true, false])(
    'a modal that opened during a confirmation covers the page after the answer %s',
    async (isApproved) => {
      const app = open(({ isOpen }) => [refundTool({}), edit('page'), isOpen && modal('dialog')])
      const result = call('refund', { amount: 1 })
      const request = await app.asked.next()
      await app.set({ isOpen: true })
      await expectTools('refund', 'page', 'dialog')
      request.resolve(isApproved)
      expect(await result).toMatchObject(isApproved ? { amount: 1 } : failure('declined'))
      expect(await toolNames()).toEqual(['dialog'])
    },
  )

  test("a tool whose element is within the top modal's is beneath it", async () => {
    const { around, element } = createPanel()
    const outside = createPanel().element
    open(() => [
      edit('within', { element }),
      scope({ element }, [edit('in_scope')]),
      edit('outside', { element: outside }),
      scope({ modal: true, element: around }, [], 'modal'),
    ])
    await expectTools('within', 'in_scope')
  })

  test('a dialog that shows the request in place of its form keeps the call', async () => {
    const { element } = createPanel()
    const app = open(() => [refundTool({}, { element })])
    const result = call('refund', { amount: 1 })
    const request = await app.asked.next()
    element.hidden = true
    await expectTools()
    request.resolve(true)
    expect(await result).toEqual({ order: 2, amount: 1 })
  })

  test('nobody is asked about a tool that a modal has covered since the call arrived', async () => {
    const authorize = gated()
    const app = open(({ covered }) => [refundTool({}, { authorize }), covered && modal('top')])
    const result = call('refund', { amount: 1 })
    const check = await authorize.next()
    await app.set({ covered: true })
    check.resolve(true)
    expect(await result).toMatchObject(failure('cancelled'))
    expect(app.asked).not.toHaveBeenCalled()
  })
})
