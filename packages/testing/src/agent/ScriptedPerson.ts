import type { Confirmer, ConfirmRequest, Registry } from '@toolmount/core'
import { DocumentView, overrideConfirmer, yieldToRender } from '@toolmount/core/internal'
import { WAIT_FOR_CALL_MS } from '../Agent.js'
import { NoConfirmationError, type Answered } from '../messages.js'
import { realClock } from './realClock.js'

/** Ample for the core's own steps, and finite because a test may hold `verify` open on purpose. */
const MAX_ROUNDS = 20

/** The person's side of a test: it receives confirmation requests and answers when told to. */
export class ScriptedPerson {
  private readonly page = new DocumentView()
  private open?: { request: ConfirmRequest; answer: (approved: boolean) => void }
  private readonly restorers = new Map<Registry, () => void>()

  answerFor(registry: Registry): void {
    if (this.restorers.has(registry)) return
    this.restorers.set(
      registry,
      overrideConfirmer(registry, { confirm: this.confirm, scripted: true }),
    )
  }

  /** `isCalling` tells whether the agent has a call pending, and `lastAnswer` explains a failure. */
  async request(
    isCalling: () => boolean,
    lastAnswer: () => Answered | undefined,
  ): Promise<ConfirmRequest> {
    const giveUpAt = realClock.now() + WAIT_FOR_CALL_MS
    let sawCall = false
    for (;;) {
      sawCall ||= isCalling()
      // Also lets the page show that a call is pending.
      await yieldToRender()
      if (this.open) return this.open.request

      const asking = this.page.calls().filter(({ asks }) => asks)
      const elsewhere = asking.find(({ asks }) => asks!.confirm !== this.confirm)
      if (elsewhere?.phase === 'confirming') {
        throw new Error(
          `The confirmation for "${elsewhere.tool}" goes to another confirmer. Pass its registry to createTestAgent({ registry }), and dispose of other agents.`,
        )
      }
      const isOver = (sawCall && !isCalling()) || realClock.now() > giveUpAt
      if (isOver && !asking.length) throw new NoConfirmationError(lastAnswer())
    }
  }

  /** Resolves once the call has moved on: its handler has started, or it has been refused. */
  async answer({ callId }: ConfirmRequest, approved: boolean): Promise<void> {
    const isConfirming = (): boolean =>
      this.page.calls().some(({ id, phase }) => id === callId && phase === 'confirming')
    this.open?.answer(approved)
    for (let round = 0; isConfirming() && round < MAX_ROUNDS; round++) {
      await yieldToRender()
    }
    await yieldToRender()
  }

  leave(): void {
    this.restorers.forEach((restore) => restore())
    this.restorers.clear()
    this.open?.answer(false)
  }

  private readonly confirm: Confirmer = (request, { signal }) =>
    new Promise((resolve) => {
      const answer = (approved: boolean): void => {
        if (this.open?.request === request) this.open = undefined
        resolve(approved)
      }
      this.open = { request, answer }
      signal.addEventListener('abort', () => answer(false))
    })
}
