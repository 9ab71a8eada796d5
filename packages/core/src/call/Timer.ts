import { runAt } from '../shared/runAt.js'

/** A deadline that can be moved. It costs no timer until it is started. */
export class Timer {
  readonly #onTime: () => void
  #deadline = Infinity
  #cancel?: () => void

  constructor(onTime: () => void) {
    this.#onTime = onTime
  }

  get isPast(): boolean {
    return Date.now() > this.#deadline
  }

  moveTo(deadline: number): void {
    this.#deadline = deadline
    if (this.#cancel) this.start()
  }

  start(): void {
    this.stop()
    this.#cancel = runAt(this.#deadline, this.#onTime)
  }

  stop(): void {
    this.#cancel?.()
    this.#cancel = undefined
  }
}
