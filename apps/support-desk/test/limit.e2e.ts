import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { seededRandom } from '../../../tests/e2e/seededRandom.js'
import { agentOn, countingHost } from '../../../tests/limit/countingHost.js'
import { refunds, test, ticketRows } from './deskTest.js'

const seed = Number(process.env.SEED ?? 1)
/** Those of Maya's tickets that have an order. Its number is the ticket's plus 1,000. */
const tickets = [1, 2, 3, 4, 5, 6, 8]
/** After each of these nothing has been paid, and the agent starts that refund again. */
const setbacks = ['stale', 'unavailable', 'cancelled', 'conflict']

/** Someone who wanders through the desk, and approves whatever is asked without reading it. */
function personAt(page, random) {
  const link = (name) => page.getByRole('navigation').getByRole('link', { name })
  // The agent may take a link away, or cover it with a dialog, before it is pressed.
  const press = (target) => target.click({ timeout: 1000 }).catch(() => {})

  return {
    async wander() {
      const [where, row] = [random.below(4), random.below(8)]
      await press(link(where ? 'Tickets' : 'Help'))
      if (where > 1) await press(ticketRows(page).nth(row))
    },
  }
}

for (const [count, mark] of [
  [6, ''],
  [50, ' @full'],
]) {
  test(`under a host that counts changes, ${count} refunds are each paid once while a person clicks about${mark}`, async ({
    page,
    demo,
  }) => {
    test.setTimeout(120_000 + count * 15_000)
    const random = seededRandom(seed)
    await page.clock.install()
    await page.goto('/')
    const host = countingHost(page, seed)
    const agent = agentOn(host)
    const person = personAt(page, random)
    const met = new Set()
    await expect.poll(host.list).not.toEqual([])

    /** Before some calls the person moves on, and during some others. */
    async function call(name, input) {
      const dice = random.below(10)
      if (dice < 2) await person.wander()
      const [answer] = await Promise.all([agent.call(name, input), dice === 2 && person.wander()])
      if (answer.ok !== false) return answer
      expect([...setbacks, 'pending'], JSON.stringify(answer)).toContain(answer.code)
      met.add(answer.code)
      return answer
    }

    async function send(draftId, isSlow) {
      let answer
      const sending = call('send_refund', { draftId }).then((given) => (answer = given))
      const dialog = page.locator('dialog[open]')
      await expect.poll(async () => !!answer || dialog.isVisible(), { intervals: [20] }).toBe(true)
      if (answer) return answer
      if (isSlow) {
        await page.clock.fastForward(25_000)
        await sending
      }
      // A click that was already under way may close it, even as the person reaches for the button.
      if (await dialog.isVisible()) {
        await answerConfirmation(page, 'Send refund').catch(async (error) => {
          if (await dialog.isVisible()) throw error
        })
      }
      await sending
      while (answer.code === 'pending') {
        answer = await agent.call(answer.next, { callId: answer.callId })
      }
      return answer
    }

    async function tryRefund({ order_id, amount_cents, reason }, isSlow) {
      if ((await call('open_ticket', { id: order_id - 1000 })).ok === false) return false
      const { draftId } = await call('prepare_refund', { amount: amount_cents / 100, reason })
      return !!draftId && (await send(draftId, isSlow)).ok !== false
    }

    const wanted = Array.from({ length: count }, (_, index) => ({
      order_id: 1000 + random.pick(tickets),
      amount_cents: 100 + index,
      reason: `Refund ${index + 1}`,
    }))
    for (const [index, refund] of wanted.entries()) {
      await test.step(refund.reason, async () => {
        for (let tries = 1; !(await tryRefund(refund, index % 5 === 0)); tries++) {
          expect(tries).toBeLessThan(20)
        }
      })
    }

    await host.stop()
    expect(host.state.off).toBeUndefined()
    expect(await refunds(demo)).toEqual(wanted)
    expect((await host.list()).map(({ name }) => name)).toContain('run_commit_tool')
    expect(agent.queries).not.toContain('wait_for_outcome')
    expect([...met]).toEqual(
      expect.arrayContaining(count < 50 ? ['pending'] : ['pending', 'stale']),
    )
    test.info().annotations.push({ type: 'host', description: JSON.stringify(host.state) })
  })
}
