import type { ConfirmRequest, Registry } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import {
  AgentConnection,
  DocumentView,
  loadValidator,
  measureList,
  saveJournal,
  throughJson,
  type SavedEvent,
  type SavedJournal,
} from '@toolmount/core/internal'
import { WAIT_FOR_TOOL_MS, type Agent, type CallOptions } from '../Agent.js'
import { LimitCheck, type LimitOptions } from '../LimitCheck.js'
import { noSuchTool, type Answered } from '../messages.js'
import { excuseFromAct } from './excuseFromAct.js'
import { realClock } from './realClock.js'
import { ScriptedPerson } from './ScriptedPerson.js'
import { isolateTest, setUpPage } from './testSetUp.js'

export interface TestAgentOptions extends LimitOptions {
  /** Default: the tools of every registry, and the confirmations of the default one. */
  registry?: Registry
}

export interface TestAgent extends Agent {
  confirmation(): Promise<ConfirmRequest>
  /** What has happened since the agent was made, for `replay` and `toEvalCases`. */
  journal(): SavedJournal
  /** Cancels its pending calls, leaves the page and gives the registry its own confirmer back. */
  dispose(): void
}

/** An agent for component tests. Its calls take the same path as a real agent's. */
export const createTestAgent = ({ registry, hostLimits }: TestAgentOptions = {}): TestAgent =>
  attachAgent({ registry, hostLimits })

/** `answersAll` also takes over the confirmer of any other registry whose tool is called. */
export function attachAgent({
  registry,
  hostLimits,
  answersAll,
}: TestAgentOptions & { answersAll?: boolean }): TestAgent {
  if (typeof document === 'undefined') {
    throw new Error(
      'The test agent needs a DOM. Run this test under jsdom or in a browser; under Playwright, use the `agent` fixture.',
    )
  }
  const limits = hostLimits ? new LimitCheck(hostLimits) : undefined
  const page = new DocumentView(registry)
  const events: SavedEvent[] = []
  const person = new ScriptedPerson()
  let lastAnswer: Answered | undefined

  person.answerFor(registry ?? getRegistry())
  const release = setUpPage()
  const endIsolation = isolateTest()
  const stopRecording = page.onEvent(
    (event) => {
      if (event.type === 'registration') return
      events.push(...saveJournal([event]).events)
      if (event.type === 'call' && !event.byPerson) lastAnswer = { result: undefined, ...event }
    },
    // A call that an earlier test left pending may answer only now.
    { onlyNewCalls: true },
  )
  // Left to a call, the import would let fake timers advance before the handler has started.
  const connection = new AgentConnection({ registry, beforeSettle: loadValidator })
  const { tools } = connection
  const stopMeasuring = limits && measureList(limits.note)

  async function step<T>(work: () => Promise<T>): Promise<T> {
    if (connection.isClosed) throw new Error('This test agent has been disposed of.')
    const end = excuseFromAct()
    try {
      const result = await work()
      if (limits) await connection.settle()
      limits?.assert()
      return result
    } finally {
      end()
    }
  }

  async function invoke(name: string, input: unknown, signal: AbortSignal): Promise<unknown> {
    const sent = throughJson(input)
    lastAnswer = undefined
    const tool = await connection.find(() => tools.get(name))
    if (connection.isClosed)
      return { ok: false, code: 'cancelled', error: 'The test agent was disposed of.' }
    if (!tool) throw noSuchTool(name, tools.keys())
    if (answersAll) person.answerFor(page.registryOf(name)!)
    return throughJson(await tool.execute(sent, { signal }))
  }

  const call = (name: string, input: unknown = {}, options: CallOptions = {}) =>
    connection.run((signal) => step(() => invoke(name, input, signal)), options.signal) as never

  const request = () =>
    person.request(
      () => connection.pending.length > 0,
      () => lastAnswer,
    )

  return {
    list: () => step(() => connection.list()),
    waitFor: (name, { timeoutMs = WAIT_FOR_TOOL_MS } = {}) =>
      step(async () => {
        const giveUpAt = realClock.now() + timeoutMs
        do await connection.settle()
        while (!tools.has(name) && !connection.isClosed && realClock.now() < giveUpAt)
        if (!tools.has(name)) throw noSuchTool(name, tools.keys())
      }),
    call,
    confirmation: () => step(request),
    approve: () => step(async () => person.answer(await request(), true)),
    decline: () => step(async () => person.answer(await request(), false)),
    journal: () => saveJournal(events),
    dispose() {
      if (connection.isClosed) return
      connection.close()
      stopMeasuring?.()
      person.leave()
      stopRecording()
      endIsolation()
      page.flush()
      const { pending } = connection
      if (pending.length) void Promise.allSettled(pending).then(release)
      else release()
    },
  }
}
