import { createRegistry, limitToolList } from '@toolmount/core'
import { afterEach, expect, test, vi } from 'vitest'
import { gated } from '../commit/support.js'
import { expectTools, findTool, send, toolNames, waitForTool } from '../support/agent.js'
import { FIXED, named, published, register } from './support.js'

const ask = async (name, input?) => send(await waitForTool(name), input)
const WAIT_FOR_OUTCOME = expect.objectContaining({ name: 'wait_for_outcome', effect: 'read' })

/** `pending` under a limit, on the host that `install` sets up. */
export function pendingSuite(install = () => {}) {
  afterEach(() => vi.useRealTimers())

  /** Starts a commit whose request the person leaves open for 25 s. */
  async function startSlowly(changes, call = () => ask('pay')) {
    limitToolList({ changes })
    await install()
    const confirm = gated()
    const execute = vi.fn(() => ({ paid: true }))
    const pay = named('pay', { effect: 'commit', confirm: () => 'Pay?', execute })
    register([pay, named('ping', { effect: 'read' })], createRegistry({ confirm }))
    await expect.poll(toolNames).not.toEqual([])
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], shouldAdvanceTime: true })
    const sending = call()
    const request = await confirm.next()
    await vi.advanceTimersByTimeAsync(25_000)
    return { answer: await sending, request, execute }
  }

  async function expectOutcome({ answer, request, execute }) {
    await expectTools(...FIXED)
    const waiting = ask('run_read_tool', { name: answer.next, input: { callId: answer.callId } })
    request.resolve(true)
    expect((await waiting).result).toEqual({ paid: true })
    expect(execute).toHaveBeenCalledOnce()
  }

  test('through a runner, `pending` brings the tool to wait with', async () => {
    const started = await startSlowly(0, () => ask('run_commit_tool', { name: 'pay' }))
    expect(started.answer).toMatchObject({ code: 'pending', next: 'wait_for_outcome' })
    expect(started.answer.added[0]).toEqual(WAIT_FOR_OUTCOME)
    await expectOutcome(started)
  })

  test('where listing that tool is the last change, `pending` names the runner', async () => {
    const started = await startSlowly(1)
    expect(started.answer).toMatchObject({
      code: 'pending',
      error: expect.stringContaining('run wait_for_outcome with run_read_tool'),
      added: [WAIT_FOR_OUTCOME],
    })
    await expectOutcome(started)
  })

  test('the switch to the fixed tools loses no outcome that is being waited for', async () => {
    const { answer, request } = await startSlowly(2)
    expect(answer).not.toHaveProperty('added')
    const waiting = send(await findTool(answer.next), { callId: answer.callId })
    // A later call answers once this one has reached the page.
    await ask('ping')
    register(named('receipt'))
    await published()
    request.resolve(true)
    expect(await waiting).toEqual({ paid: true })
    await expectTools(...FIXED)
  })
}
