import { useNavigationTool } from '@toolmount/react'
import { createElement } from 'react'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { control, eachFormBinding, mountReact, theButton, theForm } from '../forms/renderForm.js'
import { call, expectLog, waitForTool } from '../support/agent.js'

const FIELDS = '<label>Name <input name="name"></label><button>Save</button>'

function mountNavigation() {
  const navigate = vi.fn()
  const pages = [{ path: '/tickets', description: 'All tickets.' }]
  mountReact(createElement(() => useNavigationTool({ pages, navigate })))
  return navigate
}

const open = () => call('open_page', { path: '/tickets' })

eachFormBinding((mount) => {
  async function mountAndType(options) {
    const navigate = mountNavigation()
    const app = mount(options, FIELDS)
    await waitForTool('book')
    await userEvent.type(control('name'), 'Ada')
    return { app, navigate }
  }

  test.each([
    ['a tool form', {}],
    ['a declarative form', { declarative: true }],
  ])("the person's edit in %s stays until they save it", async (_, options) => {
    const { navigate } = await mountAndType({ ...options, onSubmit() {} })
    expect(await open()).toMatchObject({
      code: 'conflict',
      error: expect.stringContaining('"book"'),
    })
    expect(navigate).not.toHaveBeenCalled()

    await userEvent.click(theButton())
    await open()
    expect(navigate).toHaveBeenCalledOnce()
  })

  test('a save that fails leaves the edit unsent', async () => {
    expectLog('error')
    await mountAndType({ onSubmit: () => Promise.reject(new Error('Offline')) })
    await userEvent.click(theButton())
    expect(await open()).toMatchObject({ code: 'conflict' })
  })

  test("with the app's own submit handler, it is sent unless the app marks it invalid", async () => {
    const { navigate } = await mountAndType({})
    theForm().addEventListener('submit', (event) => event.preventDefault())
    await userEvent.click(theButton())
    control('name').ariaInvalid = 'true'
    expect(await open()).toMatchObject({ code: 'conflict' })

    control('name').ariaInvalid = 'false'
    await open()
    expect(navigate).toHaveBeenCalledOnce()
  })

  test.each([
    ['the form opts out', { blocksNavigation: false }, () => {}],
    ['the app has emptied the form', {}, () => (control('name').value = '')],
    ['the form is hidden', {}, () => (theForm().hidden = true)],
    ['another record is shown', {}, (app) => app.set({ scope: { resetKey: 2 } })],
  ])('the agent may leave if %s', async (_, options, change) => {
    const { app, navigate } = await mountAndType(options)
    await change(app)
    await open()
    expect(navigate).toHaveBeenCalledOnce()
  })

  test("the agent's own fill does not hold it back", async () => {
    const navigate = mountNavigation()
    mount({}, FIELDS)
    await call('book', { name: 'Ada' })
    await open()
    expect(navigate).toHaveBeenCalledOnce()
  })
})
