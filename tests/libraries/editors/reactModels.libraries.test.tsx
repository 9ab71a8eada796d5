// What each React form library does that the editors' scenario does not meet.
import { zodResolver } from '@hookform/resolvers/zod'
import { useForm as useTanStackForm } from '@tanstack/react-form'
import { fromAntForm, fromHookForm, fromTanStackForm, useDraft } from '@toolmount/react'
import { Form, Input, InputNumber } from 'antd'
import { useState } from 'react'
import { Controller, useFieldArray, useForm } from 'react-hook-form'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import * as z from 'zod'
import { hasUnsentEdit } from '../../commit/modelSupport.js'
import { control, mountReact } from '../../forms/renderForm.js'
import { call, waitForTool } from '../../support/agent.js'

const schema = z.object({ name: z.string(), note: z.string().optional() })
const defaultValues = { name: 'Ada', note: 'Hi' }
const edit = (patch) => call('edit', patch)
const useTool = (model, options) =>
  useDraft({ schema, model, prepare: { name: 'edit', description: 'Edits.' }, ...options })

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

let draft

function mountHookForm(options, view, draftOptions) {
  let form
  function Editor() {
    form = useForm({ defaultValues, ...options })
    draft = useTool(fromHookForm(form), draftOptions)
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

test("a resolver's issues are reported, and the server's error stays", async () => {
  const resolver = zodResolver(schema.extend({ name: z.string().max(3, 'Too long.') }))
  const form = mountHookForm({ resolver }, ({ register }) => <input {...register('name')} />)
  await form.handleSubmit(() => {})()
  form.setError('note', { message: 'Refused by the server.' })
  expect((await edit({ name: 'Grace' })).issues).toEqual([{ path: 'name', message: 'Too long.' }])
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
  expect(form.control._formState.errors).toEqual({})
  expect(await form.trigger()).toBe(false)
  const message = form.getFieldState('note').error.message || expect.any(String)
  expect(issues).toEqual([{ path: 'note', message }])
  expect(await edit({ note: good })).not.toHaveProperty('issues')
  expect(await form.trigger()).toBe(true)
})

const commitWith = (execute) => ({
  commit: { name: 'save', description: 'Saves.', confirm: () => 'Save', execute },
})

test('react-hook-form: a patch that fills the last required field makes the form valid', async () => {
  mountHookForm({ defaultValues: { name: '' } }, ({ register, formState }) => (
    <>
      <input {...register('name', { required: true })} />
      <button name="save" disabled={!formState.isValid} />
    </>
  ))
  await edit({ name: 'Bo' })
  expect(control('save').disabled).toBe(false)
})

test('react-hook-form: a patch validates the fields in `deps`', async () => {
  const form = mountHookForm({ mode: 'onChange' }, ({ register }) => (
    <>
      <input {...register('name', { deps: 'note' })} />
      <input {...register('note', { validate: (note, { name }) => note !== name })} />
    </>
  ))
  await edit({ name: 'Hi' })
  expect(form.getFieldState('note').invalid).toBe(true)
})

test("react-hook-form: a field's callback does not undo the rest of the patch", async () => {
  const form = mountHookForm({}, ({ register, setValue }) => (
    <>
      <input {...register('name', { onChange: () => setValue('note', 'Reset') })} />
      <input {...register('note')} />
    </>
  ))
  await edit({ name: 'Bo', note: 'Mine' })
  expect([form.getValues('note'), control('note').value]).toEqual(['Mine', 'Mine'])
})

test.each([
  ['Refused.', { path: '' }],
  [{ name: { message: 'Refused.' } }, { path: 'name', message: 'Refused.' }],
])(
  'react-hook-form: the verdict %j of `useForm({ validate })` stops a save',
  async (verdict, issue) => {
    const execute = vi.fn()
    const validate = ({ formValues }) => formValues.name !== 'root' || verdict
    const view = ({ register }) => <input {...register('name')} />
    const form = mountHookForm({ validate }, view, commitWith(execute))
    const { draftId, issues } = await edit({ name: 'root' })
    expect(issues).toMatchObject([issue])
    expect(form.getFieldState('form').invalid).toBe(false)
    expect(await call('save', { draftId })).toMatchObject({ code: 'invalid_input' })
    expect(execute).not.toHaveBeenCalled()
  },
)

test("react-hook-form: a list's own rules count", async () => {
  function Tags({ form }) {
    useFieldArray({ control: form.control, name: 'tags', rules: { maxLength: 1 } })
    return null
  }
  const tags = z.array(z.object({ text: z.string() }))
  mountHookForm({ defaultValues: { tags: [] } }, (form) => <Tags form={form} />, {
    schema: z.object({ tags }),
  })
  expect((await edit({ tags: [{ text: 'a' }, { text: 'b' }] })).issues).toMatchObject([
    { path: 'tags' },
  ])
  expect(await edit({ tags: [{ text: 'a' }] })).not.toHaveProperty('issues')
})

test.each([
  ['Bo', { ok: true }],
  ['root', { code: 'invalid_input' }],
])('react-hook-form: "%s" is judged as it was before a reset', async (name, outcome) => {
  const rules = { required: true, validate: (own, all) => own === all.name && own !== 'root' }
  const view = ({ register }) => <input {...register('name', rules)} />
  const form = mountHookForm({ defaultValues: { name: '' } }, view, commitWith(vi.fn()))
  await userEvent.fill(control('name'), name)
  const saving = draft.commit()
  form.reset()
  expect(await saving).toMatchObject(outcome)
})

test('react-hook-form: a commit that only the schema refuses is no successful submit', async () => {
  const options = { schema: z.object({ name: z.string().min(9) }), ...commitWith(vi.fn()) }
  const view = ({ formState: { submitCount, isSubmitSuccessful } }) => (
    <output name="state">{`${submitCount} ${isSubmitSuccessful}`}</output>
  )
  mountHookForm({}, view, options)
  await draft.commit()
  await expect.poll(() => control('state').value).toBe('1 false')
})

test('react-hook-form: after a press, `setValue` is an edit unless it follows a reset', async () => {
  const form = mountHookForm({}, ({ register }) => <input {...register('name')} />)
  await waitForTool('edit')
  await userEvent.click(control('name'))
  form.reset({}, { keepValues: true })
  form.setValue('name', 'Grace')
  expect(hasUnsentEdit()).toBe(false)
  await userEvent.click(control('name'))
  form.setValue('note', 'Picked in a widget')
  expect(hasUnsentEdit()).toBe(true)
})

test('Ant Design: the total that `onValuesChange` computes is saved', async () => {
  const execute = vi.fn()
  const Order = z.object({ line: z.object({ quantity: z.number() }), total: z.number() })
  function Editor() {
    const [form] = Form.useForm()
    draft = useTool(fromAntForm(form), { schema: Order, ...commitWith(execute) })
    const derive = ({ line }) => line && form.setFieldValue('total', line.quantity * 20)
    return (
      <Form
        form={form}
        initialValues={{ line: { quantity: 1 }, total: 20 }}
        onValuesChange={derive}
      >
        <Form.Item name={['line', 'quantity']}>
          <InputNumber />
        </Form.Item>
      </Form>
    )
  }
  mountReact(<Editor />)
  await edit({ line: { quantity: 3 } })
  await draft.commit()
  expect(execute.mock.calls).toMatchObject([[{ line: { quantity: 3 }, total: 60 }, {}]])
})
