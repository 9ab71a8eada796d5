import type { Call } from '../../call/Call.js'
import type { EditGuard } from '../../call/EditGuard.js'
import { parseInput } from '../../call/parseInput.js'
import type { DraftLink, Preparation } from '../DraftSource.js'
import type { DraftValues } from '../DraftValues.js'
import { dropIgnored } from './dropIgnored.js'

/** A prepare for a draft with no model, which replaces all of its values. */
export async function readOwnPrepare(
  call: Call,
  draft: DraftLink,
  store: DraftValues,
  guard: EditGuard,
): Promise<Preparation> {
  const schema = call.declaration.description?.input
  const { sent, value } = await parseInput(call)
  const { values, ignored } = await dropIgnored(schema!, sent, value)
  return {
    sent: values,
    assertSeen: () =>
      guard.assertSeen(call, { draftId: draft.id(), draft: store.getSnapshot().values }),
    write: () => {
      guard.reset()
      draft.renew()
      store.set(values)
      return { draft: values, ...(ignored && { ignored }) }
    },
  }
}
