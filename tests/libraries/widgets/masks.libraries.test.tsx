import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { vMaska } from 'maska/vue'
import { InputMask, InputNumber } from 'primevue'
import PrimeVue from 'primevue/config'
import { useState } from 'react'
import { IMaskInput } from 'react-imask'
import { NumericFormat, PatternFormat } from 'react-number-format'
import { describe, expect, test } from 'vitest'
import { h, ref, withDirectives } from 'vue'
import { control, mountReact, mountVue } from '../../forms/renderForm.js'
import { call, waitForTool } from '../../support/agent.js'

const tool = { name: 'pay', description: 'Pays.', autoSubmit: true }

/** Each mounts a form whose submit answers with the app's state. */
const inReact = (field) => () => {
  function Form() {
    const [value, set] = useState('')
    const form = react.useToolForm({ ...tool, onSubmit: () => ({ saved: value }) })
    return <form {...form.props}>{field(value, set)}</form>
  }
  mountReact(<Form />)
}

const inVue = (field) => () => {
  const value = ref(null)
  const setup = () => {
    const form = vue.useToolForm({ ...tool, onSubmit: () => ({ saved: value.value }) })
    return () => h('form', form.props, [field(value.value, (next) => (value.value = next))])
  }
  mountVue({ setup }, (app) => app.use(PrimeVue))
}

const imask = (mask) =>
  inReact((value, set) => <IMaskInput name="x" {...mask} unmask value={value} onAccept={set} />)

const numberFormat = (Input, mask) =>
  inReact((value, set) => (
    <Input
      name="x"
      {...mask}
      value={value}
      valueIsNumericString
      onValueChange={(next) => set(next.value)}
    />
  ))

const maska = (mask) =>
  inVue((_, set) =>
    withDirectives(h('input', { name: 'x', onMaska: ({ detail }) => set(detail.unmasked) }), [
      [vMaska, mask],
    ]),
  )

const prime = (Input, mask) =>
  inVue((modelValue, set) =>
    h(Input, { name: 'x', ...mask, modelValue, 'onUpdate:modelValue': set }),
  )

const AMOUNTS = {
  IMask: imask({ mask: Number, radix: '.', mapToRadix: [], thousandsSeparator: ',', min: 0 }),
  'react-number-format': numberFormat(NumericFormat, {
    thousandSeparator: true,
    prefix: '$',
    allowNegative: false,
  }),
  Maska: maska({ number: { locale: 'en', fraction: 2, unsigned: true } }),
  PrimeVue: prime(InputNumber, { mode: 'currency', currency: 'USD', locale: 'en-US', min: 0 }),
}

const PHONES = {
  IMask: imask({ mask: '(000) 000-0000' }),
  'react-number-format': numberFormat(PatternFormat, { format: '(###) ###-####' }),
  Maska: maska('(###) ###-####'),
  PrimeVue: prime(InputMask, { mask: '(999) 999-9999', unmask: true }),
}

const refusal = (shown) => ({
  code: 'invalid_input',
  issues: [{ path: 'x', message: expect.stringMatching(shown) }],
})

describe.each(['with', 'without'])('%s focus in the field', (focus) => {
  async function open(mount) {
    mount()
    await waitForTool('pay')
    if (focus === 'with') control('x').focus()
  }
  const saved = async (x) => {
    const answer = await call('pay', { x })
    return answer.code ? answer : String(answer.saved)
  }

  test.each(Object.entries(AMOUNTS))(
    'an amount in %s is saved as sent, or refused',
    async (_, mount) => {
      await open(mount)
      expect(await saved('12,50')).toMatchObject(refusal(/"\$?1,250/))
      expect(await saved('-40')).toMatchObject(refusal(/"\$?4?0/))
      expect(await saved('1250.5')).toBe('1250.5')
      expect(await saved('73')).toBe('73')
    },
  )

  test.each(Object.entries(PHONES))(
    'a phone in %s is saved as sent, or refused',
    async (_, mount) => {
      await open(mount)
      expect(await saved('+1 202 555 0143')).toMatchObject(refusal(/\(120\) 255-5014/))
      expect(await saved('202 555 0143')).toBe('2025550143')
      expect(await saved('3125550199')).toBe('3125550199')
    },
  )
})
