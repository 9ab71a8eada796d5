import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createSSRApp, h, KeepAlive, ref } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { call, expectLog, expectTools } from '../support/agent.js'
import { BOOKING } from './everyControl.js'
import { createContainer, mountVue } from './renderForm.js'
import VeeValidateForm from './VeeValidateForm.vue'
import VModelForm from './VModelForm.vue'

describe.each([false, true])('declarative: %s', (declarative) => {
  const booking = () => h(VModelForm, { declarative })

  test("`v-model` has every value at submit, and the form keeps the app's `ref`", async () => {
    mountVue(booking)
    expect(await call('book', BOOKING)).toEqual({ ...BOOKING, ref: 'form' })
    const cleared = { terms: false, diets: ['halal'], seat: 'in' }
    expect(await call('book', cleared)).toMatchObject({ ...BOOKING, ...cleared })
  })

  test('vee-validate gets every value', async () => {
    const save = vi.fn()
    mountVue(() => h(VeeValidateForm, { declarative, save }))
    expect(await call('book', BOOKING)).toEqual({ status: 'submit_requested' })
    await expect.poll(() => save.mock.calls).toEqual([[BOOKING]])
  })

  test('a form that <KeepAlive> holds out of sight is not listed', async () => {
    const shown = ref(true)
    mountVue(() => h(KeepAlive, [shown.value ? booking() : h('p')]))
    await expectTools('book')
    shown.value = false
    await expectTools()
    shown.value = true
    expect(await call('book', { name: 'Ada' })).toMatchObject({ name: 'Ada' })
  })

  test('a form rendered on a server hydrates cleanly and works', async () => {
    const logs = [expectLog('warn'), expectLog('error')]
    const container = createContainer()
    container.innerHTML = await renderToString(createSSRApp(booking))
    const app = createSSRApp(booking)
    app.mount(container)
    onTestFinished(() => app.unmount())
    expect(await call('book', { name: 'Ada' })).toMatchObject({ name: 'Ada' })
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([])
  })
})
