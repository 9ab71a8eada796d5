import { activeCalls } from '../call/activeCalls.js'
import type { Call } from '../call/Call.js'
import { invalidInput, parseInput, type ParsedInput } from '../call/parseInput.js'
import { arrive } from '../call/arrival.js'
import { runCall } from '../call/runCall.js'
import type { Declaration, DeclarationHooks, Mountable } from '../declare/Declaration.js'
import type { Placement } from '../declare/place.js'
import { flush } from '../declare/reconcile.js'
import type { Scope } from '../declare/scope.js'
import { record } from '../journal/record.js'
import type { DraftEvent } from '../journal/types.js'
import { buildSchema } from '../schema/buildSchema.js'
import { oneStringSchema } from '../schema/ownSchemas.js'
import type { Schema } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool, Outcome } from '../types.js'
import { DraftValues } from './DraftValues.js'
import { EditGuard } from './EditGuard.js'
import type { DraftOptions } from './types.js'

type Values = Record<string, unknown>

const COMMIT_INPUT = /* @__PURE__ */ oneStringSchema('draftId', {
  description: 'The id of the prepared draft.',
  required: true,
})

const newDraftId = (): string => `draft-${randomId().slice(0, 12)}`

const endingsOf = (scope?: Scope): number =>
  scope ? (scope.endings ?? 0) + endingsOf(scope.parent) : 0

/** Values that agent and person edit together, with a tool to prepare them and one to commit. */
export class Draft implements Mountable<DraftOptions<Schema>> {
  readonly store = new DraftValues()
  private readonly guard = new EditGuard()
  private readonly prepareTool: Declaration
  private readonly commitTool: Declaration
  private options?: DraftOptions<Schema>
  private placement?: Placement
  private endings = 0
  private id?: string
  private lastSentId?: string
  /** The person's commit in flight, which a second press of the button shares. */
  private pressed?: { values?: Values; outcome: Promise<Outcome> }
  /** The commits of this draft that have started and not yet answered. */
  private readonly sending = new Set<Call>()

  constructor(declare: (hooks: DeclarationHooks) => Declaration) {
    this.prepareTool = declare({
      parseInput: (call) => this.parsePrepare(call),
      onRefresh: () => this.followScope(),
    })
    this.commitTool = declare({ parseInput: (call) => this.parseCommit(call) })
  }

  private get values(): Values | undefined {
    return this.store.getSnapshot().values
  }

  update(options: DraftOptions<Schema>): void {
    const { schema, prepare, enabled, route } = (this.options = options)
    this.prepareTool.update({
      ...prepare,
      effect: 'draft',
      enabled,
      route,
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
    flush()
    this.set(this.id ?? newDraftId(), { ...this.values, ...patch }, true)
    if (this.guard.edited()) this.note('edited')
  }

  readonly discard = (): void => {
    this.note('abandoned')
    this.clear()
  }

  readonly commit = async (): Promise<Outcome> => {
    flush()
    if (!this.options || !this.id || !this.commitTool.mountedAt) {
      return { ok: false, code: 'unavailable', error: 'There is no draft to send.' }
    }
    const { values } = this
    if (this.pressed && this.pressed.values === values) return this.pressed.outcome
    const outcome = runCall({
      ...arrive(this.options.commit.name, this.commitTool),
      byPerson: true,
    })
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

  private note(action: DraftEvent['action'], draftId = this.id): void {
    if (!draftId || !this.placement) return
    const tool = this.prepareTool.tool.name
    record(this.placement.registry, { type: 'draft', tool, draftId, action })
  }

  private updateCommitTool(): void {
    if (!this.options) return
    const { commit, enabled = true, route } = this.options
    this.commitTool.update({
      ...(commit as AnyTool),
      effect: 'commit',
      enabled: enabled && !!this.id,
      route,
      inputSchema: COMMIT_INPUT,
    })
  }

  /** A draft belongs to one account and one subject. Hiding or disabling it loses nothing. */
  private followScope(): void {
    // It is kept in case the component is only hidden.
    if (!this.prepareTool.mountedAt) return this.note('abandoned')
    const { placement: before, endings } = this
    const now = (this.placement = this.prepareTool.placement)
    this.endings = endingsOf(this.prepareTool.scope)
    if (!before) return
    const ended = endings !== this.endings || (now.closedBy && !before.closedBy)
    if (ended || now.subject !== before.subject) this.discard()
  }

  private async parsePrepare(call: Call): Promise<ParsedInput> {
    const { sent } = await parseInput(call)
    // The dialog is fetched now, so that a connection lost later is the app's to report.
    if (!call.registry.options.confirm) import('../dialog/showDialog.js').catch(() => {})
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

  private async parseCommit(call: Call): Promise<ParsedInput> {
    const { id, values } = this
    const { prepare, schema } = this.options!
    const stale = (reason: string): ToolError =>
      new ToolError('stale', `${reason}, so nothing ran.`, { draftId: this.id, draft: this.values })

    if (!call.arrival.byPerson) {
      const { draftId } = (await parseInput(call)).value as { draftId: string }
      if (draftId !== id) throw stale(`This is not the latest draft from ${prepare.name}`)
    }
    const result = await validate(buildSchema(schema), values)
    if (result.issues) throw invalidInput(result.issues)

    return {
      sent: values,
      value: result.value,
      assertCurrent: () => {
        if (this.values !== values) throw stale('The draft changed in the meantime')
      },
      assertMayStart: () => {
        if (this.sending.size) throw new ToolError('busy', 'This draft is already being sent.')
      },
      onStart: () => {
        this.sending.add(call)
        call.onAnswer(() => this.sending.delete(call))
      },
      onSuccess: () => this.markSent(call, id, values),
    }
  }

  private markSent(call: Call, id?: string, values?: Values): void {
    // Each caller that joined the run reports it.
    if (id === this.lastSentId) return
    this.lastSentId = id
    this.note('committed', id)
    if (id !== this.id) return

    for (const other of activeCalls.get(call.arrival.name) ?? []) {
      if (other.declaration !== this.commitTool || other.phase === 'running') continue
      other.stop('cancelled', 'Another call has already sent this draft')
    }
    if (this.values === values) this.clear()
    // What the person typed in the meantime was not sent, so it stays, as a new draft.
    else this.set(newDraftId(), this.values, true)
  }
}
