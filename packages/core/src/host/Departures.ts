import { isLoading } from '../page/loading.js'
import { PageWatch, routedPath, usualLimit } from '../page/PageWatch.js'
import { downloads } from '../runtime/downloads.js'
import { runtime } from '../runtime/runtime.js'

/**
 * The tools that have left while the next screen is on its way. They stay listed, and answer
 * `unavailable`, until its tools come or it has loaded, so that the host sees one change and not two.
 */
export class Departures {
  readonly #names = new Set<string>()
  readonly #remove: (name: string) => void
  readonly #unsubscribe: () => void
  /** Set while the screen is changing. */
  #watch?: PageWatch

  constructor(remove: (name: string) => void) {
    this.#remove = remove
    let path = routedPath()
    this.#unsubscribe = runtime.urlChanges.subscribe(() => {
      if (path !== routedPath()) void this.#followChange()
      path = routedPath()
    })
  }

  get size(): number {
    return this.#names.size
  }

  /** Returns whether the removal has been put off. */
  putOff(name: string): boolean {
    if (!this.#watch && isLoading()) void this.#followChange()
    if (this.#watch) this.#names.add(name)
    return !!this.#watch
  }

  /** The name is in use again. */
  forget(name: string): void {
    this.#names.delete(name)
  }

  removeAll(): void {
    this.#names.forEach(this.#remove)
    this.#names.clear()
  }

  stop(): void {
    this.#unsubscribe()
    this.#names.clear()
    this.#watch?.stop()
  }

  async #followChange(): Promise<void> {
    // A binding that needs no provider gives each tool the same watcher of renders.
    const [anyTool] = runtime.reconciler.sources
    // The hosts are not waited for, since they wait for this.
    const watch = new PageWatch(anyTool?.owner ?? {}, () => downloads.size > 0)
    this.#watch?.stop()
    this.#watch = watch
    await watch.waitForData(usualLimit())
    if (watch.isStopped) return
    watch.stop()
    this.#watch = undefined
    if (!this.size) return
    this.removeAll()
    runtime.pageChanges.emit()
  }
}
