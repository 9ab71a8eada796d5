// MODEL_SEED picks other sequences.
import { createPageAgent, createRegistry } from '@toolmount/core'
import { createDraft, createProvider } from '@toolmount/core/binding'
import { forgetCalls } from '@toolmount/core/internal'
import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { forms, FIELDS, Customer, flatten } from './model/editor/forms.js'
import { pressKey, stubPage } from './model/page.js'
import { clearTimers, runTasks, tick } from './model/time.js'

const seed = Number(process.env.MODEL_SEED ?? 1)

const RECORD = { name: 'Ada', colour: 'red', 'owner.city': 'Oslo', pay: 'secret', 'owner.zip': '1' }
const schema = Customer.extend({
  colour: z.string(),
  owner: z.object({ city: z.string(), zip: z.string().optional() }),
})
const OFFERED = ['name', 'colour', 'owner.city', 'owner.zip']

const path = fc.constantFrom(...OFFERED)
/** So few that agent and person often choose the same one, or the record's. */
const value = fc.constantFrom('a', 'b', 'c', undefined)
const step = fc.oneof(
  fc.tuple(fc.constant('patch'), fc.array(fc.tuple(path, value), { minLength: 1, maxLength: 3 })),
  fc.tuple(fc.constant('type'), fc.tuple(path, value)),
  fc.tuple(fc.constant('revert'), path),
  fc.tuple(fc.constant('save')),
)

async function settle(promise) {
  await runTasks()
  await vi.dynamicImportSettled()
  await runTasks()
  return promise
}

async function play(library, steps) {
  const form = forms[library](RECORD)
  form.type('owner.zip', RECORD['owner.zip'])
  const read = () => ({ ...flatten(form.read()), 'owner.zip': form.read().owner.zip })
  const registry = createRegistry({ storage: false })
  const provider = createProvider(undefined, { registry })
  const draft = createDraft({ scope: provider.scope })
  draft.update({
    schema,
    model: form.model,
    fields: FIELDS,
    prepare: { name: 'edit', description: 'Edits.' },
    commit: { name: 'save', description: 'Saves.', confirm: () => 'Save', execute() {} },
  })
  provider.mount()
  draft.mount()
  const agent = createPageAgent({ registry })
  await settle(agent.call('edit', {}))

  /** What the form would hold if the agent had never written, but for what has been saved. */
  let own = read()
  const operations = {
    async patch(pairs) {
      const input = {}
      for (const [at, text = RECORD[at]] of pairs) {
        if (at.startsWith('owner.')) (input.owner ??= {})[at.slice(6)] = text
        else input[at] = text
      }
      // The first may be a conflict, which shows it the person's edits.
      const answers = [agent.call('edit', input)]
      await runTasks()
      answers.push(agent.call('edit', input))
      await runTasks()
      expect(await answers[1]).toHaveProperty('draftId')
    },
    type([at, text = RECORD[at]]) {
      if (read()[at] === text) return
      pressKey()
      form.type(at, text)
      own[at] = text
    },
    revert(at) {
      const before = read()
      draft.revert(at)
      expect(read()).toEqual({ ...before, [at]: own[at] })
    },
    async save() {
      const outcome = draft.commit()
      await runTasks()
      expect(await outcome).toHaveProperty('ok', true)
      own = read()
    },
  }
  try {
    for (const [name, choice] of steps) {
      tick()
      await operations[name](choice)
      await runTasks()
      const marked = draft.store.getSnapshot().changes.map(({ field }) => field)
      expect(marked.sort()).toEqual(OFFERED.filter((at) => read()[at] !== own[at]).sort())
    }
    draft.revert()
    await runTasks()
    expect(read()).toEqual(own)
    expect(form.read().owner.taxId).toBeDefined()
  } finally {
    agent.dispose()
    draft.unmount()
    provider.unmount()
    await runTasks()
    forgetCalls()
    clearTimers()
  }
}

beforeAll(stubPage)
afterAll(() => vi.unstubAllGlobals())

test("after any patches and edits, revert() leaves the person's values and none of the agent's", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(forms)),
      fc.array(step, { maxLength: 12, size: 'max' }),
      play,
    ),
    { numRuns: 300, seed },
  ))
