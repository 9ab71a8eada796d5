// Each kind of model that Vue's `useDraft` takes.
import { useForm as useTanStackForm } from '@tanstack/vue-form'
import { fromElementForm, fromTanStackForm, fromVeeValidate, useDraft } from '@toolmount/vue'
import { ElForm, ElFormItem } from 'element-plus'
import { Field, useFieldArray, useForm } from 'vee-validate'
import { expect, test, vi } from 'vitest'
import { computed, h, nextTick, reactive, ref, shallowRef } from 'vue'
import * as z from 'zod'
import { mountVue } from '../../forms/renderForm.js'
import { call } from '../../support/agent.js'

const schema = z.object({ name: z.string(), tags: z.array(z.string()) })
const ada = () => ({ name: 'Ada', tags: ['a', 'b'] })
const prepare = { name: 'edit', description: 'Edits.' }
const edit = (patch) => call('edit', patch)

function held(state, model = state) {
  const rename = (name) => (state.value = { ...state.value, name })
  return { model, read: () => state.value, rename }
}

const MODELS = {
  'a reactive object'() {
    const model = reactive(ada())
    return { model, read: () => model, rename: (name) => (model.name = name) }
  },
  'a ref': () => held(ref(ada())),
  'a shallow ref': () => held(shallowRef(ada())),
  'a computed'() {
    const state = ref(ada())
    return held(
      state,
      computed(() => state.value),
    )
  },
  'a getter'() {
    const state = ref(ada())
    return held(state, () => state.value)
  },
  'vee-validate'() {
    const form = useForm({ initialValues: ada() })
    const [name] = form.defineField('name')
    const rename = (text) => (name.value = text)
    return { model: fromVeeValidate(form), read: () => form.values, rename }
  },
  'TanStack Form'() {
    const form = useTanStackForm({ defaultValues: ada() })
    const values = form.useStore((state) => state.values)
    const rename = (name) => form.setFieldValue('name', name)
    return { model: fromTanStackForm(form), read: () => values.value, rename }
  },
}

test.each(Object.entries(MODELS))('%s is patched, and an edit renders once', async (_, setUp) => {
  let form
  let renders = 0
  mountVue({
    setup() {
      form = setUp()
      const draft = useDraft({ schema, model: form.model, prepare })
      return () => {
        renders++
        return h('output', { title: JSON.stringify(draft) }, JSON.stringify(form.read()))
      }
    },
  })
  await edit({ tags: ['c'] })
  expect(document.querySelector('output').textContent).toBe('{"name":"Ada","tags":["c"]}')

  renders = 0
  form.rename('Bo')
  await nextTick()
  expect(await edit({ name: 'Cy' })).toMatchObject({ code: 'conflict', draft: { name: 'Bo' } })
  expect(renders).toBe(1)
})

test("a TanStack Form's own validators are run, except the one that sends it", async () => {
  const validators = {
    onBlur: z.object({ tags: z.array(z.string().max(1, 'Too long.')) }),
    onSubmit: () => ({ fields: { name: 'Taken.' } }),
    onSubmitAsync: () => 'Sent.',
  }
  let form
  mountVue({
    setup() {
      form = useTanStackForm({ defaultValues: ada(), validators })
      useDraft({ schema, model: fromTanStackForm(form), prepare })
      return () => null
    },
  })
  expect((await edit({ tags: ['a', 'bb'] })).issues).toEqual([
    { path: 'tags.1', message: 'Too long.' },
    { path: 'name', message: 'Taken.' },
  ])
  expect(form.state.errors).toEqual([])
})

test('vee-validate: a field array that is patched to no rows stays a list', async () => {
  let form
  mountVue({
    setup() {
      form = useForm({ initialValues: ada() })
      const { fields } = useFieldArray('tags')
      useDraft({ schema, model: fromVeeValidate(form), prepare })
      return () => fields.value.map(({ key }, at) => h(Field, { key, name: `tags[${at}]` }))
    },
  })
  for (const tags of [['c'], []]) {
    expect(await edit({ tags })).not.toHaveProperty('issues')
    expect(form.values).toEqual({ name: 'Ada', tags })
    expect([...document.querySelectorAll('input')].map(({ value }) => value)).toEqual(tags)
  }
})

test('Element Plus: only the rules of mounted fields count', async () => {
  const execute = vi.fn()
  const [form, model] = [ref(), reactive({ isCompany: true, vat: '' })]
  const rules = { vat: { required: true, message: 'Needed.' } }
  let draft
  mountVue({
    setup() {
      draft = useDraft({
        schema: z.object({ isCompany: z.boolean(), vat: z.string() }),
        model: fromElementForm(form, model),
        prepare,
        commit: { name: 'save', description: 'Saves.', confirm: () => 'Save', execute },
      })
      const items = () => model.isCompany && h(ElFormItem, { prop: 'vat' })
      return () => h(ElForm, { ref: form, model, rules }, items)
    },
  })
  expect((await edit({})).issues).toEqual([{ path: 'vat', message: 'Needed.' }])
  expect(await edit({ isCompany: false })).not.toHaveProperty('issues')
  await draft.commit()
  expect(execute).toHaveBeenCalledOnce()
})
