import type { Call } from '../call/Call.js'
import { names } from '../declare/names.js'
import { place } from '../declare/place.js'
import { effectOf } from '../definition/tool.js'
import { isNavigating } from '../page/Provider.js'
import { until } from '../page/until.js'
import { watchPage } from '../page/waitForPage.js'
import type { DeclaredTool } from '../runtime/types.js'
import { differIn } from '../shared/values.js'

/** Whose tool it is, who may call it and its effect. None may change on the way to the next page. */
function audienceOf({ owner, placement, tool }: DeclaredTool) {
  const { registry, exposedTo } = placement
  return { registry, exposedTo, effect: effectOf(tool), account: place({}, owner.scope).resetKeys }
}

/** Between two pages, the screen and the router disagree about which record is meant. */
export async function waitForRouter(call: Call): Promise<void> {
  const { owner } = call.declaration
  const isBusy = (): boolean => isNavigating() || !!owner.isNavigating?.()
  if (!isBusy()) return
  const before = audienceOf(call.declaration)
  const countResets = (): number => place({}, owner.scope).resets
  const resets = countResets()
  await call.waitForNextPage(async () => {
    do {
      const waitForPage = watchPage(owner.watchRender)
      await until(() => !isBusy(), call.signal).finally(() => waitForPage(call.deadlines.startBy))
    } while (isBusy())

    const next = names.get(call.arrival.name)?.owner
    const isSameTool =
      next?.tool.confirm &&
      !differIn(before, audienceOf(next), ['registry', 'exposedTo', 'effect', 'account'])
    if (isSameTool && countResets() === resets) return next
    throw call.failure('cancelled', 'The page or account changed under the call')
  })
}
