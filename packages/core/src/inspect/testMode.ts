import * as draftCode from '../draft/agent/draftForAgents.js'
import * as formCode from '../form/agent/FormForAgents.js'
import * as listCode from '../list/agent/ListForAgents.js'
import { draftHalf } from '../draft/draftHalf.js'
import { forgetRates } from '../flow/admit.js'
import { formHalf } from '../form/formHalf.js'
import { attachHost } from '../host/attachHost.js'
import * as callFlow from '../host/callFlow.js'
import { listLimit, type ListSize } from '../host/listLimit.js'
import { ListMeter } from '../host/ListMeter.js'
import { LimitedList } from '../limit/LimitedList.js'
import { listHalf } from '../list/listHalf.js'
import { clock, type TimeSource } from '../page/clock.js'
import { attempts } from '../retry/Attempt.js'
import { runtime } from '../runtime/runtime.js'
import { harmlessly } from '../shared/harmlessly.js'

export interface TestMode {
  /** The time by which results wait for the page. */
  clock: TimeSource
  /** Runs each of the core's listeners. */
  notify(run: () => void): void
}

/** Runs the core on a test's terms, until the returned function is called. */
export function enterTestMode(mode: TestMode): () => void {
  // A download would let fake timers advance before the first call's handler has started.
  draftHalf.provide(draftCode)
  formHalf.provide(formCode)
  listHalf.provide(listCode)
  clock.setSource(mode.clock)
  runtime.setNotify((run) => mode.notify(() => harmlessly(run)))
  return () => {
    clock.setSource()
    runtime.setNotify()
  }
}

/**
 * Makes the list that a newly loaded page would give a browser, under the app's limit if it has one.
 * It tells its size after each change, until the returned function is called.
 */
export function measureList(onChange: (size: ListSize) => void): () => void {
  const meter: ListMeter = new ListMeter(() => onChange(meter.size))
  const host = meter.watch({ register() {}, passive: true })
  return attachHost(
    listLimit.limits ? new LimitedList(listLimit.limits).moveTo(host) : host,
    callFlow,
  )
}

/** Forgets rate limits, unfinished commits and what agents have seen, as a new document would. */
export function forgetCalls(): void {
  forgetRates()
  attempts.forget()
  runtime.hosts.forEach((host) => host.forgetAgent())
}
