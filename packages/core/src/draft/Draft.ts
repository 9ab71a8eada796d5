import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { calls } from '../call/calls.js'
import { invalidInput } from '../call/invalid.js'
import { toFailure } from '../call/toFailure.js'
import type { Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { AnyTool } from '../definition/tool.js'
import { runForPerson } from '../flow/person.js'
import type { DraftEvent } from '../journal/types.js'
import { record } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import { buildSchema } from '../schema/buildSchema.js'
import type { Schema } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { harmlessly } from '../shared/harmlessly.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../shared/ToolError.js'
import type { Issue, Outcome } from '../shared/types.js'
import { declareTool, type FeatureTool } from '../tool/declareTool.js'
import { draftHalf } from './draftHalf.js'
import type { DraftLink, DraftSource, Reading, Values } from './DraftSource.js'
import { DraftValues } from './DraftValues.js'
import { distinctIssues } from './model/issues.js'
import { ModelSource } from './model/ModelSource.js'
import { OwnSource } from './OwnSource.js'
import type { DraftController, DraftOptions } from './types.js'
import { UnresolvedSends } from './UnresolvedSends.js'

const newDraftId = (): string => `draft-${randomId().slice(0, 12)}`

/** The ids that have been sent with success, each with its commit tool. They outlast a remount. */
const sentIds = /* @__PURE__ */ new Map<string, string>()

const unavailable = (error: string): Outcome => ({ ok: false, code: 'unavailable', error })

/** Values that agent and person edit together, with a tool to prepare them and one to commit. */
class Draft implements DraftController {
  readonly store = new DraftValues()
  readonly #unresolved = new UnresolvedSends<Values>((values) => this.store.setUnresolved(values))
  readonly #ownSource: OwnSource
  readonly #modelSource: ModelSource
  readonly #prepareTool: FeatureTool
  readonly #commitTool: FeatureTool
  #options!: DraftOptions<Schema>
  #id?: string
  /** The person's commit in flight, which a second press of the button shares. */
  #pressed?: { version: unknown; outcome: Promise<Outcome> }
  /** The commits for this record that have started and not yet answered. */
  readonly #sending = new Set<Call>()

  constructor(owner: Owner) {
    const link: DraftLink = {
      id: () => this.#id,
      open: () => void (this.#id ??= newDraftId()),
      renew: () => void (this.#id = newDraftId()),
      wasSent: (id) => sentIds.get(id) === this.#commitTool.tool.name,
      note: (action) => this.#note(action),
      options: () => this.#options,
      source: () => this.#source,
      readValues: (call, showIssues) => this.#readValues(call, showIssues),
      stale: (reason) => this.#stale(reason),
    }
    this.#ownSource = new OwnSource(link, this.store)
    this.#modelSource = new ModelSource(link)
    this.#prepareTool = declareTool(owner, {
      agentHalf: draftHalf,
      readInput: (call) => draftHalf.code!.readPrepare(call, link),
      onReset: () => this.#leaveRecord(),
      isUndoneByReset: true,
      onRefresh: () => this.#followTool(),
      hasUnsentEdit: () => this.#blocksNavigation && this.#source.hasUnsentEdit(),
    })
    this.#commitTool = declareTool(owner, {
      agentHalf: draftHalf,
      readInput: (call) => draftHalf.code!.readCommit(call, link),
      answerInstead: (call) => draftHalf.code?.answerIfSent(call, link),
    })
  }

  get #source(): DraftSource {
    return this.#options?.model ? this.#modelSource : this.#ownSource
  }

  get #blocksNavigation(): boolean {
    const { claimedName, obscured } = this.#prepareTool
    return !!claimedName && obscured !== 'hidden' && this.#options.blocksNavigation !== false
  }

  update(options: DraftOptions<Schema>): void {
    this.#options = options
    const { schema, model, fields, prepare, commit, route, element, resetKey } = options
    const enabled = isOn(options)
    this.#prepareTool.update({
      ...prepare,
      effect: 'draft',
      enabled,
      route,
      element,
      resetKey,
      inputSchema: () =>
        model ? draftHalf.code!.patchInput(schema, fields) : draftHalf.code!.ownInput(options),
      // Each call brings its own, from `readPrepare`.
      execute() {},
    })
    this.#commitTool.update({
      ...(commit as AnyTool),
      effect: 'commit',
      enabled,
      route,
      element,
      resetKey,
      inputSchema: () => draftHalf.code!.commitInput(prepare.name),
    })
    this.#mountCommitTool()
    this.store.setSchema(schema)
  }

  mount(): void {
    this.#prepareTool.mount()
    this.#mountCommitTool()
  }

  unmount(): void {
    this.#prepareTool.unmount()
    this.#commitTool.unmount()
  }

  readonly edit = (patch: Values): void => {
    // A pending change of scope drops the old draft, and must not take this edit with it.
    runtime.reconciler.flush()
    this.#source.edit(patch)
  }

  readonly discard = (): void => {
    if (this.#options?.model) this.#modelSource.discard()
    if (this.#id) this.#cancelWaiting('The draft was discarded')
    this.#abandon()
  }

  readonly commit = async (): Promise<Outcome> => {
    runtime.reconciler.flush()
    if (!this.#commitTool.mountedAt) return unavailable('There is no draft to send.')
    try {
      return await this.#press(this.#source.read())
    } catch (thrown) {
      // Only the app's model can throw here.
      return toFailure(thrown, this.#commitTool.placement.registry.options)
    }
  }

  async #press(reading: Reading): Promise<Outcome> {
    const reason = this.#source.whyUnavailable(reading)
    if (reason) return unavailable(reason)
    const { version } = reading
    if (this.#pressed && this.#pressed.version === version) return this.#pressed.outcome
    const outcome = runForPerson(this.#commitTool, (call) => this.#readValues(call, (all) => all))
    this.#pressed = { version, outcome }
    await outcome
    if (this.#pressed?.outcome === outcome) this.#pressed = undefined
    return outcome
  }

  /** Ends the commits that have not started, and closes their confirmation. */
  #cancelWaiting(reason: string): void {
    for (const call of calls.all()) {
      if (call.declaration === this.#commitTool && !call.hasStarted) call.stop('cancelled', reason)
    }
  }

  #clear(): void {
    this.#id = undefined
    this.#source.clear()
  }

  #abandon(): void {
    this.#note('abandoned')
    this.#unresolved.clear()
    this.#clear()
  }

  /** A send that is still under way belongs to the record that was left, and holds up nothing. */
  #leaveRecord(): void {
    this.#sending.clear()
    this.#pressed = undefined
    this.#modelSource.leaveRecord()
    this.#abandon()
  }

  #followTool(): void {
    const { mountedAt, claimedName } = this.#prepareTool
    if (!mountedAt) {
      // The draft is kept, in case the component is only hidden.
      this.#note('abandoned')
      this.#modelSource.pause()
    } else if (claimedName && this.#options.model) {
      harmlessly(() => this.#modelSource.begin(this.#options.schema))
    }
  }

  #note(action: DraftEvent['action'], draftId = this.#id): void {
    const { placement, tool } = this.#prepareTool
    if (!draftId || !placement) return
    record(placement.registry, { type: 'draft', tool: tool.name, draftId, action })
  }

  #mountCommitTool(): void {
    if (this.#prepareTool.mountedAt && this.#options?.commit) this.#commitTool.mount()
    else this.#commitTool.unmount()
  }

  async #readValues(call: Call, showIssues: (all: Issue[]) => Issue[]): Promise<CallInput> {
    const id = this.#id
    const source = this.#source
    const reading = source.read()
    const { values, version } = reading
    const reason = source.whyUnavailable(reading)
    if (reason) throw new ToolError('unavailable', reason)
    const result = await validate(buildSchema(this.#options.schema), values)
    const appIssues = source.validate ? await source.validate() : []
    if (result.issues || appIssues.length) {
      throw invalidInput(showIssues(distinctIssues([...(result.issues ?? []), ...appIssues])))
    }

    let finish: ReturnType<DraftSource['startSending']>
    return {
      sent: values,
      value: result.value,
      assertCurrent: () => {
        if (source.read().version !== version)
          throw this.#stale('The draft changed in the meantime')
      },
      assertMayStart: () => {
        if (this.#sending.size) throw new ToolError('busy', 'This draft is already being sent.')
      },
      onStart: (attempt) => {
        finish = source.startSending(reading, call)
        this.#unresolved.follow(attempt!, values)
        this.#sending.add(call)
        call.onAnswer(() => this.#sending.delete(call))
      },
      onSuccess: () => this.#markSent(call, id, finish),
    }
  }

  #stale(reason: string): ToolError {
    const current = { draftId: this.#id, draft: this.#source.visibleValues() }
    return new ToolError('stale', `${reason}, so nothing ran.`, current)
  }

  #markSent(call: Call, id: string | undefined, finish: () => { hasLeftovers: boolean }): void {
    // Each caller that joined the run reports it.
    if (id) {
      if (sentIds.has(id)) return
      sentIds.set(id, call.arrival.name)
      this.#note('committed', id)
    }
    if (!this.#sending.has(call)) return
    const { hasLeftovers } = finish()
    if (id !== this.#id) return

    this.#cancelWaiting('Another call has already sent this draft')
    if (hasLeftovers) this.#id = newDraftId()
    else this.#clear()
  }
}

export const createDraft = (owner: Owner): DraftController => new Draft(owner)
