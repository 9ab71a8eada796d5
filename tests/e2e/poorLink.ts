import { expect, type Page, type Route } from '@playwright/test'
import { setTimeout as delay } from 'node:timers/promises'
import { requestTimeoutMs } from '../../apps/api/src/createClient.js'

const serverError = { status: 500, json: { code: 'server_error', error: 'The server failed.' } }

/** What can become of a request. `reach` hands it to the server and gives the reply. */
const fates = {
  deliver: async (route, reach) => route.fulfill({ response: await reach() }),
  loseRequest: (route) => route.abort('connectionreset'),
  loseReply: (route, reach) => reach().then(() => route.abort('connectionreset')),
  stallRequest() {},
  stallReply: (_, reach) => reach(),
  failBeforeSaving: (route) => route.fulfill(serverError),
  failAfterSaving: (route, reach) => reach().then(() => route.fulfill(serverError)),
}

export type Fate = keyof typeof fates

interface Rule {
  pattern: RegExp
  fate: Fate
  times: number
  released?: Promise<void>
}

/**
 * Puts a link with `delayMs` each way between a page and the API. A pattern is matched against
 * text such as `POST /api/desk/orders/1001/refunds`, and the latest rule that matches wins.
 */
export async function poorLink(page: Page, { delayMs = 100 } = {}) {
  const requests: string[] = []
  let rules: Rule[] = []
  let inFlight = 0
  let isOffline = false

  async function carry(route: Route) {
    if (isOffline) return route.abort('internetdisconnected')
    const line = `${route.request().method()} ${new URL(route.request().url()).pathname}`
    requests.push(line)
    const rule = rules.findLast(({ pattern, times }) => times > 0 && pattern.test(line))
    if (rule) rule.times--
    await rule?.released

    inFlight++
    try {
      await delay(delayMs)
      await fates[rule?.fate ?? 'deliver'](route, () => route.fetch().finally(() => delay(delayMs)))
    } catch {
      // The API is down, or the page has gone.
      await route.abort().catch(() => {})
    } finally {
      inFlight--
    }
  }
  await page.route('**/api/**', carry)

  return {
    /** How many matching requests the page has made while online. */
    count: (pattern: RegExp) => requests.filter((line) => pattern.test(line)).length,
    next: (pattern: RegExp, fate: Fate) => void rules.push({ pattern, fate, times: 1 }),
    every: (pattern: RegExp, fate: Fate) => void rules.push({ pattern, fate, times: Infinity }),
    /** Keeps the next matching request from the server until the returned function is called. */
    hold(pattern: RegExp, fate: Fate = 'deliver') {
      let release!: () => void
      const released = new Promise<void>((resolve) => (release = resolve))
      rules.push({ pattern, fate, times: 1, released })
      return release
    },
    /** Lets new requests through. Those that have stalled stay so. */
    mend: () => void (rules = []),
    /** Cuts off the pages' code too, and fires the browser's `offline` or `online` event. */
    setOffline(offline: boolean) {
      isOffline = offline
      return page.context().setOffline(offline)
    },
    /** Waits until no request is on its way, apart from those that are held or have stalled. */
    idle: () => expect.poll(() => inFlight, { intervals: [20] }).toBe(0),
    /** Ends the requests that have stalled. Call `page.clock.install()` before the page loads. */
    timeOut: () => page.clock.fastForward(requestTimeoutMs),
  }
}
