import { createPageAgent } from '@toolmount/core'
import { forgetCalls } from '@toolmount/core/internal'
import { handles, press, pressKey } from '../page.js'
import { clearTimers, passTime, runTasks, tick } from '../time.js'
import { Editor } from './Editor.js'
import { flatten, SECRET } from './forms.js'
import { Rules } from './Rules.js'
import { Server } from './Server.js'

/** So few that a field often comes back to an earlier value. */
const COLOURS = ['red', 'blue', 'green', 'blue']
const CITIES = ['Oslo', 'Rome']

/**
 * What agent, person, app and server do to the editor. The methods below `pressPage` are the
 * operations of a sequence. `choice` is a whole number from 0 to 3.
 */
export class Session {
  draftIds = []
  texts = 0

  constructor(setup) {
    this.server = new Server()
    this.rules = new Rules(this.server)
    this.editor = this.rules.editor = new Editor(setup, this.server, this.rules)
    if (setup.agent === 'page') this.agent = createPageAgent({ registry: this.editor.registry })
  }

  async step(operation, choice, tasks = Infinity) {
    tick()
    await this[operation](choice)
    this.rules.noteMoment()
    await runTasks(tasks)
    if (tasks === Infinity) this.rules.onIdle()
  }

  async close() {
    const { editor, server, rules } = this
    for (let turns = 0; turns < 100 && (rules.pending.size || server.requests.length); turns++) {
      if (server.requests.length) await this.step('reply', 1)
      else await this.step(editor.dialogs.length ? 'decline' : 'wait', 3)
    }
    rules.onEnd()
    this.agent?.dispose()
    editor.unmount()
    await passTime(0)
    handles.clear()
    forgetCalls()
    clearTimers()
  }

  async callTool(tool, input, facts) {
    const answer = await this.rules.onCall({ tool, input, ...facts }, () =>
      this.agent ? this.agent.call(tool, input) : this.callThroughHost(tool, input),
    )
    if (tool === 'edit' && answer.draftId) this.draftIds.push(answer.draftId)
  }

  async callThroughHost(tool, input) {
    const { signal } = new AbortController()
    const answer = await handles.get(tool).execute(input, { signal })
    if (answer.code !== 'pending') return answer
    return this.callThroughHost(answer.next, { callId: answer.callId })
  }

  enter(path, value) {
    if (this.editor.isLoading || this.editor.values[path] === value) return
    this.rules.hasPressed = true
    pressKey()
    this.editor.form.type(path, value)
    this.rules.onType(path, value)
  }

  pressPage() {
    this.rules.hasPressed = true
    press()
  }

  pick(choice) {
    this.enter('colour', COLOURS[choice])
  }

  type(choice) {
    const text = `Typed ${++this.texts}`
    if (choice === 0) this.enter('owner.city', CITIES[this.texts % 2])
    else if (choice === 1) this.enter('pay', `${SECRET} ${text}${this.texts % 3 ? '' : '?'}`)
    else this.enter('name', text)
  }

  pressSave() {
    const { editor, rules } = this
    if (editor.isLoading) return
    this.pressPage()
    void rules.onCall({}, editor.draft.commit)
  }

  /** A widget that saves itself. */
  pickAndSave(choice) {
    this.pick(choice)
    this.pressSave()
  }

  saveAndLeave(choice) {
    this.pressSave()
    if (choice) this.editor.openOther(choice)
    else this.editor.reopen()
  }

  /** A whole save, by person or agent, which chance alone would seldom make three times in a row. */
  async saveColour(choice) {
    const byAgent = ['patch', 'commit', 'approve']
    for (const operation of ++this.texts % 3 ? ['pickAndSave'] : byAgent) {
      await this.step(operation, operation === 'commit' ? 1 : choice)
    }
    await this.step(this.rules.requests.length % 3 === 1 ? 'loseReply' : 'reply', 1)
  }

  openOther(how) {
    this.pressPage()
    this.editor.openOther(how)
  }

  /** The form's Cancel button. */
  reset() {
    this.pressPage()
    this.refetch(0)
  }

  approve() {
    this.pressPage()
    this.editor.dialogs[0]?.(true)
  }

  decline() {
    this.pressPage()
    this.editor.dialogs[0]?.(false)
  }

  toggleModal() {
    this.editor.toggleModal()
  }

  read() {
    void this.callTool('edit', {})
  }

  patch(choice) {
    const input = { colour: COLOURS[choice] }
    void this.callTool('edit', input, { patch: flatten(input) })
  }

  patchText(choice) {
    const input = [{ owner: { city: 'Rome' } }, { pay: '1' }, { name: 'Ada' }, { name: 'Bo' }][
      choice
    ]
    void this.callTool('edit', input, { patch: flatten(input) })
  }

  commit(choice) {
    void this.callTool('save', { draftId: this.draftIds.at(choice ? -1 : -2) ?? 'none' })
  }

  async startCommit(choice) {
    await this.step(choice === 3 ? 'read' : 'patch', choice)
    await this.step('commit', 1)
    await this.step('approve')
  }

  open(how) {
    void this.callTool('open', { how })
  }

  refetch(choice) {
    const { editor, server } = this
    editor.load(server.fetch(editor.id, choice === 3), choice === 1 || choice === 2)
  }

  colleague(choice) {
    const changes = { colour: COLOURS[choice], ...(choice === 3 && { pay: `${SECRET} raise` }) }
    this.server.changeAsColleague(this.editor.id, changes)
    if (choice % 2) this.refetch(choice - 1)
  }

  reply(choice) {
    this.server.requests[choice ? 'shift' : 'pop']()?.end(false)
  }

  loseReply(choice) {
    this.server.requests[choice ? 'shift' : 'pop']()?.end(true)
  }

  spoilNextRequest(choice) {
    this.server.nextFate = choice % 2 ? 'refused' : 'dropped'
  }

  wait(choice) {
    return passTime([200, 2500, 31_000, 31_000][choice])
  }
}
