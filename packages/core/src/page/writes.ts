import { runtime } from '../runtime/runtime.js'
import { yieldToRender } from './wait.js'

/** The changes that an agent's call makes to the page's controls. They belong to the document, as its focus does. */
class Writes {
  #isWriting = false
  #unrendered = 0

  /** Whether the event being dispatched comes from an agent's fill. */
  get isWriting(): boolean {
    return this.#isWriting
  }

  /** Whether the app is still reacting to a change that a fill made. */
  get isReacting(): boolean {
    return this.#isWriting || this.#unrendered > 0
  }

  /**
   * `change` must end within its task. The app then renders, since its handler for the next change
   * may read that render.
   */
  async make(change: () => Promise<void>): Promise<void> {
    // Two forms that are filled together take turns with the focus.
    while (this.#isWriting) await Promise.resolve()
    this.#isWriting = true
    try {
      await change()
    } finally {
      this.#isWriting = false
    }
    this.#unrendered++
    await yieldToRender()
    this.#unrendered--
  }
}

export const writes = /* @__PURE__ */ runtime.part('writes', () => new Writes())
