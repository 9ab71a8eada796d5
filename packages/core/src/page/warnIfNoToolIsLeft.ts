// A file of its own, so that a production bundle drops it with all that it imports.
import { declarations } from '../declare/Declaration.js'
import { warnOnce } from '../shared/warnOnce.js'
import { watchPage } from './PageWatch.js'

export async function warnIfNoToolIsLeft(): Promise<void> {
  await watchPage()(Infinity)
  const live = declarations().filter(({ claimedName }) => claimedName)
  if (
    live.some(({ obscured }) => obscured === 'covered') &&
    live.every(({ obscured }) => obscured)
  ) {
    warnOnce(
      "A modal scope leaves the agent no tool. Declare the dialog's tools in a component beneath the scope, or give them an `element` inside the scope's.",
    )
  }
}
