import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** Why a provider would refuse a whole request for this schema, or for one within it. */
function* listFaults(schema) {
  if (typeof schema !== 'object' || !schema) return
  if ([schema.type].flat().includes('array') && typeof schema.items !== 'object') {
    yield 'array schema missing items'
  }
  if (Array.isArray(schema.enum) && schema.enum.includes('')) yield 'enum value cannot be empty'
  if ('exclusiveMinimum' in schema) yield 'unknown name exclusiveMinimum'
  if (/\(\?<?[=!]/.test(schema.pattern)) yield 'regex lookaround is not supported'
  for (const part of Object.values(schema)) yield* listFaults(part)
}

function* requestFaults({ tools = [], messages }) {
  const names = new Set()
  for (const { name, parameters } of tools.map((tool) => tool.function)) {
    if (!/^[\w-]{1,64}$/.test(name) || names.has(name)) yield `invalid or repeated name ${name}`
    names.add(name)
    if (parameters.type !== 'object' || parameters.oneOf || parameters.anyOf || parameters.allOf) {
      yield `the schema of ${name} is not one object`
    }
    for (const key of Object.keys(parameters.properties ?? {})) {
      if (!/^[\w.-]{1,64}$/.test(key)) yield `invalid property key ${key}`
    }
    yield* listFaults(parameters)
  }
  for (const { id } of messages.flatMap((message) => message.tool_calls ?? [])) {
    if (!messages.some((message) => message.tool_call_id === id)) yield `no result for ${id}`
  }
}

function stream(response, { text, call, calls = call ? [call] : [], end }) {
  const send = (delta, finish_reason = null) => {
    const choices = [{ index: 0, delta, finish_reason }]
    const chunk = { id: 'scripted', object: 'chat.completion.chunk', model: 'scripted', choices }
    response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  }
  response.setHeader('content-type', 'text/event-stream')
  send({ role: 'assistant' })
  for (const content of text?.split(/(?= )/) ?? []) send({ content })
  for (const [index, { id, name, input = {} }] of calls.entries()) {
    const json = typeof input === 'string' ? input : JSON.stringify(input)
    send({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] })
    if (json) send({ tool_calls: [{ index, function: { arguments: json } }] })
  }
  if (end === 'hang') return
  if (end === 'cut') return void response.socket.end()
  send({}, end ?? (calls.length ? 'tool_calls' : 'stop'))
  response.end('data: [DONE]\n\n')
}

/**
 * An OpenAI-compatible server on loopback, with no model behind it. Each request takes the next of
 * the steps given to `play`: `'fail'`, `'hang'`, `{ text?, call?, calls?, end? }`, or a function that
 * makes one from the latest tool result. `end` is `'hang'` or `'cut'`, for a stream that never finishes,
 * or else the finish reason. A call's `input` is sent as it is if it is text.
 */
export async function startScriptedModel() {
  const steps = []
  const requests = []

  const server = createServer(async (request, response) => {
    const refuse = (status, message) =>
      response
        .writeHead(status, { 'content-type': 'application/json' })
        .end(JSON.stringify({ error: { message } }))
    const body = await json(request)
    const last = body.messages.findLast(({ role }) => role === 'tool')?.content
    const seen = {
      messages: body.messages,
      tools: body.tools?.map((tool) => tool.function.name) ?? [],
      result: last?.startsWith('{') ? JSON.parse(last) : last,
      authorization: request.headers.authorization,
      isOver: false,
    }
    requests.push(seen)
    response.on('close', () => (seen.isOver = true))

    const [fault] = requestFaults(body)
    if (fault) return refuse(400, fault)
    const next = steps.shift() ?? 'fail'
    const step = typeof next === 'function' ? await next(seen.result) : next
    if (step === 'fail') refuse(500, `Overloaded, for ${seen.authorization}`)
    else if (step !== 'hang') stream(response, step)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    play: (...script) => void steps.push(...script),
    close: () => server.close().closeAllConnections(),
  }
}
