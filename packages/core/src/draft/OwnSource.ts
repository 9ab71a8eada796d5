import type { Call } from '../call/Call.js'
import { EditGuard } from '../call/EditGuard.js'
import type { Issue } from '../shared/types.js'
import { draftHalf } from './draftHalf.js'
import type { DraftLink, DraftSource, Preparation, Reading, Values } from './DraftSource.js'
import type { DraftValues } from './DraftValues.js'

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
    if (this.#guard.edited()) this.#draft.note('edited')
  }

  readPrepare(call: Call): Promise<Preparation> {
    return draftHalf.code!.readOwnPrepare(call, this.#draft, this.#store, this.#guard)
  }

  read(): Reading {
    return { values: this.#values ?? {}, version: this.#values }
  }

  whyUnavailable(): string | undefined {
    return this.#draft.id() ? undefined : 'There is no draft to send.'
  }

  visibleValues(): Values | undefined {
    return new draftHalf.code!.DraftView(this.#draft.options()).visible(this.#values)
  }

  visibleIssues(issues: Issue[]): Issue[] {
    return draftHalf.code!.visibleOwnIssues(this.#draft.options(), issues)
  }

  startSending({ version }: Reading): () => { hasLeftovers: boolean } {
    return () => ({ hasLeftovers: this.#values !== version })
  }

  clear(): void {
    this.#guard.reset()
    this.#store.set(undefined)
  }
}
