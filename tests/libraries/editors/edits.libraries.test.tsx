// Whose edit it is, on real libraries. tests/commit/edits.browser.test.ts has the rules.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { InputNumber } from 'primevue'
import PrimeVue from 'primevue/config'
import { RadioGroup } from 'radix-ui'
import { StrictMode, useEffect, useState } from 'react'
import { Controller, useForm } from 'react-hook-form'
import { describe, expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { h, nextTick, reactive, ref } from 'vue'
import * as z from 'zod'
import { yieldToRender } from '../../../packages/core/src/page/wait.js'
import { hasUnsentEdit } from '../../commit/modelSupport.js'
import { control, mountReact, mountVue } from '../../forms/renderForm.js'
import { call, expectLog, waitForTool } from '../../support/agent.js'

const prepare = { name: 'edit', description: 'Edits.' }
const edit = (patch = {}) => call('edit', patch)
const press = (name) => page.getByRole('button', { name }).click()
const commitWith = (execute) => ({
  name: 'save',
  description: 'Saves.',
  confirm: () => 'Save',
  execute,
})

describe('react-hook-form', () => {
  const schema = z.object({
    name: z.string(),
    active: z.boolean().optional(),
    role: z.string().optional(),
    password: z.string().optional(),
    address: z.object({ city: z.string().optional() }).optional(),
  })

  async function mountEditor(view, formOptions = () => ({}), draftOptions = () => ({})) {
    const app = {}
    function Editor() {
      const [id, setId] = useState(1)
      const form = useForm({ defaultValues: { name: 'Ada' }, ...formOptions(id) })
      const model = react.fromHookForm(form)
      const draft = react.useDraft({ schema, model, prepare, resetKey: id, ...draftOptions(id) })
      Object.assign(app, { form, draft })
      return (
        <>
          {view(form)}
          <button onClick={() => setId(2)}>Next</button>
        </>
      )
    }
    mountReact(
      <StrictMode>
        <Editor />
      </StrictMode>,
    )
    await waitForTool('edit')
    return app
  }

  const Fields = ({ form: { register } }) => (
    <>
      <input {...register('name')} />
      <input type="checkbox" {...register('active')} />
      <select {...register('role')}>
        <option>viewer</option>
        <option>owner</option>
      </select>
      <input {...register('address.city')} />
      <input type="password" {...register('password')} />
    </>
  )

  test('the defaults that it fills in are no edit', async () => {
    await mountEditor((form) => <Fields form={form} />)
    await userEvent.click(control('name'))
    expect(hasUnsentEdit()).toBe(false)
    expect(await edit({ role: 'owner' })).toHaveProperty('status')
    await userEvent.click(control('active'))
    expect(hasUnsentEdit()).toBe(true)
  })

  test('nor is a record that is loaded by `setValue`', async () => {
    function Loader({ form }) {
      useEffect(() => {
        form.reset({}, { keepValues: true })
        form.setValue('name', 'Grace')
      }, [form])
      return <Fields form={form} />
    }
    await mountEditor((form) => <Loader form={form} />)
    await userEvent.click(control('name'))
    expect([control('name').value, hasUnsentEdit()]).toEqual(['Grace', false])
  })

  test("a submit to the app's own handler lifts the block, and a refused one does not", async () => {
    const onSubmit = vi.fn()
    await mountEditor((form) => (
      <form onSubmit={form.handleSubmit(onSubmit)}>
        <input {...form.register('name', { minLength: 2 })} />
        <button>Save</button>
      </form>
    ))
    for (const [name, isUnsent] of [
      ['B', true],
      ['Bo', false],
    ]) {
      await userEvent.fill(control('name'), name)
      await press('Save')
      await yieldToRender()
      await expect.poll(hasUnsentEdit).toBe(isUnsent)
    }
    expect(onSubmit).toHaveBeenCalledOnce()
  })

  test('in a field that a refetch has kept, the old value is an edit and the new one is none', async () => {
    const app = await mountEditor((form) => (
      <Fields form={form} dirty={form.formState.dirtyFields} />
    ))
    await userEvent.fill(control('name'), 'Bo')
    app.form.reset({ name: 'Grace' }, { keepDirtyValues: true })
    for (const [name, isUnsent] of [
      ['Ada', true],
      ['Grace', false],
    ]) {
      await userEvent.fill(control('name'), name)
      await yieldToRender()
      expect(hasUnsentEdit()).toBe(isUnsent)
    }
  })

  test('a password that `keepDirtyValues` keeps is not saved on the next user', async () => {
    const execute = vi.fn()
    const users = { 1: { name: 'Ada', password: '' }, 2: { name: 'Grace', password: '' } }
    const app = await mountEditor(
      (form) => <Fields form={form} dirty={form.formState.dirtyFields} />,
      (id) => ({ values: users[id], resetOptions: { keepDirtyValues: true } }),
      () => ({ commit: commitWith(execute) }),
    )
    await userEvent.fill(control('password'), 'for Ada')
    await press('Next')
    await expect.poll(() => control('name').value).toBe('Grace')
    expect(await app.draft.commit()).toMatchObject({
      code: 'conflict',
      issues: [{ path: 'password' }],
    })
    await userEvent.clear(control('password'))
    await app.draft.commit()
    expect(execute.mock.calls).toMatchObject([[users[2], {}]])
  })

  test('one patch sets a switch and the Controller that it reveals', async () => {
    const app = await mountEditor(
      (form) => (
        <>
          <input {...form.register('name')} />
          <input type="checkbox" {...form.register('active')} />
          {form.watch('active') && (
            <Controller
              control={form.control}
              name="role"
              defaultValue=""
              render={({ field }) => <input {...field} />}
            />
          )}
        </>
      ),
      () => ({ shouldUnregister: true }),
    )
    expect(await edit({ active: true, role: 'owner' })).not.toHaveProperty('issues')
    expect([app.form.getValues('role'), control('role').value]).toEqual(['owner', 'owner'])
  })

  test('a Radix radio group with `defaultValue` causes a warning', async () => {
    const warn = expectLog('warn')
    const render = ({ field }) => (
      <RadioGroup.Root defaultValue={field.value} onValueChange={field.onChange}>
        <RadioGroup.Item value="viewer" />
        <RadioGroup.Item value="owner" />
      </RadioGroup.Root>
    )
    await mountEditor((form) => (
      <Controller control={form.control} name="role" defaultValue="viewer" render={render} />
    ))
    await edit({ role: 'owner' })
    expect(warn.mock.calls.join()).toContain('defaultValue')
  })
})

describe('a reactive object in Vue', () => {
  const schema = z.object({ price: z.number() })

  test("what the person has typed in PrimeVue's InputNumber is what the agent saves", async () => {
    const execute = vi.fn()
    const registry = vue.createRegistry({ confirm: () => true })
    const setup = () => {
      const model = reactive({ price: 65 })
      vue.useDraft({ schema, model, prepare, commit: commitWith(execute) })
      const onUpdate = (price) => (model.price = price)
      return () => h(InputNumber, { modelValue: model.price, 'onUpdate:modelValue': onUpdate })
    }
    mountVue({ setup }, (app) => app.use(PrimeVue).use(vue.toolmount({ registry })))
    const { draftId } = await edit()
    await page.getByRole('spinbutton').tripleClick()
    await userEvent.keyboard('500')
    await call('save', { draftId })
    expect(execute.mock.calls).toMatchObject([[{ price: 500 }, {}]])
    expect(document.activeElement.value).toBe('500')
  })

  test('a change that is undone between two saves is seen', async () => {
    const model = reactive({ price: 1 })
    const execute = vi.fn()
    let draft
    mountVue({
      setup() {
        draft = vue.useDraft({ schema, model, prepare, commit: commitWith(execute) })
        return () => null
      },
    })
    await draft.commit()
    model.price = 2
    await nextTick()
    model.price = 1
    await draft.commit()
    expect(execute).toHaveBeenCalledTimes(2)
  })

  test('a commit does not run on the record that has replaced its editor', async () => {
    const id = ref(1)
    const execute = vi.fn()
    let draft
    const Editor = {
      setup() {
        const model = reactive({ price: 1 })
        draft = vue.useDraft({ schema, model, prepare, resetKey: id, commit: commitWith(execute) })
        return () => null
      },
    }
    mountVue({ render: () => h(Editor, { key: id.value }) })
    const outcome = draft.commit()
    id.value = 2
    expect(await outcome).toMatchObject({ code: 'cancelled' })
    expect(execute).not.toHaveBeenCalled()
  })
})
