// What each React form library does that the editors' scenario does not meet.
import { zodResolver } from '@hookform/resolvers/zod'
import { useForm as useTanStackForm } from '@tanstack/react-form'
import { fromAntForm, fromHookForm, fromTanStackForm, useDraft } from '@toolmount/react'
import { Form, Input } from 'antd'
import { useState } from 'react'
import { Controller, useForm } from 'react-hook-form'
import { expect, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import * as z from 'zod'
import { control, mountReact } from '../../forms/renderForm.js'
import { call } from '../../support/agent.js'

const schema = z.object({ name: z.string(), note: z.string().optional() })
const defaultValues = { name: 'Ada', note: 'Hi' }
const edit = (patch) => call('edit', patch)
const useTool = (model) =>
  useDraft({ schema, model, prepare: { name: 'edit', description: 'Edits.' } })

const FORMS = {
  'react-hook-form'({ useTool }) {
    const form = useForm({ defaultValues })
    useTool(fromHookForm(form))
    return <input {...form.register('name')} />
  },
  'TanStack Form'({ useTool }) {
    const form = useTanStackForm({ defaultValues })
    useTool(fromTanStackForm(form))
    return (
      <form.Field name="name">
        {({ state, handleChange }) => (
          <input name="name" value={state.value} onChange={(e) => handleChange(e.target.value)} />
        )}
      </form.Field>
    )
  },
  'Ant Design'({ useTool }) {
    const [form] = Form.useForm()
    useTool(fromAntForm(form))
    return (
      <Form form={form} initialValues={defaultValues}>
        <Form.Item name="name" noStyle>
          <Input name="name" />
        </Form.Item>
      </Form>
    )
  },
  useState({ useTool }) {
    const [values, setValues] = useState(defaultValues)
    const set = (patch) => setValues((old) => ({ ...old, ...patch }))
    useTool({ get: () => values, set })
    return <input name="name" value={values.name} onChange={(e) => set({ name: e.target.value })} />
  },
}

test.each(Object.entries(FORMS))('%s: a draft adds no render to a keystroke', async (_, Editor) => {
  async function countRenders(hasTool) {
    let renders = 0
    function useCountedTool(model) {
      renders++
      if (hasTool) useTool(model)
    }
    const root = mountReact(<Editor useTool={useCountedTool} />)
    await userEvent.fill(control('name'), 'B')
    if (hasTool) expect((await edit({})).draft.name).toBe('B')
    renders = 0
    await userEvent.keyboard('obby')
    if (hasTool) expect((await edit({})).draft.name).toBe('Bobby')
    root.unmount()
    return renders
  }
  const without = await countRenders(false)
  expect(await countRenders(true)).toBe(without)
})

function mountHookForm(options, view) {
  let form
  function Editor() {
    form = useForm({ defaultValues, ...options })
    useTool(fromHookForm(form))
    return view(form)
  }
  mountReact(<Editor />)
  return form
}

const controlled = (form, props) => (
  <Controller
    control={form.control}
    name="note"
    render={({ field }) => <input {...field} />}
    {...props}
  />
)

test.each([
  ['register', {}, (form) => <input {...form.register('note', { disabled: true })} />],
  ['a Controller', {}, (form) => controlled(form, { disabled: true })],
  ['useForm', { disabled: true }, controlled],
])('a field that %s disables cannot be set', async (_, options, view) => {
  const form = mountHookForm(options, view)
  const before = form.getValues()
  const refusal = await edit({ note: 'Yours', name: 'Bo' })
  expect(refusal.code).toBe('invalid_input')
  expect(refusal.issues).toContainEqual({
    path: 'note',
    message: expect.stringContaining('disabled'),
  })
  expect(form.getValues()).toEqual(before)
})

test('a cleared Controller shows nothing, rather than its first value', async () => {
  const form = mountHookForm({}, controlled)
  await edit({ clearFields: ['note'] })
  await edit({ name: 'Bo' })
  expect(control('note').value).toBe('')
  expect(form.getValues()).toEqual({ name: 'Bo' })
})

test("a resolver's issues are reported and not shown, and the server's error stays", async () => {
  const resolver = zodResolver(schema.extend({ name: z.string().max(3, 'Too long.') }))
  const form = mountHookForm({ resolver }, ({ register }) => <input {...register('name')} />)
  form.setError('note', { message: 'Refused by the server.' })
  expect((await edit({ name: 'Grace' })).issues).toEqual([{ path: 'name', message: 'Too long.' }])
  expect(form.getFieldState('name').invalid).toBe(false)
  expect(form.getFieldState('note').invalid).toBe(true)
  await edit({ note: 'Mended' })
  expect(form.getFieldState('note').invalid).toBe(false)
})

test.each([
  [{ required: 'Needed.' }, '', 'a'],
  [{ required: { value: true, message: 'Needed.' } }, '', 'a'],
  [{ minLength: { value: 2, message: 'Short.' } }, 'a', ''],
  [{ maxLength: 2 }, 'abc', 'ab'],
  [{ min: 0 }, '-1', '0'],
  [{ max: '2030-01-01' }, '2030-01-02', '2030-01-01'],
  [{ pattern: /^a/g }, 'b', 'a'],
  [{ validate: { free: async (note, { name }) => note !== name || 'Taken.' } }, 'Ada', 'a'],
])('the rule %j is judged as react-hook-form judges it', async (rules, bad, good) => {
  const form = mountHookForm({}, ({ register }) => <input {...register('note', rules)} />)
  const { issues } = await edit({ note: bad })
  expect(await form.trigger()).toBe(false)
  const message = form.getFieldState('note').error.message || expect.any(String)
  expect(issues).toEqual([{ path: 'note', message }])
  expect(await edit({ note: good })).not.toHaveProperty('issues')
  expect(await form.trigger()).toBe(true)
})
