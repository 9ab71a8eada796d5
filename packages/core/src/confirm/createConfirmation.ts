import { calls } from '../call/Call.js'
import type { Mountable } from '../definition/binding.js'
import type { Registry } from '../definition/registry.js'
import type { Confirmer, ConfirmRequest, RequestChange } from '../definition/tool.js'
import { guardPage, OPENING_MS } from '../dialog/guardPage.js'
import { revealHidden } from '../dialog/revealHidden.js'
import { runtime } from '../runtime/runtime.js'
import type { Store } from '../shared/types.js'
import { mapValues } from '../shared/values.js'
import { overrideConfirmer } from './confirmerOf.js'

/** What `useConfirmation` gives the app's own dialog. */
export interface ConfirmationHandle {
  /** Undefined while none is open. */
  request: ConfirmRequest | undefined
  /** Answers this `request` and no later one. It does nothing in the request's first 400 ms. */
  approve: () => void
  /** Answers this `request` and no later one. */
  decline: () => void
}

/** What a binding builds `useConfirmation` on. */
export interface ConfirmationController extends Omit<Mountable<never>, 'update'> {
  readonly store: Store<ConfirmationHandle>
}

function withdraw({ callId }: ConfirmRequest): void {
  calls.byId(callId)?.stop('cancelled', 'The confirmation left the page')
}

const revealChange = ({ field, ...texts }: RequestChange): RequestChange =>
  ({ field, ...mapValues(texts, revealHidden) }) as RequestChange

/** The text can hold an agent's input, in which one value must not pass for another. */
function toShown(request: ConfirmRequest): ConfirmRequest {
  const { title, details, changes, confirmLabel } = request
  const rows = Object.entries(details ?? {}).map((row) => row.map(revealHidden))
  return {
    ...request,
    title: revealHidden(title),
    ...(details && { details: Object.fromEntries(rows) }),
    ...(changes && { changes: changes.map(revealChange) }),
    ...(confirmLabel && { confirmLabel: revealHidden(confirmLabel) }),
  }
}

/** It is the registry's confirmer while it is mounted. */
export function createConfirmation(registry: Registry): ConfirmationController {
  const changes = runtime.createEmitter()
  const initial: ConfirmationHandle = { request: undefined, approve() {}, decline() {} }
  let handle = initial
  let stopConfirming: (() => void) | undefined

  const confirm: Confirmer = (request, { signal }) =>
    new Promise((resolve) => {
      // It may have been chosen before a wait for the person to stop typing.
      if (!stopConfirming) return withdraw(request)
      const readyAt = performance.now() + OPENING_MS
      const own: ConfirmationHandle = {
        request: toShown(request),
        approve() {
          if (performance.now() >= readyAt) answer(true)
        },
        decline: () => answer(false),
      }
      function answer(approved: boolean): void {
        if (handle !== own) return
        resolve(approved)
        handle = initial
        guardPage()
        changes.emit()
      }
      signal.addEventListener('abort', own.decline)
      handle = own
      changes.emit()
    })

  return {
    store: { initial, subscribe: changes.subscribe, getSnapshot: () => handle },
    mount() {
      if (typeof document === 'undefined') return
      stopConfirming ??= overrideConfirmer(registry, { confirm })
    },
    unmount() {
      stopConfirming?.()
      stopConfirming = undefined
      if (handle.request) withdraw(handle.request)
    },
  }
}
