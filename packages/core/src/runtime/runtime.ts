import type { JournalEvent } from '../journal/types.js'
import { createEmitter, type Emitter } from '../shared/createEmitter.js'
import { harmlessly } from '../shared/harmlessly.js'
import { warnOnce } from '../shared/warnOnce.js'
import { createReconciler, type Reconciler } from './reconciler.js'
import type { AttachedHost, RegistryState } from './types.js'
import { VERSION } from './version.js'

/** What every copy of the library in a page sees. Other versions rely on this shape: only add. */
interface SharedByAllVersions {
  /** Each version's own state. */
  runtimes: Record<string, unknown>
  /** A confirmation is open, and the document has one at a time. */
  confirming?: boolean
}

const holder = globalThis as { [key: symbol]: SharedByAllVersions | undefined }

export const sharedByAllVersions = (): SharedByAllVersions =>
  (holder[Symbol.for('toolmount')] ??= { runtimes: {} })

/** The one owner of the document's state. Nothing else in the core outlives a component or a call. */
export interface Runtime {
  readonly reconciler: Reconciler
  readonly hosts: Set<AttachedHost>
  /** The declarations or a registration changed. */
  readonly pageChanges: Emitter
  /** A call started, made progress or ended. */
  readonly callChanges: Emitter
  readonly urlChanges: Emitter
  /** Every journal event of every registry, with arguments and results. */
  readonly events: Emitter<[JournalEvent, RegistryState]>
  /**
   * State whose rules live in a higher layer: the names, the calls, the unresolved commits, the
   * clock. It is made on first use, so that a page with no agent never loads that code.
   */
  part<Part>(name: string, create: () => Part): Part
  /** For a store of its own, whose listeners must run as those above do. */
  createEmitter(): Emitter
  /** Chooses how listeners are run, as tests of React must. With no argument, plainly again. */
  setNotify(notify?: (run: () => unknown) => void): void
}

function createRuntime(): Runtime {
  const parts: Record<string, unknown> = {}
  let notify = harmlessly
  const emitter = <Args extends unknown[]>() => createEmitter<Args>((run) => notify(run))
  return {
    reconciler: createReconciler(),
    hosts: new Set(),
    pageChanges: emitter(),
    callChanges: emitter(),
    urlChanges: emitter(),
    events: emitter(),
    createEmitter: emitter,
    part: <Part>(name: string, create: () => Part) => (parts[name] ??= create()) as Part,
    setNotify: (next = harmlessly) => void (notify = next),
  }
}

/** Two copies of one version share a runtime. Another version's may differ in any way. */
function findRuntime(): Runtime {
  const { runtimes } = sharedByAllVersions()
  runtimes[VERSION] ??= createRuntime()
  if (process.env.NODE_ENV !== 'production' && Object.keys(runtimes).length > 1) {
    warnOnce(
      `This page has versions ${Object.keys(runtimes).join(' and ')} of Toolmount. They open one confirmation at a time, but share no names, page context or retries. Install one version.`,
    )
  }
  return runtimes[VERSION] as Runtime
}

export const runtime = /* @__PURE__ */ findRuntime()
