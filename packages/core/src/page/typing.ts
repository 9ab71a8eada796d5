import { runtime } from '../runtime/runtime.js'

/** A key within this time of the last one is more typing, and no answer to anything. */
const PAUSE_MS = 700

class Typing {
  /** Aborts once the pause after the latest key is over. Fake timers do not reach it. */
  #pause?: AbortSignal

  get isUnderWay(): boolean {
    return this.#pause?.aborted === false
  }

  /** Calling it again does nothing. */
  watch(): void {
    window.addEventListener('keydown', this.#onTyping, true)
    // Dictation and an on-screen keyboard's suggestions enter text with no key.
    window.addEventListener('beforeinput', this.#onTyping, true)
  }

  async stopped(): Promise<void> {
    while (this.isUnderWay) {
      await new Promise((resolve) => this.#pause!.addEventListener('abort', resolve))
    }
  }

  readonly #onTyping = (event: Event): void => {
    if (event.isTrusted) this.#pause = AbortSignal.timeout(PAUSE_MS)
  }
}

/** Whether the person is typing, so that no confirmation opens under their fingers. */
export const typing = /* @__PURE__ */ runtime.part('typing', () => new Typing())
