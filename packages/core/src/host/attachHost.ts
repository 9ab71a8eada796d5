import { effectOf, type Caller } from '../call/arrival.js'
import { answerAgent } from '../call/runCall.js'
import type { Declaration } from '../declare/Declaration.js'
import { describeTool, type Description, type ToolDescriptor } from './describeTool.js'
import { names } from '../declare/names.js'
import { refreshAll } from '../declare/reconcile.js'
import { reportFault } from '../journal/record.js'
import { pageChanges } from '../shared/changes.js'
import { messageOf } from '../shared/values.js'
import { hosts, unanswered, type AttachedHost, type Registration } from './hosts.js'

export interface HostedTool extends ToolDescriptor {
  /** It never rejects. */
  execute(input?: unknown, caller?: Caller): Promise<unknown>
}

/** Anything that tools are offered to: the browser, the test agent, the inspector. */
export interface Host {
  /** Offers the tool until `signal` aborts. It may throw or reject. */
  register(tool: HostedTool, signal: AbortSignal): unknown
  /**
   * For a host that fails a call whose tool is unregistered. The tool stays as it is until this
   * calls `release`. It is asked only about calls with no signal, which is the mark of such a host.
   */
  hold?(result: Promise<unknown>, release: () => void): void
  /** Limits the host to some of the document's tools. */
  accepts?(declaration: Declaration): boolean
  /** It only looks on, so it does not make a tool's status `supported`. */
  passive?: boolean
}

/** Shared, since making one for each tool is the dearest part of removing it. */
let withdrawn: DOMException | undefined

function withdraw(registration: Registration): void {
  unanswered.delete(registration)
  registration.controller.abort((withdrawn ??= new DOMException('Tool removed', 'AbortError')))
}

/** Offers the document's tools to `host` until the returned function is called. */
export function attachHost(host: Host): () => void {
  const registrations = new Map<string, Registration>()
  const attached: AttachedHost = {
    describe: describeTool,
    publish,
    registrations,
    passive: host.passive,
  }

  function publish(name: string): void {
    const owner = names.get(name)?.owner
    const wanted = owner && host.accepts?.(owner) !== false ? owner.description : undefined
    const current = registrations.get(name)
    if (current?.text === wanted?.text || current?.holds || !hosts.has(attached)) return
    if (current) withdraw(current)
    registrations.delete(name)
    if (wanted) register(wanted, owner!, current?.accepted)
  }

  /** A tool that is registered again stays `accepted` meanwhile, so its status does not flicker. */
  function register(
    { descriptor, text }: Description,
    owner: Declaration,
    accepted?: boolean,
  ): void {
    const { registry } = owner.placement
    const listedAs = { registry, effect: effectOf(owner.tool) }
    const { name } = descriptor
    const registration: Registration = {
      text,
      accepted,
      controller: new AbortController(),
      holds: 0,
    }

    function execute(input?: unknown, caller?: Caller): Promise<unknown> {
      if (!host.hold || caller?.signal) return answerAgent(name, input, caller, listedAs)
      registration.holds++
      const result = answerAgent(name, input, caller, listedAs)
      host.hold(result, () => {
        registration.holds--
        publish(name)
        pageChanges.emit()
      })
      return result
    }

    function onAnswer(accepted: boolean, thrown?: unknown): void {
      if (!unanswered.delete(registration)) return
      registration.accepted = accepted
      if (!accepted) registration.error = reportFault(registry, name, messageOf(thrown))
      pageChanges.emit()
    }

    registrations.set(name, registration)
    unanswered.add(registration)
    try {
      const answer = host.register({ ...descriptor, execute }, registration.controller.signal)
      Promise.resolve(answer).then(
        () => onAnswer(true),
        (thrown) => onAnswer(false, thrown),
      )
    } catch (thrown) {
      onAnswer(false, thrown)
    }
  }

  hosts.add(attached)
  refreshAll()
  return () => {
    hosts.delete(attached)
    registrations.forEach(withdraw)
    refreshAll()
  }
}
