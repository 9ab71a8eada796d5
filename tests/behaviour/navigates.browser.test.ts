import { expect, test, vi } from 'vitest'
import { eachShop, failure, refundDraft } from '../commit/support.js'
import { call, waitForTool } from '../support/agent.js'
import { tool } from '../support/tree.js'

eachShop((open) => {
  async function openForm(options) {
    const [form, execute] = [{}, vi.fn()]
    const app = open(() => [
      refundDraft(form),
      tool({ name: 'close', description: 'Closes.', navigates: true, execute, ...options }),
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
