// The agent's half of `useDraft`: the input of its two tools, and how each call is read.
import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { parseInput } from '../../host/connect.js'
import { confirmerOf } from '../../confirm/confirmerOf.js'
import { buildSchema } from '../../schema/buildSchema.js'
import { oneStringSchema } from '../../schema/ownSchemas.js'
import { patchSchema } from '../../schema/patchSchema.js'
import type { BuiltSchema, Schema } from '../../schema/types.js'
import type { MaybePromise } from '../../shared/types.js'
import type { DraftLink, Preparation } from '../DraftSource.js'

export { DraftView } from './DraftView.js'
export { ModelPatcher } from './ModelPatcher.js'
export { ownInput, readOwnPrepare, visibleOwnIssues } from './readOwnPrepare.js'

export const commitInput = (prepareName: string): BuiltSchema =>
  oneStringSchema('draftId', {
    description: `The draftId from the latest answer of ${prepareName}. Call that first.`,
    required: true,
  })

/** With a model, prepare takes a change to some of its fields. */
export const patchInput = (schema: Schema, fields?: readonly string[]): BuiltSchema =>
  patchSchema(buildSchema(schema), fields)

export async function readPrepare(call: Call, draft: DraftLink): Promise<CallInput> {
  const preparation = await draft.source().readPrepare(call, draft.options().schema)
  // The dialog is fetched now, so that a connection lost later is the app's to report.
  if (draft.options().commit && !confirmerOf(call.registry).confirm) {
    import('../../dialog/showDialog.js').catch(() => {})
  }
  const { sent } = preparation
  return {
    sent,
    value: sent,
    describeRecord: () => ({ draft: draft.source().visibleValues() }),
    onStart: () => preparation.assertSeen(),
    execute: () => prepare(draft, preparation),
  }
}

function prepare(draft: DraftLink, preparation: Preparation): MaybePromise<object> {
  const previousId = draft.id()
  function answer(written: object): object {
    const draftId = draft.id()
    if (draftId !== previousId) draft.note('prepared')
    const { commit } = draft.options()
    if (!commit) return { status: 'awaiting_person', draftId, ...written }
    return { status: 'draft_ready', draftId, ...written, next: commit.name }
  }
  const written = preparation.write()
  return written instanceof Promise ? written.then(answer) : answer(written)
}

/** The draft that each commit call names. */
const namedIds = new WeakMap<Call, string>()

export async function readCommit(call: Call, draft: DraftLink): Promise<CallInput> {
  const draftId = (await parseInput(call)).sent.draftId as string
  namedIds.set(call, draftId)
  if (draftId !== draft.id()) {
    const { name } = draft.options().prepare
    throw draft.stale(
      draft.id() ? `This is not the latest draft from ${name}` : `There is no draft from ${name}`,
    )
  }
  return draft.readValues(call, (issues) => draft.source().visibleIssues(issues))
}

/** A commit that did not run has lost nothing if its draft has been sent, before or meanwhile. */
export function answerIfSent(call: Call, draft: DraftLink): object | undefined {
  const draftId = namedIds.get(call)
  if (draftId && draft.wasSent(draftId)) return { ok: true, status: 'already_saved' }
}
