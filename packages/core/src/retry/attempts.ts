import type { KeyStorage, RegistryOptions } from '../definition/registry.js'
import { runtime } from '../runtime/runtime.js'
import { randomId } from '../shared/randomId.js'
import { looksLike, type Action } from './action.js'
import { Attempt, type AttemptRecord } from './Attempt.js'
import {
  clearAttempts,
  MAX_ATTEMPTS,
  readAttempts,
  storageOf,
  tabStorage,
  writeAttempt,
} from './storedAttempts.js'

/** The commits whose success no caller has been told of. */
class Attempts {
  /** By key, oldest first. */
  readonly #open = new Map<string, Attempt>()
  #loaded = new WeakSet<KeyStorage>()

  /** The attempts that `action` would retry, latest first. */
  retriedBy(action: Action, options: RegistryOptions, byPerson: boolean): Attempt[] {
    const storage = storageOf(options)
    if (storage && !this.#loaded.has(storage)) {
      this.#loaded.add(storage)
      for (const record of readAttempts(storage) ?? []) {
        if (!this.#open.has(record.key)) this.#add(record, storage)
      }
    }
    return [...this.#open.values()]
      .filter((attempt) => attempt.isRetriedBy(action) && !(byPerson && attempt.hasSucceeded))
      .reverse()
  }

  /** Whether an unresolved attempt may be this very action, though it has another key. */
  hasLookalike(action: Action): boolean {
    return [...this.#open.values()].some(
      (attempt) => attempt.isUnresolved && looksLike(attempt.record, action),
    )
  }

  /** The attempt that `action` retries, or else a new one with a new key. */
  open(action: Action, options: RegistryOptions, byPerson: boolean): Attempt {
    const [earlier] = this.retriedBy(action, options, byPerson)
    return (
      earlier ??
      this.#add({ ...action, key: randomId(), at: 0, unresolved: false }, storageOf(options))
    )
  }

  /** As closing the tab does. A store that the app has chosen is the app's to clear. */
  forget(): void {
    if (this.#loaded.has(tabStorage)) clearAttempts(tabStorage)
    this.#open.clear()
    this.#loaded = new WeakSet()
  }

  #add(record: AttemptRecord, storage?: KeyStorage): Attempt {
    const { key } = record
    const attempt = new Attempt(record)
    this.#open.set(key, attempt)
    if (this.#open.size > MAX_ATTEMPTS) this.#open.delete(this.#open.keys().next().value!)
    attempt.subscribe(() => {
      if (this.#open.get(key) !== attempt) return
      if (attempt.isDone) this.#open.delete(key)
      if (storage) writeAttempt(storage, key, attempt.isDone ? undefined : attempt.record)
    })
    return attempt
  }
}

export const attempts = /* @__PURE__ */ runtime.part('attempts', () => new Attempts())
