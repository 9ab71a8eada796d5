// A customer's form in each library. `load` with `keepsEdits` leaves the changed fields as they are.
import { fromHookForm } from '@toolmount/react'
import { createFormControl } from 'react-hook-form'
import { reactive } from 'vue'
import * as z from 'zod'
import { toModel } from '../../../../packages/vue/src/toModel.js'

/** The record also has `owner.taxId`. That and `pay` are not the agent's, and hold `SECRET`. */
export const Customer = z.object({
  name: z.string().min(1),
  colour: z.enum(['red', 'blue', 'green']),
  owner: z.object({ city: z.string() }),
  pay: z.string().refine((pay) => !pay.endsWith('?'), { error: ({ input }) => `Not ${input}` }),
})
export const FIELDS = ['name', 'colour', 'owner']
export const SECRET = 'secret'

/** The test keeps values by their paths. */
export const PATHS = ['name', 'colour', 'owner.city', 'pay']

export const flatten = ({ name, colour, owner, pay }) => ({
  name,
  colour,
  'owner.city': owner?.city,
  pay,
})

export const nest = ({ name, colour, 'owner.city': city, pay }) => ({
  name,
  colour,
  owner: { city, taxId: `${SECRET} number` },
  pay,
})

export const textOf = (values) => PATHS.map((path) => values[path]).join()

function hookForm(record) {
  const form = createFormControl({ defaultValues: nest(record) })
  const render = () => PATHS.forEach((path) => form.register(path))
  // As `useForm` does on mount.
  form.control._state.mount = true
  render()
  return {
    model: fromHookForm(form),
    read: () => form.getValues(),
    type: (name, value) =>
      form.register(name).onChange({ type: 'change', target: { name, value } }),
    load(next, keepsEdits) {
      form.reset(nest(next), { keepDirtyValues: keepsEdits })
      render()
    },
  }
}

function reactiveObject(record) {
  const state = reactive(nest(record))
  let loaded = record
  function type(path, value) {
    if (path.startsWith('owner.')) state.owner[path.slice('owner.'.length)] = value
    else state[path] = value
  }
  return {
    model: toModel(state),
    read: () => state,
    type,
    load(next, keepsEdits) {
      for (const [path, value] of Object.entries(flatten(state))) {
        if (!keepsEdits || value === loaded[path]) type(path, next[path])
      }
      loaded = next
    },
  }
}

export const forms = { hookForm, reactiveObject }
