import { asksPerson } from '../definition/tool.js'
import type { DeclaredTool, Placement } from '../runtime/types.js'
import type { Caller } from './Arrival.js'

/** Where a call's tool stood when the call reached it, and what has changed since. */
export class Anchor {
  readonly declaration: DeclaredTool
  readonly placement: Placement
  readonly #generation: number
  readonly #caller: Caller
  /** The URL and location. Empty for a tool that asks nobody, which no URL concerns. */
  #view: string

  constructor(declaration: DeclaredTool, caller: Caller) {
    this.declaration = declaration
    this.placement = declaration.placement
    this.#generation = declaration.generation
    this.#caller = caller
    this.#view = this.#currentView()
  }

  /** The tool has neither gone nor been reset. */
  get isCurrent(): boolean {
    return this.declaration.generation === this.#generation
  }

  get hasUrlChanged(): boolean {
    return this.#view !== this.#currentView()
  }

  /** For a change that the call itself has caused. */
  acceptUrl(): void {
    this.#view = this.#currentView()
  }

  #currentView(): string {
    const { tool, placement } = this.declaration
    return asksPerson(tool) ? `${this.#caller.watchedUrl()} ${placement.location}` : ''
  }
}
