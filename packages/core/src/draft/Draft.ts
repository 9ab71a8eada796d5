import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { calls } from '../call/calls.js'
import { EditGuard } from '../call/EditGuard.js'
import { invalidInput, parseInput } from '../call/parseInput.js'
import { confirmerOf } from '../confirm/confirmerOf.js'
import type { Owner } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'
import { runForPerson } from '../flow/person.js'
import type { DraftEvent } from '../journal/types.js'
import { record } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import { buildSchema } from '../schema/buildSchema.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import type { Schema } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../shared/ToolError.js'
import type { Outcome } from '../shared/types.js'
import { declareTool, type FeatureTool } from '../tool/declareTool.js'
import { DraftValues } from './DraftValues.js'
import type { DraftController, DraftOptions } from './types.js'
import { UnresolvedSends } from './UnresolvedSends.js'

type Values = Record<string, unknown>

const COMMIT_INPUT = /* @__PURE__ */ oneStringSchema('draftId', {
  description: 'The id of the prepared draft.',
  required: true,
})

const newDraftId = (): string => `draft-${randomId().slice(0, 12)}`

/** Values that agent and person edit together, with a tool to prepare them and one to commit. */
class Draft implements DraftController {
  readonly store = new DraftValues()
  private readonly guard = new EditGuard()
  private readonly unresolved = new UnresolvedSends<Values>((values) =>
    this.store.setUnresolved(values),
  )
  private readonly prepareTool: FeatureTool
  private readonly commitTool: FeatureTool
  private options?: DraftOptions<Schema>
  private id?: string
  private lastSentId?: string
  /** The person's commit in flight, which a second press of the button shares. */
  private pressed?: { values?: Values; outcome: Promise<Outcome> }
  /** The commits for this record that have started and not yet answered. */
  private readonly sending = new Set<Call>()

  constructor(owner: Owner) {
    this.prepareTool = declareTool(owner, {
      readInput: (call) => this.readPrepare(call),
      onReset: () => this.leaveRecord(),
      // The draft is kept, in case the component is only hidden.
      onRefresh: () => this.prepareTool.mountedAt || this.note('abandoned'),
    })
    this.commitTool = declareTool(owner, { readInput: (call) => this.readCommit(call) })
  }

  private get values(): Values | undefined {
    return this.store.getSnapshot().values
  }

  update(options: DraftOptions<Schema>): void {
    const { schema, prepare, enabled, route, element, resetKey } = (this.options = options)
    this.prepareTool.update({
      ...prepare,
      effect: 'draft',
      enabled,
      route,
      element,
      resetKey,
      inputSchema: schema,
      execute: (values: Values) => this.prepare(values),
    })
    this.updateCommitTool()
    this.store.setSchema(schema)
  }

  mount(): void {
    this.prepareTool.mount()
    this.commitTool.mount()
  }

  unmount(): void {
    this.prepareTool.unmount()
    this.commitTool.unmount()
  }

  readonly edit = (patch: Values): void => {
    // A pending change of scope drops the old draft, and must not take this edit with it.
    runtime.reconciler.flush()
    this.set(this.id ?? newDraftId(), { ...this.values, ...patch }, true)
    if (this.guard.edited()) this.note('edited')
  }

  readonly discard = (): void => {
    this.note('abandoned')
    this.unresolved.clear()
    this.clear()
  }

  readonly commit = async (): Promise<Outcome> => {
    runtime.reconciler.flush()
    if (!this.id || !this.commitTool.mountedAt) {
      return { ok: false, code: 'unavailable', error: 'There is no draft to send.' }
    }
    const { values } = this
    if (this.pressed && this.pressed.values === values) return this.pressed.outcome
    const outcome = runForPerson(this.commitTool, (call) => this.readValues(call))
    this.pressed = { values, outcome }
    await outcome
    if (this.pressed?.outcome === outcome) this.pressed = undefined
    return outcome
  }

  private set(id: string | undefined, values?: Values, editedByPerson?: boolean): void {
    this.id = id
    this.updateCommitTool()
    this.store.set(values, editedByPerson)
  }

  private clear(): void {
    this.guard.reset()
    this.set(undefined)
  }

  /** A send that is still under way belongs to the record that was left, and holds up nothing. */
  private leaveRecord(): void {
    this.sending.clear()
    this.discard()
  }

  private note(action: DraftEvent['action'], draftId = this.id): void {
    const { placement, tool } = this.prepareTool
    if (!draftId || !placement) return
    record(placement.registry, { type: 'draft', tool: tool.name, draftId, action })
  }

  private updateCommitTool(): void {
    if (!this.options) return
    const { commit, enabled = true, route, element, resetKey } = this.options
    this.commitTool.update({
      ...(commit as AnyTool),
      effect: 'commit',
      enabled: enabled && !!this.id,
      route,
      element,
      resetKey,
      inputSchema: COMMIT_INPUT,
    })
  }

  private async readPrepare(call: Call): Promise<CallInput> {
    const { sent } = await parseInput(call)
    // The dialog is fetched now, so that a connection lost later is the app's to report.
    if (!confirmerOf(call.registry).confirm) import('../dialog/showDialog.js').catch(() => {})
    return {
      sent,
      value: sent,
      onStart: () => this.guard.assertSeen(call, { draftId: this.id, draft: this.values }),
    }
  }

  private prepare(values: Values): object {
    this.guard.reset()
    this.set(newDraftId(), values)
    this.note('prepared')
    return {
      status: 'draft_ready',
      draftId: this.id,
      draft: values,
      next: this.options!.commit.name,
    }
  }

  private async readCommit(call: Call): Promise<CallInput> {
    const { draftId } = (await parseInput(call)).sent
    if (draftId === this.id) return this.readValues(call)
    throw this.stale(`This is not the latest draft from ${this.options!.prepare.name}`)
  }

  private async readValues(call: Call): Promise<CallInput> {
    const { id, values = {} } = this
    const result = await validate(buildSchema(this.options!.schema), values)
    if (result.issues) throw invalidInput(result.issues)

    return {
      sent: values,
      value: result.value,
      assertCurrent: () => {
        if (this.values !== values) throw this.stale('The draft changed in the meantime')
      },
      assertMayStart: () => {
        if (this.sending.size) throw new ToolError('busy', 'This draft is already being sent.')
      },
      onStart: (attempt) => {
        this.unresolved.follow(attempt!, values)
        this.sending.add(call)
        call.onAnswer(() => this.sending.delete(call))
      },
      onSuccess: () => this.markSent(call, id, values),
    }
  }

  private stale(reason: string): ToolError {
    const current = { draftId: this.id, draft: this.values }
    return new ToolError('stale', `${reason}, so nothing ran.`, current)
  }

  private markSent(call: Call, id?: string, values?: Values): void {
    // Each caller that joined the run reports it.
    if (id === this.lastSentId) return
    this.lastSentId = id
    this.note('committed', id)
    if (id !== this.id) return

    for (const other of calls.to(call.arrival.name)) {
      if (other.declaration !== this.commitTool || other.hasStarted) continue
      other.stop('cancelled', 'Another call has already sent this draft')
    }
    if (this.values === values) this.clear()
    // What the person typed in the meantime was not sent, so it stays, as a new draft.
    else this.set(newDraftId(), this.values, true)
  }
}

export const createDraft = (owner: Owner): DraftController => new Draft(owner)
