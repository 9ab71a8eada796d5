import type { Client } from '../call/Call.js'
import { names } from '../declare/names.js'
import { resolveTools } from '../declare/resolveTools.js'
import type { Registry } from '../definition/registry.js'
import { effectOf } from '../definition/tool.js'
import type { AgentKind, AgentSession } from '../flow/AgentSession.js'
import { visibility } from '../page/visibility.js'
import { areHostsSettling, downloads } from '../runtime/downloads.js'
import { reportFault } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import type { AttachedHost, DeclaredTool, Description } from '../runtime/types.js'
import { messageOf } from '../shared/values.js'
import { covers } from './covers.js'
import type { Departures } from './Departures.js'
import { describeTool } from './describeTool.js'
import { NOT_LOADED, waitForCallFlow, type CallFlow } from './earlyCalls.js'
import type { HostedTool } from './ModelContext.js'

/** Anything that tools are offered to: the browser, the test agent, the inspector. */
export interface Host {
  /** Offers the tool until `signal` aborts. It may throw or reject. */
  register(tool: HostedTool, signal: AbortSignal): unknown
  /**
   * For a host that fails a call whose tool is unregistered. The tool stays as it is until this
   * calls `release`. It is asked only about calls with no signal, which is the mark of such a host.
   */
  hold?(result: Promise<unknown>, release: () => void): void
  /** Who calls through it. The inspector has none: a developer calls, who sees the screen. */
  agent?: AgentKind
  /** Its agents may mind each change of the list, so a change of screen is made one. */
  countsChanges?: boolean
  /** It has yet to pass on a change that it was given. It emits `pageChanges` when it has. */
  isSettling?(): boolean
  /** Limits the host to the tools of one registry. */
  registry?: Registry
  /** It only looks on, so it does not make a tool's status `supported`. */
  passive?: boolean
}

interface Registration {
  /** The descriptor as JSON. */
  text: string
  /** The latest tool to have had it. */
  owner: DeclaredTool
  controller: AbortController
  accepted?: boolean
  error?: Error
  /** The number of running calls that unregistering would fail. */
  holds: number
}

/** Offers the document's tools to `host` until the returned function is called. */
export function attachHost(host: Host, callFlow: CallFlow | (() => Promise<CallFlow>)): () => void {
  const { hosts, pageChanges, reconciler } = runtime
  const registrations = new Map<string, Registration>()
  const unanswered = new Set<Registration>()
  // Shared, since making one for each tool is the dearest part of removing it.
  const withdrawn = new DOMException('Tool removed', 'AbortError')
  /** One at a time, so that the calls which wait for it keep their order. */
  let download: Promise<void> | undefined
  let code: CallFlow | undefined
  /** These two come with that code. */
  let session: AgentSession | undefined
  let departures: Departures | undefined
  const attached: AttachedHost = {
    describe: describeTool,
    visibility,
    publish,
    answerFor: (name) => registrations.get(name),
    isSettling: () =>
      unanswered.size > 0 || downloads.size > 0 || !!departures?.size || !!host.isSettling?.(),
    forgetAgent() {
      reconciler.flush()
      departures?.removeAll()
      session?.end()
      session = session && startSession()
    },
    passive: host.passive,
  }

  function startSession(): AgentSession {
    return new code!.AgentSession(host.agent, (tool, signal) => host.register(tool, signal))
  }

  function serveCalls(loaded: CallFlow): void {
    if (code || !hosts.has(attached)) return
    code = loaded
    session = startSession()
    if (host.countsChanges) departures = new code.Departures(remove)
  }

  function loadCallFlow(): Promise<void> {
    if (typeof callFlow !== 'function') return Promise.resolve(serveCalls(callFlow))
    return (download ??= callFlow()
      .then(serveCalls)
      .finally(() => (download = undefined)))
  }

  function withdraw(registration: Registration): void {
    unanswered.delete(registration)
    registration.controller.abort(withdrawn)
  }

  function remove(name: string): void {
    const registration = registrations.get(name)
    if (!registration || registration.holds) return
    withdraw(registration)
    registrations.delete(name)
  }

  /** The off switch takes effect at once. */
  function mayLinger({ owner }: Registration): boolean {
    return !!host.countsChanges && !owner.placement.barsAgents
  }

  function publish(name: string): void {
    const owner = names.get(name)?.owner
    const isOffered = owner && covers(host.registry, owner.placement.registry, name)
    const wanted = isOffered ? owner.description : undefined
    const current = registrations.get(name)
    if (wanted) departures?.forget(name)
    if (wanted && current) current.owner = owner!
    if (current?.text === wanted?.text || current?.holds || !hosts.has(attached)) return
    if (!wanted && mayLinger(current!) && departures?.putOff(name)) return
    remove(name)
    if (!wanted) return
    departures?.removeAll()
    register(wanted, owner!, current?.accepted)
  }

  /** A tool that is registered again stays `accepted` meanwhile, so its status does not flicker. */
  function register(
    { descriptor, text }: Description,
    owner: DeclaredTool,
    accepted?: boolean,
  ): void {
    const { registry } = owner.placement
    const listedAs = { registry, effect: effectOf(owner.tool) }
    const { name } = descriptor
    const registration: Registration = {
      text,
      owner,
      accepted,
      controller: new AbortController(),
      holds: 0,
    }

    async function answerOnceLoaded(input?: unknown, client?: Client): Promise<unknown> {
      const at = Date.now()
      const refusal = await waitForCallFlow(name, loadCallFlow())
      return refusal ?? session?.answer(name, { input, client, at }, listedAs) ?? NOT_LOADED
    }

    function answer(input?: unknown, client?: Client): Promise<unknown> {
      return session?.answer(name, { input, client }, listedAs) ?? answerOnceLoaded(input, client)
    }

    function execute(input?: unknown, client?: Client): Promise<unknown> {
      if (!host.hold || client?.signal) return answer(input, client)
      registration.holds++
      const result = answer(input, client)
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
      const taken = host.register({ ...descriptor, execute }, registration.controller.signal)
      Promise.resolve(taken).then(
        () => onAnswer(true),
        (thrown) => onAnswer(false, thrown),
      )
    } catch (thrown) {
      onAnswer(false, thrown)
    }
  }

  hosts.add(attached)
  resolveTools()
  reconciler.refreshAll()
  if (typeof callFlow !== 'function') serveCalls(callFlow)
  else {
    // The download would slow the first listing. A call tries again, and reports a failure.
    whenRegistered()
      .then(loadCallFlow)
      .catch(() => {})
  }
  return () => {
    hosts.delete(attached)
    departures?.stop()
    session?.end()
    registrations.forEach(withdraw)
    if (!hosts.size) visibility.stop()
    reconciler.refreshAll()
  }
}

/** Resolves once the hosts have taken or refused every tool that is mounted. */
export function whenRegistered(): Promise<void> {
  return new Promise((resolve) => {
    function check(): void {
      if (areHostsSettling()) return
      stop()
      resolve()
    }
    runtime.reconciler.flush()
    const stop = runtime.pageChanges.subscribe(check)
    check()
  })
}
