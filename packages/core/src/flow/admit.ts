// What an agent's call goes through before its input is read: the rate limit, its turn, the router.
import { calls, type Call } from '../call/Call.js'
import { Account } from '../declare/Account.js'
import { names } from '../declare/names.js'
import { place } from '../declare/place.js'
import { asksPerson, effectOf } from '../definition/tool.js'
import { watchPage } from '../page/PageWatch.js'
import { isNavigating } from '../page/Provider.js'
import { within } from '../page/clock.js'
import { until } from '../page/wait.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, RegistryState } from '../runtime/types.js'
import { ToolError } from '../shared/ToolError.js'
import { differIn } from '../shared/values.js'

const MAX_WAITING = 100
/** How long a `draft` call holds back the calls to other tools. */
const HOLD_MS = 2000

/** The `draft` calls to one tool, which run one after another. */
interface Queue {
  generation: number
  last: Promise<void>
  length: number
}

const state = /* @__PURE__ */ runtime.part('admission', () => ({
  /** For each name, when its recent calls stop counting. By name, so a remount resets nothing. */
  rateWindows: new WeakMap<RegistryState, Map<string, number[]>>(),
  queues: new WeakMap<DeclaredTool, Queue>(),
  /** By name: it resolves when the `draft` calls so far have answered, or held others long enough. */
  holds: new Map<string, Promise<unknown>>(),
}))

export function forgetRates(): void {
  state.rateWindows = new WeakMap()
}

function checkRate({ tool, registry, arrival }: Call): void {
  const limit = tool.rateLimit ?? registry.options.rateLimit
  if (!limit) return
  const now = Date.now()
  const byName = state.rateWindows.get(registry) ?? new Map<string, number[]>()
  state.rateWindows.set(registry, byName)
  for (const [name, ends] of byName) if (ends.at(-1)! <= now) byName.delete(name)

  const ends = (byName.get(arrival.name) ?? []).filter((end) => end > now)
  if (ends.length >= limit.calls) {
    const retryAfterMs = (ends[0] ?? now + limit.perMs) - now
    const message = `Too many calls: try again in ${Math.ceil(retryAfterMs / 1000)} s.`
    throw new ToolError('rate_limited', message, { retryAfterMs })
  }
  byName.set(arrival.name, [...ends, now + limit.perMs])
}

/** Whose tool it is, who may call it and what it does. */
function termsOf({ placement: { registry, exposedTo }, tool }: DeclaredTool) {
  return { registry, exposedTo, effect: effectOf(tool), asks: asksPerson(tool) }
}

/** Waits for `step`, and goes on with the tool that then has the call's name, on the same terms. */
function moveOnAfter(
  call: Call,
  step: () => Promise<unknown>,
  mayMoveTo: (next: DeclaredTool) => boolean,
): Promise<void> {
  const terms = termsOf(call.declaration)
  return call.waitForNextPage(async () => {
    await step()
    runtime.reconciler.flushAll()
    const next = names.get(call.arrival.name)?.owner
    const isSameTool =
      next && !differIn(terms, termsOf(next), ['registry', 'exposedTo', 'effect', 'asks'])
    if (isSameTool && mayMoveTo(next)) return next
    throw call.failure('cancelled', 'The page or account changed under the call')
  })
}

const answerOf = (call: Call): Promise<void> =>
  new Promise((resolve) => call.onAnswer(() => resolve()))

/** Makes later calls to other tools wait for this one, whose time starts after `earlier`. */
function holdOthers(call: Call, earlier: Promise<unknown>): void {
  const { name } = call.arrival
  const answered = answerOf(call)
  const hold = Promise.all([
    state.holds.get(name),
    Promise.race([earlier, answered]).then(() => within(HOLD_MS, answered)),
  ])
  state.holds.set(name, hold)
  void hold.then(() => state.holds.get(name) === hold && state.holds.delete(name))
}

/** Calls that arrive together keep their order, so this one sees what earlier drafts rendered. */
async function waitForOtherTools(call: Call): Promise<void> {
  const holds = [...state.holds].filter(([name]) => name !== call.arrival.name)
  const earlier = Promise.all(holds.map(([, hold]) => hold))
  if (call.effect === 'draft') holdOthers(call, earlier)
  if (!holds.length) return

  const account = new Account(call.declaration)
  await moveOnAfter(
    call,
    () => earlier,
    () => !account.hasChanged,
  )
  // The write was meant for the next page, and must not land on this one.
  const trip = calls.all().find((each) => each.hasStarted && each.tool.navigates)
  if (trip && call.effect === 'draft' && trip.arrival.name !== call.arrival.name) {
    throw new ToolError('busy', `${trip.arrival.name} is still loading: wait for its answer.`)
  }
}

/** Between two pages, the screen and the router disagree about which record is meant. */
function waitForRouter(call: Call): Promise<void> {
  const { owner } = call.declaration
  const { scope, watchRender } = owner
  const before = place({}, scope)
  async function arrival(): Promise<void> {
    do {
      const waitForPage = watchPage(watchRender)
      await until(() => !isNavigating(owner), call.signal).finally(() =>
        waitForPage(call.deadlines.startBy),
      )
    } while (isNavigating(owner))
  }
  return moveOnAfter(
    call,
    arrival,
    (next) =>
      place({}, next.owner.scope).resetKeys === before.resetKeys &&
      place({}, scope).resets === before.resets,
  )
}

/** A handler left over from another account or page holds up nobody. */
function queueOf(declaration: DeclaredTool): Queue {
  const { generation } = declaration
  if (state.queues.get(declaration)?.generation !== generation) {
    state.queues.set(declaration, { generation, last: Promise.resolve(), length: 0 })
  }
  return state.queues.get(declaration)!
}

/** Waits until the tool's earlier calls have answered, so that this one sees their render. */
async function takeTurn(call: Call): Promise<void> {
  const queue = queueOf(call.declaration)
  // One of those in the queue is running, not waiting.
  if (queue.length > MAX_WAITING) {
    const message = `${MAX_WAITING} calls are waiting: try again when they have answered.`
    throw new ToolError('busy', message)
  }
  const turn = queue.last
  const answered = answerOf(call)
  call.onAnswer(() => queue.length--)
  queue.length++
  queue.last = turn.then(() => answered)
  await call.wait(turn)
  runtime.reconciler.flushAll()
  call.checkpoint()
}

/** `isAwaitingPage`: a navigation under way is the agent's own, so any write is meant for its page. */
export async function admit(call: Call, isAwaitingPage: () => boolean): Promise<void> {
  checkRate(call)
  if (state.holds.size || call.effect === 'draft') await waitForOtherTools(call)
  const isEdit = call.effect === 'draft' && !call.tool.navigates
  const isForNextPage = asksPerson(call.tool) || (isEdit && isAwaitingPage())
  if (isForNextPage && isNavigating(call.declaration.owner)) await waitForRouter(call)
  if (call.effect === 'draft') await takeTurn(call)
}
