// A model's schema in each library, and what holds for any sequence of patches and edits.
import { fromZod } from '@toolmount/core/zod'
import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import * as z3 from 'zod/v3'
import { expectLog, findTool, toolNames, waitForTool } from '../support/agent.js'
import { ada, edit, FIELDS, openEditor, save, typeIn } from './modelSupport.js'
import { eachShop, failure } from './support.js'

const isOrdered = ({ from, to }) => from <= to
const toLength = ({ from, to }) => ({ length: to - from })
const format = 'date'

/** Each has a refinement and a transform on the whole, a default, and a file that stays hidden. */
const RANGES = {
  'zod 4': z
    .object({
      from: z.number().default(0),
      to: z.number(),
      day: z.date().meta({ format }).optional(),
      file: z.instanceof(File),
    })
    .refine(isOrdered)
    .transform(toLength),
  'zod 3': fromZod(
    z3
      .object({
        from: z3.number().default(0),
        to: z3.number(),
        day: z3.date().optional(),
        file: z3.instanceof(File),
      })
      .refine(isOrdered)
      .transform(toLength),
  ),
  Valibot: toStandardJsonSchema(
    v.pipe(
      v.object({
        from: v.optional(v.number(), 0),
        to: v.number(),
        day: v.optional(v.pipe(v.date(), v.metadata({ format }))),
        file: v.instance(File),
      }),
      v.check(isOrdered),
      v.transform(toLength),
    ),
  ),
  ArkType: type({
    from: 'number = 0',
    to: 'number',
    'day?': type('Date').configure({ format }),
    file: 'File',
  })
    .narrow(isOrdered)
    .pipe(toLength),
}

