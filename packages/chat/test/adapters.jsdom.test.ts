// Quick cases, with streams that the scripted model cannot cause. The full suite is in tests/libraries/assistants.
import { AbstractAgent } from '@ag-ui/client'
import { Chat } from '@ai-sdk/react'
import { ChatClient } from '@tanstack/ai-client'
import * as agUi from '@toolmount/chat/ag-ui'
import * as aiSdk from '@toolmount/chat/ai-sdk'
import * as tanStack from '@toolmount/chat/tanstack-ai'
import { createPageAgent, createRegistry } from '@toolmount/core'
import { from } from 'rxjs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'

function openPage() {
  const confirm = vi.fn(async () => false)
  const registry = createRegistry({ confirm })
  const notes = []
  const tool = { description: 'A tool.', inputSchema: z.object({ text: z.string().optional() }) }
  const execute = ({ text }) => ({ count: notes.push(text) })
  onTestFinished(registry.register({ ...tool, name: 'note', effect: 'draft', execute }))
  onTestFinished(
    registry.register({ ...tool, name: 'pay', effect: 'commit', confirm: () => 'Pay?', execute }),
  )
  const agent = createPageAgent({ registry })
  onTestFinished(agent.dispose)
  return { agent, notes, confirm }
}

const toolCallId = 'call_0'

function toChunks([toolName, text]) {
  const start = { type: 'tool-input-start', toolCallId, toolName }
  return [start, { ...start, type: 'tool-input-available', input: JSON.parse(text || '{}') }]
}

/** `respond` gives the chunks of each response. */
function aiSdkChat(agent, respond, options?) {
  const transport = { sendMessages: async (request) => ReadableStream.from(respond(request)) }
  return new Chat({ transport: aiSdk.withPageTools(transport, agent, options) })
}

const toEvents = (calls, { threadId, runId }) => [
  { type: 'RUN_STARTED', threadId, runId },
  ...calls.flatMap(([toolCallName, delta]) => [
    { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId: runId },
    ...(delta ? [{ type: 'TOOL_CALL_ARGS', toolCallId, delta }] : []),
    { type: 'TOOL_CALL_END', toolCallId },
  ]),
  { type: 'RUN_FINISHED', threadId, runId },
]

const outputsOf = (messages) =>
  messages.flatMap(({ parts }) => parts.flatMap((p) => p.output ?? []))

/** Each sends one message. `reply` takes the results in a request, and gives `[name, json]` calls. */
const libraries = {
  async 'AI SDK'(agent, reply, options) {
    const respond = ({ messages }) => reply(outputsOf(messages)).flatMap(toChunks)
    const chat = aiSdkChat(agent, respond, options)
    await chat.sendMessage({ text: 'Go' })
    return chat.error
  },
  async 'TanStack AI'(agent, reply, options) {
    async function* connect(messages, _data, _signal, context) {
      yield* toEvents(reply(outputsOf(messages)), context)
    }
    const connection = tanStack.withPageTools({ connect }, agent, options)
    const chat = new ChatClient({ threadId: 'thread', connection })
    await chat.sendMessage('Go')
    return chat.getSnapshot().error
  },
  async 'AG-UI'(agent, reply, options) {
    class Scripted extends AbstractAgent {
      run(input) {
        const results = input.messages.filter(({ role }) => role === 'tool')
        return from(toEvents(reply(results.map(({ content }) => JSON.parse(content))), input))
      }
    }
    vi.spyOn(console, 'error').mockImplementation(() => {})
    const chat = agUi.withPageTools(new Scripted(), agent, options)
    chat.addMessage({ id: 'prompt', role: 'user', content: 'Go' })
    return chat.runAgent().then(
      () => undefined,
      (error) => error,
    )
  },
}

function script(...replies) {
  return vi.fn(() => replies.shift() ?? [])
}

describe.each(Object.entries(libraries))('%s', (_, send) => {
  test('calls that all have one id each run once, and an empty reply ends the run', async () => {
    const { agent, notes } = openPage()
    const note = (text) => ['note', JSON.stringify({ text })]
    const reply = script([note('a'), note('b')], [note('a')])
    expect(await send(agent, reply)).toBeUndefined()
    expect(notes).toEqual(['a', 'b', 'a'])
    expect(reply).toHaveBeenCalledTimes(3)
    expect(reply).toHaveBeenLastCalledWith([{ count: 1 }, { count: 2 }, { count: 3 }])
  })

  test('a call with no arguments does not run if the server gives no finish reason', async () => {
    const { agent, notes } = openPage()
    const reply = script([['note', '']])
    await send(agent, reply)
    expect(notes).toEqual([])
    expect(reply).toHaveBeenCalledTimes(2)
  })

  test('a declined tool asks once, and passing `maxSteps` is an error', async () => {
    const { agent, notes, confirm } = openPage()
    const reply = vi.fn(() => [['pay', '{"text":"all"}']])
    expect(await send(agent, reply, { maxSteps: 3 })).toMatchObject({
      message: 'The assistant stopped after 3 steps.',
    })
    expect(reply).toHaveBeenCalledTimes(3)
    expect(reply.mock.lastCall).toMatchObject([[{ code: 'declined' }, { code: 'declined' }]])
    expect(confirm).toHaveBeenCalledOnce()
    expect(notes).toEqual([])
  })

  test('a call to a tool that the page never offered is left alone', async () => {
    const reply = script([['other', '{}']])
    expect(await send(openPage().agent, reply)).toBeUndefined()
    expect(reply).toHaveBeenCalledOnce()
  })
})

describe('a stream of the AI SDK', () => {
  const call = toChunks(['note', '{"text":"a"}'])

  test.each([
    ['is taken back', [{ type: 'start-step' }, ...call, { type: 'reset-step' }], [], undefined],
    ['is repeated', [...call, call[1]], ['a'], undefined],
    [
      'ends at the length limit',
      [...call, { type: 'finish', finishReason: 'length' }],
      [],
      undefined,
    ],
    ['is aborted by the server', [...call, { type: 'abort' }], [], expect.any(Error)],
  ])('in which a call %s', async (_, chunks, ran, error) => {
    const { agent, notes } = openPage()
    const chat = aiSdkChat(agent, script(chunks))
    await chat.sendMessage({ text: 'Go' })
    expect(notes).toEqual(ran)
    expect(chat.error).toEqual(error)
  })

  test('makes one message of all its steps, and keeps the results when a step fails', async () => {
    const { agent } = openPage()
    const lost = new TypeError('Failed to fetch')
    const step = (id) => [{ type: 'start', messageId: id, messageMetadata: { [id]: 1 } }, ...call]
    const respond = script(step('one'), step('two'))
    const chat = aiSdkChat(agent, (request) => {
      if (respond.mock.calls.length === 2) throw lost
      return respond(request)
    })
    await chat.sendMessage({ text: 'Go' }, { body: { mode: 'brief' } })
    expect(chat.error).toBe(lost)
    expect(chat.messages).toMatchObject([
      { role: 'user' },
      { id: 'one', metadata: { one: 1, two: 1 } },
    ])
    expect(outputsOf(chat.messages)).toEqual([{ count: 1 }, { count: 2 }])
    const body = { mode: 'brief', tools: [{ name: 'note' }, { name: 'pay' }] }
    expect(respond.mock.lastCall).toMatchObject([{ body, messageId: 'one' }])
  })
})
