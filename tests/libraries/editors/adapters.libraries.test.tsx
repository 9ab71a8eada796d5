// What every adapter does, on a small form of its library with one rule: the name is required.
import { useForm as useTanStackForm } from '@tanstack/react-form'
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { Form, Input } from 'antd'
import { ElForm, ElFormItem, ElInput } from 'element-plus'
import { StrictMode } from 'react'
import { useForm as useTanStackForm2 } from 'react-form-2'
import { useForm } from 'react-hook-form'
import { Field, useForm as useVeeForm } from 'vee-validate'
import { describe, expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { h, reactive, ref } from 'vue'
import { createVuetify } from 'vuetify'
import { VForm, VTextField } from 'vuetify/components'
import * as z from 'zod'
import { yieldToRender } from '../../../packages/core/src/page/wait.js'
import { hasUnsentEdit } from '../../commit/modelSupport.js'
import { mountReact, mountVue } from '../../forms/renderForm.js'
import { call, waitForTool } from '../../support/agent.js'

const NEEDED = 'Enter a name.'
const schema = z.object({ name: z.string(), code: z.string() })
const ada = () => ({ name: 'Ada', code: 'A1' })
const edit = (patch) => call('edit', patch)
const press = (name) => page.getByRole('button', { name }).click()
const nameInput = () => document.querySelector('input')
const showsError = () => document.body.textContent.includes(NEEDED)

const marked = () => document.querySelector('.is-error, .v-input--error')

const inReact = (Editor) => (props) =>
  mountReact(
    <StrictMode>
      <Editor
        {...props}
        useModel={(model) => props.onDraft(react.useDraft(props.options(model)))}
      />
    </StrictMode>,
  )

const inVue = (setup, install) => (props) => {
  const useModel = (model) => props.onDraft(vue.useDraft(props.options(model)))
  mountVue({ setup: () => setup({ ...props, useModel }) }, install)
}

const input2 = (props) => (field) => (
  <>
    <input
      name={field.name}
      value={field.value}
      onChange={({ target }) => field.handleChange(target.value)}
      {...props}
    />
    {field.errors.map(({ message }) => message)}
  </>
)

// "Send" is the app's own submit, and makes no `submit` event where the library needs none.
const FORMS = {
  'react-hook-form': inReact(({ useModel, send, app }) => {
    const form = useForm({ defaultValues: ada() })
    useModel(react.fromHookForm(form))
    app.load = form.reset
    return (
      <>
        <input {...form.register('name', { required: NEEDED })} />
        <input {...form.register('code')} disabled />
        {form.formState.errors.name?.message}
        <button onClick={form.handleSubmit(send)}>Send</button>
      </>
    )
  }),
  'TanStack Form': inReact(({ useModel, send, app }) => {
    const form = useTanStackForm({ defaultValues: ada(), onSubmit: send })
    useModel(react.fromTanStackForm(form))
    app.load = (values) => form.reset(values, { keepDefaultValues: true })
    const input = (props) => (field) => (
      <>
        <input
          name={field.name}
          value={field.state.value}
          onChange={({ target }) => field.handleChange(target.value)}
          {...props}
        />
        {field.state.meta.errors}
      </>
    )
    return (
      <>
        <form.Field
          name="name"
          validators={{ onSubmit: ({ value }) => (value ? undefined : NEEDED) }}
        >
          {input()}
        </form.Field>
        <form.Field name="code">{input({ disabled: true })}</form.Field>
        <button onClick={() => form.handleSubmit()}>Send</button>
      </>
    )
  }),
  'TanStack Form 2': inReact(({ useModel, send, app }) => {
    const form = useTanStackForm2({ defaultValues: ada(), onSubmit: send })
    useModel(react.fromTanStackForm(form))
    app.load = (values) => form.reset(values, { updateDefaultValues: false })
    // It is slow, so that the draft's own check of a submit overlaps the form's.
    async function run({ value }) {
      await yieldToRender()
      return value ? undefined : NEEDED
    }
    return (
      <>
        <form.Field name="name" validators={[{ triggers: [], run }]}>
          {input2()}
        </form.Field>
        <form.Field name="code">{input2({ disabled: true })}</form.Field>
        <button onClick={() => form.handleSubmit()}>Send</button>
      </>
    )
  }),
  'Ant Design': inReact(({ useModel, send, app }) => {
    const [form] = Form.useForm()
    useModel(react.fromAntForm(form))
    app.initial ??= ada()
    app.load = (values) => {
      Object.assign(app.initial, values)
      form.resetFields()
    }
    return (
      <>
        <Form form={form} initialValues={app.initial} onFinish={send}>
          <Form.Item
            name="name"
            validateTrigger={false}
            rules={[{ required: true, message: NEEDED }]}
          >
            <Input />
          </Form.Item>
          <Form.Item name="code">
            <Input disabled />
          </Form.Item>
        </Form>
        <button onClick={form.submit}>Send</button>
      </>
    )
  }),
  'vee-validate': inVue(({ useModel, send, app }) => {
    const form = useVeeForm({ initialValues: ada() })
    useModel(vue.fromVeeValidate(form))
    app.load = (values) => form.resetForm({ values })
    const rules = (name) => !!name || NEEDED
    const quiet = { validateOnBlur: false, validateOnChange: false }
    return () => [
      h(Field, { name: 'name', rules, ...quiet }),
      h(Field, { name: 'code', disabled: true }),
      form.errors.value.name,
      h('button', { onClick: form.handleSubmit(send) }, 'Send'),
    ]
  }),
  'Element Plus': inVue(({ useModel, send }) => {
    const [form, model] = [ref(), reactive(ada())]
    useModel(vue.fromElementForm(form, model))
    const rules = { name: { required: true, message: NEEDED, trigger: 'submit' } }
    const item = (prop, props) =>
      h(ElFormItem, { prop }, () => h(ElInput, { ...bound(model, prop), ...props }))
    return () => [
      h(ElForm, { ref: form, model, rules }, () => [
        item('name'),
        item('code', { disabled: true }),
      ]),
      h('button', { onClick: () => form.value.validate((isValid) => isValid && send()) }, 'Send'),
    ]
  }),
  Vuetify: inVue(
    ({ useModel, send }) => {
      const [form, model] = [ref(), reactive(ada())]
      useModel(vue.fromVuetifyForm(form, model))
      async function onSubmit(event) {
        event.preventDefault()
        if ((await event).valid) send()
      }
      const rules = [(name) => !!name || NEEDED]
      return () =>
        h(VForm, { ref: form, validateOn: 'submit lazy', onSubmit }, () => [
          h(VTextField, { name: 'name', rules, ...bound(model, 'name') }),
          h(VTextField, { name: 'code', disabled: true, ...bound(model, 'code') }),
          h('button', 'Send'),
        ])
    },
    (app) => app.use(createVuetify()),
  ),
}

const bound = (model, name) => ({
  modelValue: model[name],
  'onUpdate:modelValue': (value) => (model[name] = value),
})

async function open(library) {
  const app = { send: vi.fn(), execute: vi.fn() }
  const options = (model) => ({
    schema,
    model,
    prepare: { name: 'edit', description: 'Edits.' },
    commit: { name: 'save', description: 'Saves.', confirm: () => 'Save', execute: app.execute },
  })
  FORMS[library]({ app, send: app.send, options, onDraft: (draft) => (app.draft = draft) })
  await waitForTool('edit')
  return app
}

describe.each(Object.keys(FORMS))('%s', (library) => {
  test("a read shows no error, and the person's refused commit does", async () => {
    const { draft, execute, send } = await open(library)
    await userEvent.clear(nameInput())
    const issues = [{ path: 'name', message: NEEDED }]
    expect((await edit({})).issues).toEqual(issues)
    await yieldToRender()
    expect([showsError(), marked()]).toEqual([false, null])

    expect(await draft.commit()).toMatchObject({ code: 'invalid_input', issues })
    await expect.poll(showsError).toBe(true)
    const mark = marked()
    await edit({})
    await yieldToRender()
    expect([showsError(), marked()]).toEqual([true, mark])
    expect([execute.mock.calls, send.mock.calls]).toEqual([[], []])
  })

  test("the app's own submit lifts the block only if the library accepts it", async () => {
    const { send } = await open(library)
    await userEvent.clear(nameInput())
    await press('Send')
    await expect.poll(showsError).toBe(true)
    expect(hasUnsentEdit()).toBe(true)
    await userEvent.fill(nameInput(), 'Bo')
    await press('Send')
    await expect.poll(() => send).toHaveBeenCalledOnce()
    await expect.poll(hasUnsentEdit).toBe(false)
  })

  test('a field that is disabled in the markup is refused', async () => {
    await open(library)
    expect(await edit({ code: 'B2' })).toMatchObject({
      code: 'invalid_input',
      issues: [{ path: 'code' }],
    })
  })
})

test.each(['react-hook-form', 'TanStack Form', 'TanStack Form 2', 'Ant Design', 'vee-validate'])(
  "%s: a reset to the server's reply is no edit",
  async (library) => {
    const app = await open(library)
    for (const reply of ['Grace', 'Bo']) {
      await userEvent.fill(nameInput(), 'Bo')
      await expect.poll(hasUnsentEdit).toBe(true)
      app.load({ name: reply, code: 'A1' })
      await expect.poll(() => nameInput().value).toBe(reply)
      await expect.poll(hasUnsentEdit).toBe(false)
    }
  },
)

test("TanStack Form 2: a patch shows in rows, runs each listener once and meets the form's schema", async () => {
  const Order = z.object({ name: z.string(), lines: z.array(z.object({ sku: z.string() })) })
  const rule = Order.extend({ name: z.string().max(3, 'Too long.') })
  const heard = []
  const listeners = [{ triggers: ['change'], run: ({ value }) => void heard.push(value) }]
  function Editor() {
    const form = useTanStackForm2({
      defaultValues: { name: 'Ada', lines: [{ sku: 'a' }] },
      validators: [{ triggers: [], run: rule }],
    })
    react.useDraft({
      schema: Order,
      model: react.fromTanStackForm(form),
      prepare: { name: 'edit', description: 'Edits.' },
    })
    const field = (name) => (
      <form.Field key={name} name={name} listeners={listeners}>
        {input2()}
      </form.Field>
    )
    return (
      <>
        {field('name')}
        <form.ArrayField name="lines">
          {({ value }) => value.map((_, index) => field(`lines[${index}].sku`))}
        </form.ArrayField>
      </>
    )
  }
  mountReact(<Editor />)
  await waitForTool('edit')
  const { issues } = await edit({ name: 'Grace', lines: [{ sku: 'b' }, { sku: 'c' }] })
  expect(issues).toEqual([{ path: 'name', message: 'Too long.' }])
  expect([...document.querySelectorAll('input')].map(({ value }) => value)).toEqual([
    'Grace',
    'b',
    'c',
  ])
  expect(heard).toEqual(['Grace', 'b'])
})