eachShop((open) => {
  describe.each(Object.entries(RANGES))('%s', (library, schema) => {
    const openRange = () =>
      openEditor(open, {
        schema,
        fields: ['from', 'to', 'day'],
        values: { from: 2, to: 5, file: new File([], 'plan.pdf') },
      })

    test('a patch is judged as part of the whole, which the commit parses', async () => {
      const app = openRange()
      const { inputSchema } = await waitForTool('edit_user')
      expect(Object.keys(inputSchema.properties)).toEqual(['from', 'to', 'day', 'clearFields'])
      expect(JSON.stringify(inputSchema)).not.toMatch(/default|required|file/)
      expect(await edit({ to: 'many' })).toMatchObject({ issues: [{ path: 'to' }], ok: false })
      expect(await edit({ to: 1 })).toMatchObject({ draft: { to: 1 }, issues: [{ path: '' }] })
      expect((await edit({ to: '9' })).draft).toEqual({ from: 2, to: 9 })
      await app.press()
      expect(app.execute.mock.calls[0][0]).toEqual({ length: 7 })
    })

    test('a date goes both ways, and can be cleared', async () => {
      const app = openRange()
      const date = new Date(2030, 0, 31)
      // zod 3 has no metadata with which to ask for a day.
      const day = library === 'zod 3' ? date.toISOString() : '2030-01-31'
      expect((await edit({ day })).draft.day).toBe(day)
      expect(app.values.day).toEqual(date)
      const cleared = await edit({ clearFields: ['day'] })
      expect([cleared.draft, cleared.issues]).toEqual([{ from: 2, to: 5 }, undefined])
    })
  })

  test.each([
    ['a file', ['file'], /"file": JSON has no/],
    ['a name that the schema lacks', ['form'], /no field "form"/],
  ])('%s among `fields` is a fault that names it', async (_, fields, message) => {
    expectLog('error')
    const app = openEditor(open, { schema: RANGES['zod 4'], fields })
    await expect.poll(() => app.events.find(({ error }) => error)?.error).toMatch(message)
    expect(await toolNames()).not.toContain('edit_user')
  })

  test('days are found through references and in lists', async () => {
    const Task = z.object({
      due: z.date().meta({ format }),
      get steps() {
        return z.array(Task)
      },
    })
    const values = { due: new Date(2030, 0, 1), steps: [], internal: 'kept' }
    openEditor(open, { schema: Task, fields: undefined, values })
    const steps = [{ due: '2030-02-01', steps: [{ due: '2030-03-01', steps: [] }] }]
    expect((await edit({ steps })).draft).toEqual({ due: '2030-01-01', steps })
    expect(values.steps[0].steps[0].due).toEqual(new Date(2030, 2, 1))
  })

  test('a union at the root offers every field, and refuses a wrong type', async () => {
    const schema = z.union([z.object({ iban: z.string() }), z.object({ card: z.number() })])
    const app = openEditor(open, { schema, fields: undefined, values: {} })
    expect(await edit({ card: [] })).toMatchObject({ ok: false, issues: [{ path: 'card' }] })
    expect(Object.keys((await findTool('edit_user')).inputSchema.properties)).toEqual([
      'iban',
      'card',
      'clearFields',
    ])
    await edit({ card: 4 })
    expect(app.values).toEqual({ card: 4 })
  })

  test.each([
    ['required', z.string(), false, /form\.$/],
    ['optional', z.string().optional(), true, /form\.$/],
    ['nullable', z.string().nullable(), true, /form\.$/],
    ['a list', z.array(z.string()), false, /form\. A list is replaced whole\.$/],
    ['an object', z.object({ zip: z.string() }), true, /form\. An object is merged.*field\.$/],
  ])('the agent is told only what applies to a field that is %s', async (_, a, canClear, words) => {
    openEditor(open, { schema: z.object({ a }), fields: undefined, values: {} })
    const { inputSchema } = await waitForTool('edit_user')
    expect('clearFields' in inputSchema.properties).toBe(canClear)
    expect(inputSchema.description).toMatch(words)
  })

  test('plain JSON Schema works too', async () => {
    const properties = { default: { type: 'integer', default: 1 }, note: { type: 'string' } }
    const schema = { type: 'object', properties, required: ['note'] }
    openEditor(open, { schema, fields: undefined, values: { note: 'Hi' } })
    expect(await edit({ clearFields: ['note'] })).toMatchObject(failure('invalid_input'))
    expect((await edit({ default: '3' })).draft).toEqual({ default: 3, note: 'Hi' })
  })

  test('no field changes unless it was sent, and no answer shows a hidden one', async () => {
    const word = fc.constantFrom('a', 'b', 'c')
    const valid = {
      name: word,
      age: fc.nat(3),
      role: fc.constantFrom('viewer', 'admin'),
      note: word,
      manager: word,
      tags: fc.array(word, { maxLength: 2 }),
      address: fc.record({ city: word, zip: word }, { requiredKeys: ['city'] }),
    }
    const some = (fields) => fc.record(fields, { requiredKeys: [] })
    const wrong = fc.constantFrom({ age: -1 }, { password: 'guessed' }, { name: '' }, { x: 1 })
    const step = fc.oneof(
      { weight: 4, arbitrary: fc.record({ patch: some(valid) }) },
      fc.record({ patch: fc.constantFrom({}, { note: null }, { role: null }) }),
      fc.record({ patch: some(valid), fault: wrong }),
      { weight: 3, arbitrary: fc.record({ typed: some(valid) }) },
      fc.record({ typed: fc.record({ password: fc.constantFrom('§', '§ and more') }) }),
      fc.constant({ commits: true }),
    )
    const outcomes = new Set()

    async function play(steps) {
      const values = { ...ada(), password: '§ at first', token: '§ outside the schema' }
      const app = openEditor(open, { values })
      app.asked.mockResolvedValue(true)
      await waitForTool('edit_user')
      let seen = structuredClone(values)
      let draftId

      for (const { patch, fault, typed, commits } of steps) {
        if (typed) typeIn(app, structuredClone(typed))
        if (typed || (commits && !draftId)) continue
        const before = structuredClone(values)
        const answer = commits ? await save({ draftId }) : await edit({ ...patch, ...fault })
        outcomes.add(answer.code ?? answer.status ?? answer)
        expect(JSON.stringify(answer)).not.toContain('§')
        expect(FIELDS).toEqual(expect.arrayContaining(Object.keys(answer.draft ?? {})))

        const written = answer.status === 'draft_ready' ? Object.entries(patch) : []
        const expected = { ...before }
        for (const [field, value] of written) {
          expected[field] =
            field === 'address' ? { ...before.address, ...value } : (value ?? before[field])
          const isSame = JSON.stringify(expected[field]) === JSON.stringify(before[field])
          if (!isSame) expect(before[field]).toEqual(seen[field])
        }
        expect(values).toEqual(expected)
        if (fault) expect(answer.code).toBe('invalid_input')
        if (answer.draft || answer === 'saved') seen = structuredClone(values)
        draftId = answer === 'saved' ? undefined : (answer.draftId ?? draftId)
      }
      app.unmount()
    }

    const sequences = fc.array(step, { minLength: 6, maxLength: 10 })
    await fc.assert(fc.asyncProperty(sequences, play), { seed: 1, numRuns: 25, endOnFailure: true })
    const kinds = ['draft_ready', 'conflict', 'invalid_input', 'saved']
    expect([...outcomes]).toEqual(expect.arrayContaining(kinds))
  })
})
