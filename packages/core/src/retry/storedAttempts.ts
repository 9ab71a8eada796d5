// The one reader and writer of the format. A full, blocked or damaged store harms no call.
import type { KeyStorage, RegistryOptions } from '../definition/registry.js'
import { harmlessly } from '../shared/harmlessly.js'
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'
import type { Action } from './action.js'

/** What is known of an attempt apart from its run, and so what can be stored. */
export interface AttemptRecord extends Action {
  key: string
  /** When its handler last started, in milliseconds since the epoch. */
  at: number
  unresolved: boolean
}

const ITEM = 'toolmount:attempts'
const VERSION = 1
const KEEP_MS = 24 * 60 * 60 * 1000

export const MAX_ATTEMPTS = 1000

/** Looked up at each use, since a browser that blocks site data throws as soon as it is read. */
export const tabStorage: KeyStorage = {
  getItem: (name) => sessionStorage.getItem(name),
  setItem: (name, text) => sessionStorage.setItem(name, text),
  removeItem: (name) => sessionStorage.removeItem(name),
}

export const storageOf = ({ storage = tabStorage }: RegistryOptions): KeyStorage | undefined =>
  storage || undefined

export const clearAttempts = (storage: KeyStorage): void =>
  harmlessly(() => storage.removeItem(ITEM))

function isCurrent(entry: unknown): entry is AttemptRecord {
  const { key, target, values, text = '', at, unresolved } = Object(entry)
  return (
    Array.isArray(values) &&
    [key, target, text, ...values].every((each) => typeof each === 'string') &&
    typeof unresolved === 'boolean' &&
    typeof at === 'number' &&
    Date.now() - at < KEEP_MS
  )
}

/** Oldest first. Undefined if a newer release wrote the store, which must then be left alone. */
export function readAttempts(storage: KeyStorage): AttemptRecord[] | undefined {
  try {
    const { version, attempts } = JSON.parse(storage.getItem(ITEM)!)
    if (version > VERSION) return undefined
    return version === VERSION ? attempts.filter(isCurrent) : []
  } catch {
    return []
  }
}

/** Replaces or, with no `record`, removes one entry. The rest may be another tab's. */
export function writeAttempt(storage: KeyStorage, key: string, record?: AttemptRecord): void {
  const others = readAttempts(storage)?.filter((each) => each.key !== key)
  if (!others) return
  const attempts = others.concat(record ?? []).slice(-MAX_ATTEMPTS)
  try {
    if (attempts.length) storage.setItem(ITEM, JSON.stringify({ version: VERSION, attempts }))
    else storage.removeItem(ITEM)
  } catch (error) {
    if (process.env.NODE_ENV !== 'production') {
      warnOnce(`Idempotency keys will not outlast a reload: ${messageOf(error)}`)
    }
  }
}
