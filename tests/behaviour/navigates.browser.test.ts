import { expect, test, vi } from 'vitest'
import { eachShop, failure, gated, refundDraft } from '../commit/support.js'
import { call, waitForTool } from '../support/agent.js'
import { scope, tool } from '../support/tree.js'

const dismiss = { name: 'dismiss', description: 'Dismisses.', effect: 'draft', execute() {} }

eachShop((open) => {
  async function openForm(options) {
    const [form, execute] = [{}, vi.fn()]
    const app = open(({ hasModal }) => [
      refundDraft(form),
      tool({ name: 'close', description: 'Closes.', navigates: true, execute, ...options }),
      ...(hasModal ? [scope({ modal: true }, [tool(dismiss)])] : []),
    ])
    await waitForTool('prepare')
    return Object.assign(app, { form, execute })
  }

  test("a tool that navigates is refused over the person's edit, and not over the agent's", async () => {
    const { form, execute } = await openForm()
    await call('prepare', { amount: 5 })
    expect(await call('close')).toEqual({ ok: true })
    form.current.edit({ note: 'Half written' })
    const refusal = { ...failure('conflict'), error: expect.stringContaining('"prepare"') }
    expect(await call('close')).toMatchObject(refusal)
    expect(execute).toHaveBeenCalledOnce()
  })

  test('an edit counts though a modal covers it once the call has arrived', async () => {
    const authorize = gated()
    const app = await openForm({ effect: 'draft', authorize })
    const result = call('close')
    const guard = await authorize.next()
    app.form.current.edit({ note: 'Half written' })
    await app.set({ hasModal: true })
    await waitForTool('dismiss')
    guard.resolve(true)
    expect(await result).toMatchObject(failure('conflict'))
    expect(app.execute).not.toHaveBeenCalled()
  })

  test('an edit that is made during the confirmation counts', async () => {
    const app = await openForm({ effect: 'commit', confirm: () => 'Close' })
    const result = call('close')
    const request = await app.asked.next()
    app.form.current.edit({ note: 'Half written' })
    request.resolve(true)
    expect(await result).toMatchObject(failure('conflict'))
    expect(app.execute).not.toHaveBeenCalled()
  })
})
