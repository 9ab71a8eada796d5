import { expect, onTestFinished, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { call, execute, expectTools, waitForTool } from '../support/agent.js'
import { nextConfirmation } from './nextConfirmation.js'
import { control, eachFormBinding, theForm } from './renderForm.js'

/** A rule that is added to this sheet changes no node, so no mutation observer hears of it. */
function adoptSheet(css = '') {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(css)
  document.adoptedStyleSheets = [sheet]
  onTestFinished(() => void (document.adoptedStyleSheets = []))
  return sheet
}

eachFormBinding((mount) => {
  const mountIn = (tag, props, options) =>
    mount(options, ({ h, html, form }) =>
      h(tag, props, html('form', form.props, '<input name="a">')),
    )

  test.each(['display: none', 'visibility: hidden'])(
    'a form is not listed while a media query gives it `%s`',
    async (rule) => {
      const { innerWidth, innerHeight } = window
      onTestFinished(() => page.viewport(innerWidth, innerHeight))
      adoptSheet(`form { width: 200px } @media (max-width: 300px) { form { ${rule} } }`)
      mount({}, '<input name="a">')
      await expectTools('book')
      await page.viewport(280, innerHeight)
      await expectTools()
      await page.viewport(innerWidth, innerHeight)
      await expectTools('book')
    },
  )

  test.each([
    ['a transition', 'visibility: hidden; transition: visibility 0s 300ms'],
    ['an animation', 'animation: leave 300ms forwards'],
  ])('a form is not listed once %s has hidden it', async (_, rule) => {
    adoptSheet(`@keyframes leave { to { visibility: hidden } } .closed { ${rule} }`)
    mountIn('section', null, {})
    await expectTools('book')
    theForm().parentElement.className = 'closed'
    await expectTools()
  })

  test('a form follows a rule that hides it with no event at all', async () => {
    const sheet = adoptSheet()
    mount({}, '<input name="a">')
    await call('book', { a: 'x' })
    sheet.insertRule('form { display: none }')
    await expectTools()
    sheet.deleteRule(0)
    await expectTools('book')
  })

  test.each(['details', 'dialog'])('a form in a <%s> is listed while that is open', async (tag) => {
    mountIn(tag, { open: true }, {})
    await expectTools('book')
    theForm().parentElement.open = false
    await expectTools()
    theForm().parentElement.open = true
    await expectTools('book')
  })

  test('a form with `display: contents` follows what is around it', async () => {
    adoptSheet('form { display: contents }')
    mountIn('details', { open: true }, {})
    expect(await call('book', { a: 'x' })).toEqual({ status: 'awaiting_person' })
    theForm().parentElement.open = false
    await expectTools()
  })

  test('a call that arrives before the list has caught up fills and submits nothing', async () => {
    const onSubmit = vi.fn()
    const sheet = adoptSheet()
    mount({ autoSubmit: true, onSubmit }, '<input name="a">')
    const handle = await waitForTool('book')
    await execute(handle, {})
    onSubmit.mockClear()
    sheet.insertRule('form { visibility: hidden }')
    expect(await execute(handle, {})).toMatchObject({ code: 'unavailable' })
    expect(onSubmit).not.toHaveBeenCalled()
    await expectTools()
  })

  test('a form that is hidden under its confirmation is not submitted', async () => {
    const onSubmit = vi.fn()
    const sheet = adoptSheet()
    mount({ autoSubmit: true, onSubmit, confirm: () => 'Send?' }, '<input name="a">')
    const opened = nextConfirmation()
    const result = call('book', { a: 'x' })
    const { answer } = await opened
    expect(control('a').value).toBe('x')
    sheet.insertRule('form { visibility: hidden }')
    answer(true)
    expect(await result).toMatchObject({ ok: false })
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test('a form that is hidden under its confirmation gets its old values back', async () => {
    const app = mount(
      { autoSubmit: true, confirm: () => 'Send?' },
      ({ h, form, state, bind }) =>
        h('div', { hidden: state.hidden }, h('form', form.props, h('input', bind('a')))),
      { a: 'old' },
    )
    const opened = nextConfirmation()
    const result = call('book', { a: 'new' })
    await opened
    await app.set({ hidden: true })
    expect(await result).toMatchObject({ code: 'cancelled' })
    expect(app.state.a).toBe('old')
  })
})
