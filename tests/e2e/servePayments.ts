import { json } from 'node:stream/consumers'
import { serveBundle } from './serveBundle.js'

/**
 * Serves `entry` beside `POST /payments`, which honours idempotency keys. While `fault` is set, a
 * request is refused (`422`, `sign-in`), or is paid and then gets no proper reply (`500`, `cut`).
 */
export async function servePayments(entry: URL) {
  const byKey = new Map()
  const bank = { payments: [], fault: undefined }

  async function pay(request, response) {
    const { amount } = await json(request)
    const reply = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    if (bank.fault === '422') return reply(422, { message: 'The card 4242 has expired.' })
    if (bank.fault === 'sign-in') return response.writeHead(302, { location: '/sign-in' }).end()

    const key = request.headers['idempotency-key']
    if (!byKey.has(key)) byKey.set(key, { payment: bank.payments.push(amount) })
    if (bank.fault === 'cut') return request.socket.destroy()
    if (bank.fault === '500') return reply(500, { message: 'The card 4242 broke the server.' })
    reply(200, byKey.get(key))
  }

  const server = await serveBundle(entry, {
    onRequest: (request, response) => request.url === '/payments' && pay(request, response),
  })
  return Object.assign(bank, server)
}
