import type { Call } from '../call/Call.js'
import { EditGuard } from '../call/EditGuard.js'
import { parseInput } from '../call/parseInput.js'
import type { Issue } from '../shared/types.js'
import type { DraftLink, DraftSource, Preparation, Reading, Values } from './DraftSource.js'
import type { DraftValues } from './DraftValues.js'
import { dropIgnored } from './dropIgnored.js'

/** The values of a draft with no model, which keeps them in its own store. */
export class OwnSource implements DraftSource {
  readonly #draft: DraftLink
  readonly #store: DraftValues
  readonly #guard = new EditGuard()

  constructor(draft: DraftLink, store: DraftValues) {
    this.#draft = draft
    this.#store = store
  }

  get #values(): Values | undefined {
    return this.#store.getSnapshot().values
  }

  hasUnsentEdit(): boolean {
    return this.#store.getSnapshot().editedByPerson
  }

  edit(patch: Values): void {
    this.#draft.open()
    this.#store.set({ ...this.#values, ...patch }, true)
    if (this.#guard.edited()) this.#draft.noteEdit()
  }

  async readPrepare(call: Call): Promise<Preparation> {
    const schema = call.declaration.description?.input
    const { sent, value } = await parseInput(call)
    const { values, ignored } = await dropIgnored(schema!, sent, value)
    return {
      sent: values,
      assertSeen: () =>
        this.#guard.assertSeen(call, { draftId: this.#draft.id(), draft: this.#values }),
      write: () => {
        this.#guard.reset()
        this.#draft.renew()
        this.#store.set(values)
        return { draft: values, ...(ignored && { ignored }) }
      },
    }
  }

  read(): Reading {
    return { values: this.#values ?? {}, version: this.#values }
  }

  whyUnavailable(): string | undefined {
    return this.#draft.id() ? undefined : 'There is no draft to send.'
  }

  visibleValues(): Values | undefined {
    return this.#values
  }

  visibleIssues(issues: Issue[]): Issue[] {
    return issues
  }

  startSending({ version }: Reading): () => { hasLeftovers: boolean } {
    return () => ({ hasLeftovers: this.#values !== version })
  }

  clear(): void {
    this.#guard.reset()
    this.#store.set(undefined)
  }
}
