import { downloads } from '../runtime/downloads.js'
import { runtime } from '../runtime/runtime.js'
import type { Download } from '../runtime/types.js'
import { browserHost, findModelContext } from './detectHost.js'

/**
 * The code of a feature that only an agent needs. On a page with a host it is fetched beside the
 * host's own, and the feature's tools are listed when it is there.
 */
export class AgentHalf<Code> implements Download {
  readonly #fetch: () => Promise<Code>
  #code?: Code
  #error?: Error

  constructor(fetch: () => Promise<Code>) {
    this.#fetch = fetch
    // So that the code travels while the app starts. The feature's mount reports a failure.
    if (findModelContext()) fetch().catch(() => {})
  }

  get code(): Code | undefined {
    return this.#code
  }

  get error(): Error | undefined {
    return this.#error
  }

  request(): void {
    // Each look may find a host, and is the moment at which a failed download is tried again.
    browserHost.looks.subscribe(this.#load)
    if (!this.#error) void this.#load()
  }

  /** For whoever has imported the code already. */
  provide(code: Code): void {
    this.#code = code
    this.#error = undefined
    runtime.reconciler.refreshAll()
  }

  readonly #load = async (): Promise<void> => {
    if (this.#code || downloads.has(this) || !(runtime.hosts.size || findModelContext())) return
    downloads.add(this)
    try {
      this.provide(await this.#fetch())
    } catch (error) {
      if (!this.#error) console.error('[toolmount]', (this.#error = error as Error))
      browserHost.retryLater()
    }
    // The tools reach the hosts before anyone who waits for the download goes on.
    runtime.reconciler.flush()
    downloads.delete(this)
    runtime.pageChanges.emit()
  }
}
