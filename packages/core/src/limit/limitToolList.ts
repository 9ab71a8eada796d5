import { browserHost, findModelContext } from '../host/detectHost.js'
import { listLimit, type ListSize } from '../host/listLimit.js'
import { warnOnce } from '../shared/warnOnce.js'

export type ToolListLimits = Partial<ListSize>

/** The strictest that are reported of any host. */
export function withDefaults({
  changes = 10,
  tools = 50,
  bytes = 65_536,
}: ToolListLimits = {}): ListSize {
  const limits = { changes, tools, bytes }
  for (const [name, limit] of Object.entries(limits)) {
    if (typeof limit === 'number' && limit >= 0) continue
    throw new TypeError(`The limit "${name}" must be a number, 0 or more. It is ${String(limit)}.`)
  }
  return limits
}

const fetchCode = (): Promise<typeof import('./LimitedList.js')> => import('./LimitedList.js')

/**
 * Keeps the tool list within a host's limits for the life of the document. Before the list would
 * pass one, it becomes four fixed tools, through which an agent finds and runs all the others.
 * Call it once, as the app starts.
 */
export function limitToolList(given?: ToolListLimits): void {
  const limits = withDefaults(given)
  if (typeof document === 'undefined') return
  // Apps that share a document share its list, so the stricter limit holds.
  const earlier = listLimit.limits
  if (earlier) {
    for (const name of ['changes', 'tools', 'bytes'] as const) {
      earlier[name] = Math.min(earlier[name], limits[name])
    }
    return listLimit.list?.update()
  }

  // The browser lists a server's declarative forms by itself, and drops them when the app mounts.
  const touches = document.querySelector('form[toolname]') ? 2 : 0
  listLimit.limits = limits
  listLimit.decorate = async (host) => {
    const { LimitedList } = await fetchCode()
    return (listLimit.list ??= new LimitedList(limits, touches)).moveTo(host)
  }
  // So that the code travels beside the host's. Connecting reports a failure.
  if (findModelContext()) fetchCode().catch(() => {})
  if (!browserHost.context) return

  if (process.env.NODE_ENV !== 'production') {
    warnOnce('Call limitToolList() before the app mounts: it cannot count earlier changes.')
  }
  // The host then looks new, and is connected again, this time through the limit.
  Object.assign(browserHost, { context: undefined }).detect()
}
