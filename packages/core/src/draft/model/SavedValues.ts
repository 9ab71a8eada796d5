import { yieldToRender } from '../../page/yieldToRender.js'
import { harmlessly } from '../../shared/harmlessly.js'

/** What a commit has saved, for as long as the model has held nothing else. */
export class SavedValues {
  readonly #currentVersion: () => unknown
  #version: unknown
  #watching?: AbortController

  constructor(currentVersion: () => unknown) {
    this.#currentVersion = currentVersion
  }

  has(version: unknown): boolean {
    return version === this.#version
  }

  /**
   * A form that is emptied and then filled in alike is a new action. A model announces no changes,
   * so it is looked at when the app may have reset it, and before the person can change it.
   */
  remember(version: unknown): void {
    this.forget()
    this.#version = version
    const { signal } = (this.#watching = new AbortController())
    const look = (): void =>
      harmlessly(() => signal.aborted || this.has(this.#currentVersion()) || this.forget())
    for (const type of ['input', 'click']) {
      document.addEventListener(type, look, { capture: true, signal })
    }
    look()
    void yieldToRender().then(look)
  }

  stopWatching(): void {
    this.#watching?.abort()
  }

  forget(): void {
    this.stopWatching()
    this.#version = undefined
  }
}
