import { vi } from 'vitest'
import * as z from 'zod'
import { yieldToRender } from '../../packages/core/src/page/wait.js'
import { runtime } from '../../packages/core/src/runtime/runtime.js'
import { call } from '../support/agent.js'
import { draft } from '../support/tree.js'

export const User = z.object({
  name: z.string().min(1),
  age: z.number().int().min(0),
  role: z.enum(['viewer', 'admin']).default('viewer'),
  note: z.string().optional(),
  manager: z.string().nullable(),
  born: z.date().meta({ format: 'date' }).optional(),
  tags: z.array(z.string()),
  address: z.object({ city: z.string(), zip: z.string().optional() }),
  password: z.string().refine((text) => text.length > 5, { error: ({ input }) => `${input}?` }),
})

export const FIELDS = ['name', 'age', 'role', 'note', 'manager', 'born', 'tags', 'address']

export const ada = () => ({
  name: 'Ada',
  age: 36,
  role: 'admin',
  note: 'Founder',
  manager: 'Charles',
  tags: ['maths'],
  address: { city: 'London', zip: 'W1' },
  password: 'hunter2!',
})

export const edit = (patch = {}) => call('edit_user', patch)
export const save = ({ draftId }) => call('save_user', { draftId })

// Unresolved idempotency keys belong to the document, so each test edits records of its own.
let editors = 0

/** Opens a draft over `app.values`, a plain object that the person changes in place. */
export function openEditor(open, { values = ada(), model, commit, ...options } = {}) {
  const probe = {}
  const editor = ++editors
  const execute = commit?.execute ?? vi.fn(() => 'saved')
  const set = vi.fn((patch) => void Object.assign(values, patch))
  const app = open(({ id = 1, ...state }) => [
    draft(
      {
        schema: User,
        model: { get: () => values, set, ...model },
        fields: FIELDS,
        resetKey: `${editor} ${id}`,
        prepare: { name: 'edit_user', description: 'Edits the user.' },
        commit:
          commit === null
            ? undefined
            : { name: 'save_user', description: 'Saves.', confirm: () => 'Save', execute },
        ...options,
        ...state,
      },
      probe,
    ),
  ])
  const { commit: press, discard } = probe.current
  return Object.assign(app, { values, execute, written: set, probe, press, discard })
}

/** The person's key press, and what the app makes of it. */
export function typeIn(app, patch) {
  document.body.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true }))
  Object.assign(app.values, patch)
}

/** A press somewhere on the page, which changes nothing. */
export async function pressElsewhere() {
  document.body.click()
  await yieldToRender()
}

export const hasUnsentEdit = () =>
  [...runtime.reconciler.sources].some(({ declaration }) => declaration.extension.hasUnsentEdit?.())
