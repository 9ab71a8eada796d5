import type { Page } from '@playwright/test'
import type { ToolDescriptor } from '@toolmount/core'
import { isRecord } from '@toolmount/core/internal'
import { setTimeout as sleep } from 'node:timers/promises'
import { WAIT_FOR_CALL_MS, WAIT_FOR_TOOL_MS, type Agent, type ShownRequest } from '../Agent.js'
import { LimitCheck, type LimitOptions } from '../LimitCheck.js'
import { NoConfirmationError, noSuchTool, type Answered } from '../messages.js'
import { BuiltInDialog } from './BuiltInDialog.js'
import { measureList } from './measureList.js'
import { NativeTools, NotListedError } from './NativeTools.js'
import { PageTools } from './PageTools.js'

export interface PlaywrightAgent extends Agent {
  /** The tools exactly as they stood when the latest call answered. It waits for no late one. */
  listAtLastAnswer(): ToolDescriptor[]
  /** Stops watching the page. Its pending calls answer `cancelled`. It checks `hostLimits` last. */
  dispose(): Promise<void>
}

const POLL_MS = 20
/** From outside nothing says that a page has finished registering. It may take 250 ms to publish. */
const QUIET_MS = 250

/** Resolves with the first truthy answer, or with the last. */
async function waitUntil<T>(ask: () => T | Promise<T>, timeoutMs: number): Promise<T> {
  const giveUpAt = Date.now() + timeoutMs
  for (;;) {
    const answer = await ask()
    if (answer || Date.now() >= giveUpAt) return answer
    await sleep(POLL_MS)
  }
}

const isPending = (answer: unknown): answer is { next: string; callId: string } =>
  isRecord(answer) && answer.code === 'pending' && answer.next === 'wait_for_outcome'

/** An agent outside the page, on Chromium's own WebMCP. The `agent` fixture is one of these. */
export async function connectAgent(
  page: Page,
  { hostLimits }: LimitOptions = {},
): Promise<PlaywrightAgent> {
  const limits = hostLimits ? new LimitCheck(hostLimits) : undefined
  const catchUp = limits && (await measureList(page, limits.note))
  const native = await NativeTools.connect(page)
  const tools = new PageTools(native)
  const dialog = new BuiltInDialog(page)
  let pending = 0
  let lastAnswer: Answered | undefined

  async function assertWebMcp(): Promise<void> {
    if (await page.evaluate(() => 'modelContext' in document)) return
    throw new Error(
      `${page.url()} has no WebMCP. Open a page on localhost or HTTPS, in a Chromium started with --enable-features=WebMCP.`,
    )
  }

  async function checkLimits(): Promise<void> {
    await catchUp?.()
    limits?.assert()
  }

  async function waitFor(name: string, { timeoutMs = WAIT_FOR_TOOL_MS } = {}): Promise<void> {
    if (await waitUntil(() => tools.has(name), timeoutMs)) return
    await assertWebMcp()
    throw noSuchTool(name, tools.names())
  }

  async function invoke(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    await waitFor(name)
    try {
      return await tools.invoke(name, input, signal)
    } catch (error) {
      // The list changed while the call was on its way, as when the fixed tools take over.
      if (error instanceof NotListedError) return invoke(name, input, signal)
      throw error
    }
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
      await checkLimits()
      return tools.list()
    },
    listAtLastAnswer: () => tools.listAtLastAnswer(),
    waitFor: (name, options) => waitFor(name, options).then(checkLimits),
    async call(tool, input = {}, { signal } = {}) {
      pending++
      lastAnswer = undefined
      try {
        let result = await invoke(tool, input, signal)
        while (isPending(result))
          result = await invoke(result.next, { callId: result.callId }, signal)
        lastAnswer = { tool, result }
        await checkLimits()
        return result as never
      } finally {
        pending--
      }
    },
    confirmation,
    approve: () => confirmation().then(() => dialog.press('confirm')),
    decline: () => confirmation().then(() => dialog.press('cancel')),
    dispose: () => native.disconnect().then(checkLimits),
  }
}
