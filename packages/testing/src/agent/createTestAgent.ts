import type { ConfirmRequest, Registry } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import {
  DocumentView,
  loadValidator,
  saveJournal,
  waitForHosts,
  yieldToRender,
  type HostedTool,
  type SavedEvent,
  type SavedJournal,
} from '@toolmount/core/internal'
import { WAIT_FOR_TOOL_MS, type Agent, type CallOptions } from '../Agent.js'
import { noSuchTool, type Answered } from '../messages.js'
import { excuseFromAct } from './excuseFromAct.js'
import { realClock } from './realClock.js'
import { ScriptedPerson } from './ScriptedPerson.js'
import { isolateTest, setUpPage } from './testSetUp.js'

export interface TestAgentOptions {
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

const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value))

/** An agent for component tests. Its calls take the same path as a real agent's. */
export const createTestAgent = ({ registry }: TestAgentOptions = {}): TestAgent =>
  attachAgent({ registry })

/** `answersAll` also takes over the confirmer of any other registry whose tool is called. */
export function attachAgent({
  registry,
  answersAll,
}: TestAgentOptions & { answersAll?: boolean }): TestAgent {
  if (typeof document === 'undefined') {
    throw new Error(
      'The test agent needs a DOM. Run this test under jsdom or in a browser; under Playwright, use the `agent` fixture.',
    )
  }
  const page = new DocumentView(registry)
  const tools = new Map<string, HostedTool>()
  const events: SavedEvent[] = []
  const pending = new Map<AbortController, Promise<unknown>>()
  const person = new ScriptedPerson()
  let lastAnswer: Answered | undefined
  let disposed = false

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
  const detach = page.attach({
    register(tool, signal) {
      tools.set(tool.name, tool)
      signal.addEventListener('abort', () => tools.delete(tool.name))
    },
  })

  async function step<T>(work: () => Promise<T>): Promise<T> {
    if (disposed) throw new Error('This test agent has been disposed of.')
    const end = excuseFromAct()
    try {
      return await work()
    } finally {
      end()
    }
  }

  async function settle(): Promise<void> {
    // Left to a call, the import would let fake timers advance before the handler has started.
    await loadValidator()
    await yieldToRender()
    page.flush()
    await waitForHosts()
  }

  async function invoke(name: string, input: unknown, signal: AbortSignal): Promise<unknown> {
    const sent = throughJson(input)
    lastAnswer = undefined
    // No longer wait than for Vue's next tick: the test may be about to advance its fake timers.
    await Promise.resolve()
    page.flush()
    if (!tools.has(name) && !disposed) await settle()
    if (disposed) return { ok: false, code: 'cancelled', error: 'The test agent was disposed of.' }
    const tool = tools.get(name)
    if (!tool) throw noSuchTool(name, tools.keys())
    if (answersAll) person.answerFor(page.registryOf(name)!)
    return throughJson(await tool.execute(sent, { signal }))
  }

  async function call(name: string, input: unknown = {}, { signal }: CallOptions = {}) {
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    if (signal?.aborted) abort()
    signal?.addEventListener('abort', abort)
    const result = step(() => invoke(name, input, controller.signal))
    pending.set(controller, result)
    try {
      return (await result) as never
    } finally {
      pending.delete(controller)
      signal?.removeEventListener('abort', abort)
    }
  }

  const request = () =>
    person.request(
      () => pending.size > 0,
      () => lastAnswer,
    )

  return {
    list: () =>
      step(async () => {
        await settle()
        return throughJson([...tools.values()]).sort((a, b) => (a.name < b.name ? -1 : 1))
      }),
    waitFor: (name, { timeoutMs = WAIT_FOR_TOOL_MS } = {}) =>
      step(async () => {
        const giveUpAt = realClock.now() + timeoutMs
        do await settle()
        while (!tools.has(name) && !disposed && realClock.now() < giveUpAt)
        if (!tools.has(name)) throw noSuchTool(name, tools.keys())
      }),
    call,
    confirmation: () => step(request),
    approve: () => step(async () => person.answer(await request(), true)),
    decline: () => step(async () => person.answer(await request(), false)),
    journal: () => saveJournal(events),
    dispose() {
      if (disposed) return
      disposed = true
      pending.forEach((_, controller) => controller.abort())
      person.leave()
      stopRecording()
      endIsolation()
      detach()
      page.flush()
      if (pending.size) void Promise.allSettled(pending.values()).then(release)
      else release()
    },
  }
}
