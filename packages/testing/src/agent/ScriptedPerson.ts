import type { Confirmer, ConfirmRequest } from '@toolmount/core'
import type { RegistryState } from '@toolmount/core/internal'
import { activeCalls, renderClock, yieldToRender } from '@toolmount/core/internal/host'
import { noConfirmation, type Answered } from '../messages.js'
import { replaceConfirmer } from './replaceConfirmer.js'

/** How long to wait when no call is under way, as long as Testing Library's `findBy`. */
const PATIENCE_MS = 1000
/** Ample for the core's own steps, and finite because a test may hold `verify` open on purpose. */
const MAX_ROUNDS = 20

const unanswered = () => [...activeCalls.values()].flatMap((calls) => [...calls])

/** The person's side of a test: it receives confirmation requests and answers when told to. */
export class ScriptedPerson {
  private open?: { request: ConfirmRequest; answer: (approved: boolean) => void }
  private readonly restorers = new Map<RegistryState, () => void>()

  answerFor(registry: RegistryState): void {
    if (this.restorers.has(registry)) return
    this.restorers.set(registry, replaceConfirmer(registry, this.confirm))
  }

  /** `lastAnswer` explains a failure. */
  async request(lastAnswer: () => Answered | undefined): Promise<ConfirmRequest> {
    let giveUpAt = renderClock.now() + PATIENCE_MS
    for (;;) {
      // Also lets the page show that a call is pending.
      await yieldToRender()
      if (this.open) return this.open.request
      const asking = unanswered().filter(({ tool, arrival }) => tool.confirm && !arrival.byPerson)
      const elsewhere = asking.find(({ registry }) => registry.options.confirm !== this.confirm)
      if (asking.some((call) => call !== elsewhere && call.phase !== 'running')) {
        giveUpAt = renderClock.now() + PATIENCE_MS
      } else if (elsewhere?.phase === 'confirming') {
        throw new Error(
          `The confirmation for "${elsewhere.arrival.name}" goes to another confirmer. Pass its registry to createTestAgent({ registry }), and dispose of other agents.`,
        )
      } else if (renderClock.now() > giveUpAt || !this.restorers.size) {
        throw noConfirmation(lastAnswer())
      }
    }
  }

  /** Resolves once the call has moved on: its handler has started, or it has been refused. */
  async answer({ callId }: ConfirmRequest, approved: boolean): Promise<void> {
    const call = unanswered().find(({ id }) => id === callId)
    this.open?.answer(approved)
    for (let round = 0; call?.phase === 'confirming' && round < MAX_ROUNDS; round++) {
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
