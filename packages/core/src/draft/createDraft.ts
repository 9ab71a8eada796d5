import { toFailure } from '../call/failure.js'
import type { Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { AnyTool, RequestChange } from '../definition/tool.js'
import { changedPaths, isChoiceIn } from '../ledger/values.js'
import { runtime } from '../runtime/runtime.js'
import { buildSchema, isStandard } from '../schema/buildSchema.js'
import { loadValidator } from '../schema/validate.js'
import { harmlessly } from '../shared/harmlessly.js'
import { inWords, mapValues } from '../shared/values.js'
import { declareTool } from '../tool/declareTool.js'
import type { DraftForAgents } from './agent/draftForAgents.js'
import { Draft } from './Draft.js'
import type { Reading } from './DraftForm.js'
import { draftHalf } from './draftHalf.js'
import { NO_DRAFT, SaveButton } from './SaveButton.js'
import type { DraftController } from './types.js'

/** One `useDraft`: values that agent and person edit together, and a tool each to prepare and commit. */
export function createDraft(owner: Owner): DraftController {
  let forAgents: DraftForAgents | undefined
  let wasOffered = false

  const prepareTool = declareTool(owner, {
    agentHalf: draftHalf,
    readInput: (call) => forAgents!.readPrepare(call),
    onReset() {
      draft.leaveRecord()
      form.unwatch()
      button.lastPress = undefined
      forAgents?.reset()
      wasOffered = false
    },
    isUndoneByReset: true,
    onRefresh: followTool,
    hasUnsentEdit() {
      if (!wasOffered || form.options.blocksNavigation === false) return false
      form.look()
      return forAgents?.hasUnsentEdit() ?? form.ledger.unsent().length > 0
    },
  })
  const commitTool = declareTool(owner, {
    agentHalf: draftHalf,
    readInput: (call) => forAgents!.readCommit(call),
    answerInstead: (call) => forAgents?.answerIfSent(call),
  })
  const draft = new Draft(prepareTool, commitTool)
  const button = new SaveButton(draft, listChanges)
  const { form } = draft

  /** With no agent there is nothing that one may see, so the fields go without their values. */
  function listChanges(reading: Reading): RequestChange[] {
    if (forAgents) return forAgents.listChanges(reading)
    const saved = mapValues(Object.fromEntries(form.ledger.fields), (entry) => entry.saved?.value)
    return changedPaths(saved, reading.values, isChoiceIn(reading.options)).map((path) => ({
      field: path.join('.'),
      label: path.map(inWords).join(' › '),
    }))
  }

  function followTool(): void {
    const { mountedAt, claimedName, obscured, placement } = prepareTool
    const isOffered = !!claimedName && obscured !== 'hidden'
    const isTurnedOn = isOffered && !wasOffered
    wasOffered = isOffered
    if (!mountedAt) {
      // The draft is kept, in case the component is only hidden.
      draft.note('abandoned')
      return form.unwatch()
    }
    if (draftHalf.code) forAgents ??= new draftHalf.code.DraftForAgents(draft, button)
    form.ledger.record = placement.resetKeys + placement.routeParams
    harmlessly(() => {
      form.watch()
      if (!isTurnedOn || !form.model) return
      // A form is loaded or reset as it opens.
      form.mayBePerson = false
      form.look()
      // Now, so that the person's button works if the connection is lost later.
      if (!isStandard(buildSchema(form.options.schema))) loadValidator().catch(() => {})
    })
  }

  function mountCommitTool(): void {
    if (prepareTool.mountedAt && form.options?.commit) commitTool.mount()
    else commitTool.unmount()
  }

  return {
    store: form,

    update(options) {
      const { prepare, commit, route, element, resetKey } = options
      const lifetime = { enabled: isOn(options), route, element, resetKey }
      form.update(options)
      prepareTool.update({
        ...prepare,
        ...lifetime,
        effect: 'draft',
        inputSchema: () => draftHalf.code!.prepareInput(options),
        // Each call brings its own, from `readPrepare`.
        execute() {},
      })
      commitTool.update({
        ...(commit as AnyTool),
        ...lifetime,
        effect: 'commit',
        inputSchema: () => draftHalf.code!.commitInput(prepare.name),
      })
      mountCommitTool()
    },

    mount() {
      prepareTool.mount()
      mountCommitTool()
    },

    unmount() {
      prepareTool.unmount()
      commitTool.unmount()
    },

    edit(patch) {
      // A pending change of scope drops the old draft, and must not take this edit with it.
      runtime.reconciler.flush()
      if (!form.model && !draft.id) draft.renew()
      form.edit(patch)
    },

    revert(field) {
      runtime.reconciler.flush()
      // As a button's handler it is given the event.
      forAgents?.revert(typeof field === 'string' ? field : undefined)
    },

    discard: () => draft.discard(),

    async commit() {
      runtime.reconciler.flush()
      if (!commitTool.mountedAt) return { ...NO_DRAFT }
      try {
        return await button.press()
      } catch (thrown) {
        // Only the app's model can throw here.
        return toFailure(thrown, commitTool.placement.registry.options)
      }
    },
  }
}
