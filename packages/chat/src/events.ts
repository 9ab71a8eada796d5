// The steps of a run as AG-UI events, which TanStack AI speaks too.
import type { PageTool } from '@toolmount/core'
import { randomId, type Ending, type Reply, type ToolCall } from './Reply.js'
import { endedEarly, type Run } from './Run.js'

interface Interrupt {
  toolCallId?: string
  reason?: string
  metadata?: Record<string, object>
}

interface WireMessage {
  role: string
  toolCallId?: string
  toolCalls?: { id: string }[]
}

/** The fields that are read here. The others pass through. */
export interface RunEvent {
  type: string
  runId?: string
  toolCallId?: string
  toolCallName?: string
  messageId?: string
  delta?: string
  content?: string
  messages?: WireMessage[]
  outcome?: { type: string; interrupts?: Interrupt[]; pendingToolCallIds?: string[] }
}

export interface Step {
  runId: string
  tools: { name: string; description: string; parameters: object }[]
  /** What the previous step gave, with the page's results. The first step has none. */
  after?: RunEvent[]
}

/** What differs between the libraries. */
export interface Protocol {
  /** The run's own id, which its first step has too. */
  runId: string
  send(step: Step): AsyncIterable<RunEvent>
  endingOf(finish: RunEvent): Ending
  /** A result that the server gives for a tool of the page only holds the place of the real one. */
  hasPlaceholders: boolean
  /** The interrupt only asks the page to run the call. */
  isHandOver(interrupt: Interrupt): boolean
}

export const toResultEvent = (toolCallId: string, answer: unknown): RunEvent => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `result_${randomId()}`,
  toolCallId,
  content: JSON.stringify(answer),
})

const toWireTool = ({ name, description, inputSchema }: PageTool) => ({
  name,
  description,
  parameters: inputSchema,
})

const AWAITED_BY: Record<string, ToolCall['state']> = {
  TOOL_CALL_END: 'arriving',
  TOOL_CALL_RESULT: 'arrived',
}

/** Notes how far `event` takes a call, and gives that call. */
export function followCall(event: RunEvent, reply: Reply): ToolCall | undefined {
  const { type, toolCallId } = event
  if (toolCallId === undefined) return
  if (type === 'TOOL_CALL_START') return reply.add(toolCallId, event.toolCallName!)
  const call = reply.find(toolCallId, AWAITED_BY[type])
  if (call && type === 'TOOL_CALL_ARGS') call.input += event.delta
  if (call?.state === 'arriving' && type === 'TOOL_CALL_END') call.state = 'arrived'
  return call
}

/** Reads one response. */
class EventReader {
  /** Held back, since the run may go on. */
  finish?: RunEvent

  constructor(
    private readonly reply: Reply,
    private readonly run: Run,
    private readonly protocol: Protocol,
  ) {}

  /** Gives `event` with the chat's ids, or not at all. */
  follow(event: RunEvent): RunEvent | undefined {
    const { type, messages } = event
    if (type === 'MESSAGES_SNAPSHOT') return { ...event, messages: this.#followSnapshot(messages!) }
    const call = followCall(event, this.reply)
    if (!call) return event
    if (type === 'TOOL_CALL_RESULT' && !this.#takeResult(call)) return
    return { ...event, toolCallId: call.id }
  }

  /** Marks the calls that the server holds, and gives the interrupts that are not the page's. */
  takeInterrupts(): Interrupt[] {
    return (this.finish?.outcome?.interrupts ?? []).flatMap((interrupt) => {
      const call = interrupt.toolCallId && this.reply.find(interrupt.toolCallId, 'arrived')
      if (!call) return interrupt
      if (this.protocol.isHandOver(interrupt) && this.run.isPageTool(call.name)) return []
      this.run.leaveToServer(call, 'held')
      return { ...interrupt, toolCallId: call.id }
    })
  }

  #takeResult(call: ToolCall): boolean {
    if (this.protocol.hasPlaceholders && this.run.isPageTool(call.name)) return false
    this.run.leaveToServer(call, 'answered')
    return true
  }

  /** This reply's calls are a snapshot's last ones, so it is read backwards. */
  #followSnapshot(messages: WireMessage[]): WireMessage[] {
    const unmatched = [...this.reply.calls]
    const callFor = (id?: string) => unmatched.findLast(({ sentId }) => sentId === id)
    const renamed = [...messages].reverse().flatMap((message) => {
      const answered = callFor(message.toolCallId)
      if (answered) return this.#takeResult(answered) ? { ...message, toolCallId: answered.id } : []
      if (!message.toolCalls) return message
      const toolCalls = [...message.toolCalls].reverse().map((toolCall) => {
        const call = callFor(toolCall.id)
        if (call) unmatched.splice(unmatched.indexOf(call), 1)
        return { ...toolCall, id: call?.id ?? toolCall.id }
      })
      return { ...message, toolCalls: toolCalls.reverse() }
    })
    return renamed.reverse()
  }
}

/** Each step is a run to the server, whose tools are fixed. To the chat they are all one run. */
export async function* runSteps(run: Run, protocol: Protocol): AsyncGenerator<RunEvent> {
  const { runId } = protocol
  let after: RunEvent[] | undefined
  for (let reply; (reply = await run.nextStep());) {
    const reader = new EventReader(reply, run, protocol)
    const step = {
      runId: after ? `${runId}_${randomId()}` : runId,
      tools: reply.tools.map(toWireTool),
      after,
    }
    const events: RunEvent[] = []
    for await (const sent of protocol.send(step)) {
      if (run.isOvertaken) return
      // TanStack AI's server finishes each of its own steps, and then goes on.
      if (reader.finish) yield reader.finish
      reader.finish = undefined
      const event = reader.follow(after && sent.runId ? { ...sent, runId } : sent)
      if (event?.type === 'RUN_FINISHED') reader.finish = event
      else if (event && !(after && event.type === 'RUN_STARTED')) {
        events.push(event)
        yield event
        if (event.type === 'RUN_ERROR') return
      }
    }
    const { finish } = reader
    if (run.signal.aborted) return
    if (!finish) throw endedEarly()

    const interrupts = reader.takeInterrupts()
    const isCancelled = finish.outcome?.type === 'cancelled'
    if (isCancelled) return yield finish
    reply.ending = protocol.endingOf(finish)
    let hasAnswered = false
    for await (const [call, answer] of run.answer(reply)) {
      if (run.isOvertaken) return
      hasAnswered = true
      events.push(toResultEvent(call.id, answer))
      yield events.at(-1)!
    }

    const waiting = reply.calls.filter(({ state }) => state !== 'answered')
    const isDue = hasAnswered || (reply.ending === 'cut' && reply.calls.length > 0)
    if (!isDue || waiting.length || interrupts.length || run.signal.aborted) {
      if (interrupts.length) return yield { ...finish, outcome: { type: 'interrupt', interrupts } }
      // What the server named as pending, the page has answered or renamed.
      return yield reply.calls.length ? { ...finish, outcome: { type: 'success' } } : finish
    }
    after = events
  }
}
