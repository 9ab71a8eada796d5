import { detectHost, findModelContext } from '../host/detectHost.js'
import { listLimit } from '../host/listLimit.js'
import type { ModelContext, ToolHandle } from '../host/ModelContext.js'
import { toAvailableTool, type AvailableTool } from '../host/toAvailableTool.js'
import { runtime } from '../runtime/runtime.js'
import { createEmitter } from '../shared/createEmitter.js'
import type { Store } from '../shared/types.js'
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'

export interface AvailableToolsOptions {
  /** The secure origins of the cross-origin frames whose tools are listed too. */
  fromOrigins?: readonly string[]
}

const NONE: readonly AvailableTool[] = []
const RECOUNT_MS = 1000

async function getTools(context?: ModelContext, fromOrigins?: string[]): Promise<ToolHandle[]> {
  try {
    const handles = (await context?.getTools?.({ fromOrigins })) ?? []
    return handles.filter(({ source }) => source !== null)
  } catch (thrown) {
    const missing = fromOrigins ? `Tools from ${fromOrigins.join(', ')}` : 'Tools'
    warnOnce(`${missing} cannot be listed: ${messageOf(thrown)}`)
    // A bad origin, or a host with no frames, does not hide the page's own tools.
    return fromOrigins ? getTools(context) : []
  }
}

/** `origins` is the list joined by spaces, so that an inline list does not make a new store. */
export function availableToolsStore(origins = ''): Store<readonly AvailableTool[]> {
  const fromOrigins = origins ? origins.split(' ') : undefined
  const changes = createEmitter()
  let tools = NONE
  let hostCount = 0
  let context: ModelContext | undefined
  let listing: Promise<void> | undefined
  let outdated = false
  let subscribers = 0
  let recountTimer: ReturnType<typeof setInterval> | undefined

  /** One request at a time. An answer that a change has overtaken is dropped. */
  async function list(): Promise<void> {
    let handles: ToolHandle[]
    do {
      outdated = false
      handles = await getTools(context, fromOrigins)
    } while (outdated)
    listing = undefined
    hostCount = handles.length
    const all = handles.map((each) => toAvailableTool(context!, each, catchUp))
    // The list serves the app's users, and such tools are for its developers.
    const shown = all.filter(({ annotations }) => !annotations.debugging)
    tools = shown.length ? shown : NONE
    clearInterval(recountTimer)
    if (tools.some((tool) => tool.window !== window))
      recountTimer = setInterval(recount, RECOUNT_MS)
    changes.emit()
  }

  /** Chrome fires no `toolchange` when a frame is removed or navigates away with its tools. */
  async function recount(): Promise<void> {
    if ((await getTools(context, fromOrigins)).length !== hostCount) refresh()
  }

  function refresh(): void {
    outdated = true
    listing ??= list()
  }

  /** A call may change the list, and its caller's next step needs the new one. */
  async function catchUp(): Promise<void> {
    refresh()
    await listing
  }

  function followHost(): void {
    const host = subscribers ? findModelContext() : undefined
    const next = host && (listLimit.list?.unfold(host) ?? host)
    if (next === context) return
    context?.removeEventListener?.('toolchange', refresh)
    context = next
    context?.addEventListener?.('toolchange', refresh)
    refresh()
  }

  return {
    initial: NONE,
    getSnapshot: () => tools,
    subscribe(listener) {
      const stops = [changes.subscribe(listener), runtime.pageChanges.subscribe(() => followHost())]
      subscribers++
      followHost()
      detectHost()
      return () => {
        stops.forEach((stop) => stop())
        subscribers--
        followHost()
      }
    },
  }
}
