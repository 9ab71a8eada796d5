import type { Page } from '@playwright/test'
import type { ToolDescriptor } from '@toolmount/core'
import { setTimeout as sleep } from 'node:timers/promises'
import { WAIT_FOR_CALL_MS, WAIT_FOR_TOOL_MS, type Agent, type ShownRequest } from '../Agent.js'
import { NoConfirmationError, noSuchTool, type Answered } from '../messages.js'
import { BuiltInDialog } from './BuiltInDialog.js'
import { NativeTools } from './NativeTools.js'

export interface PlaywrightAgent extends Agent {
  /** The tools exactly as they stood when the latest call answered. It waits for no late one. */
  listAtLastAnswer(): ToolDescriptor[]
  /** Stops watching the page. Its pending calls answer `cancelled`. */
  dispose(): Promise<void>
}

const POLL_MS = 20
/** From outside nothing says that a page has finished registering. It may take 250 ms to publish. */
const QUIET_MS = 250

async function waitUntil(isDone: () => boolean, timeoutMs: number): Promise<void> {
  const giveUpAt = Date.now() + timeoutMs
  while (!isDone() && Date.now() < giveUpAt) await sleep(POLL_MS)
}

/** An agent outside the page, on Chromium's own WebMCP. The `agent` fixture is one of these. */
export async function connectAgent(page: Page): Promise<PlaywrightAgent> {
  const native = await NativeTools.connect(page)
  const dialog = new BuiltInDialog(page)
  let pending = 0
  let lastAnswer: Answered | undefined

  async function assertWebMcp(): Promise<void> {
    if (await page.evaluate(() => 'modelContext' in document)) return
    throw new Error(
      `${page.url()} has no WebMCP. Open a page on localhost or HTTPS, in a Chromium started with --enable-features=WebMCP.`,
    )
  }

  async function waitFor(name: string, { timeoutMs = WAIT_FOR_TOOL_MS } = {}): Promise<void> {
    const isListed = (): boolean => native.names().includes(name)
    await waitUntil(isListed, timeoutMs)
    if (isListed()) return
    await assertWebMcp()
    throw noSuchTool(name, native.names())
  }

  async function confirmation(): Promise<ShownRequest> {
    const giveUpAt = Date.now() + WAIT_FOR_CALL_MS
    let sawCall = false
    for (;;) {
      sawCall ||= pending > 0
      // Reading fails while a call is taking the page to another document.
      const request = await dialog.read().catch(() => undefined)
      if (request) return request
      if (!pending && (sawCall || Date.now() > giveUpAt)) throw new NoConfirmationError(lastAnswer)
      await sleep(POLL_MS)
    }
  }

  return {
    async list() {
      await page.waitForLoadState()
      await assertWebMcp()
      const askedAt = Date.now()
      await waitUntil(() => native.names().length > 0, WAIT_FOR_CALL_MS)
      const isQuiet = () => Date.now() - Math.max(askedAt, native.changedAt) >= QUIET_MS
      await waitUntil(isQuiet, WAIT_FOR_TOOL_MS)
      return native.list()
    },
    listAtLastAnswer: () => native.listAtLastAnswer(),
    waitFor,
    async call(tool, input = {}, { signal } = {}) {
      pending++
      lastAnswer = undefined
      try {
        await waitFor(tool)
        lastAnswer = { tool, result: await native.invoke(tool, input, signal) }
        return lastAnswer.result as never
      } finally {
        pending--
      }
    },
    confirmation,
    approve: () => confirmation().then(() => dialog.press('confirm')),
    decline: () => confirmation().then(() => dialog.press('cancel')),
    dispose: () => native.disconnect(),
  }
}
