import { runtime } from '../runtime/runtime.js'
import { yieldToRender } from './wait.js'

/** A key within this time of the last one is more typing, and no answer to anything. */
const PAUSE_MS = 700

class Typing {
  /** Aborts once the pause after the latest key is over. Fake timers do not reach it. */
  #pause?: AbortSignal
  #control?: Element
  /** Set while an input method is composing. */
  #composition?: { ended: Promise<void>; end(): void }

  /** The focused field, if the person has typed in it since they entered it. */
  get control(): Element | undefined {
    return this.#control?.isConnected ? this.#control : undefined
  }

  get isUnderWay(): boolean {
    return this.#pause?.aborted === false
  }

  /** Calling it again does nothing. */
  watch(): void {
    window.addEventListener('keydown', this.#onTyping, true)
    // Dictation and an on-screen keyboard's suggestions enter text with no key.
    window.addEventListener('beforeinput', this.#onTyping, true)
    for (const type of ['compositionstart', 'compositionend', 'focusout']) {
      window.addEventListener(type, this.#onEdge, true)
    }
  }

  /** Resolves once no input method is composing. A field that is removed ends its word unheard. */
  async composed(): Promise<void> {
    while (this.#composition && this.control) {
      await this.#composition.ended
      // The app hears of the finished word after this class does.
      await yieldToRender()
    }
  }

  async stopped(): Promise<void> {
    while (this.isUnderWay) {
      await new Promise((resolve) => this.#pause!.addEventListener('abort', resolve))
    }
  }

  readonly #onTyping = (event: Event): void => {
    if (event.isTrusted) this.#pause = AbortSignal.timeout(PAUSE_MS)
    // A widget that formats its text may take the key and prevent the input.
    const isText = /^(.|Backspace|Delete)$/u.test((event as KeyboardEvent).key ?? '.')
    const target = event.composedPath()[0]
    if (isText && target instanceof Element && target.matches(':read-write')) this.#control = target
  }

  readonly #onEdge = (event: Event): void => {
    this.#composition?.end()
    this.#composition = undefined
    if (event.type === 'focusout') this.#control = undefined
    if (event.type !== 'compositionstart') return
    let end!: () => void
    this.#composition = { ended: new Promise((resolve) => (end = resolve)), end }
    this.#control = event.composedPath()[0] as Element
  }
}

/** Whether the person is typing, so that nothing opens or changes under their fingers. */
export const typing = /* @__PURE__ */ runtime.part('typing', () => new Typing())
