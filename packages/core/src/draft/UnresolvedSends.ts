import type { AttemptView } from '../call/CallInput.js'

/** The sends of one draft that may have taken effect without anyone knowing. */
export class UnresolvedSends<Values> {
  readonly #sends = new Map<AttemptView, { values: Values; unsubscribe: () => void }>()
  readonly #show: (values: Values | undefined) => void

  /** `show` gets the values of the latest one. */
  constructor(show: (values: Values | undefined) => void) {
    this.#show = show
  }

  follow(attempt: AttemptView, values: Values): void {
    this.#drop(attempt)
    const unsubscribe = attempt.subscribe(() => {
      if (attempt.isDone) this.#drop(attempt)
      this.#showLatest()
    })
    this.#sends.set(attempt, { values, unsubscribe })
  }

  clear(): void {
    for (const attempt of this.#sends.keys()) this.#drop(attempt)
    this.#showLatest()
  }

  #drop(attempt: AttemptView): void {
    this.#sends.get(attempt)?.unsubscribe()
    this.#sends.delete(attempt)
  }

  #showLatest(): void {
    this.#show([...this.#sends].findLast(([attempt]) => attempt.isUnresolved)?.[1].values)
  }
}
