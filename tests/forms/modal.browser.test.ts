import { createScope } from '@toolmount/core/binding'
import { expect, onTestFinished, test } from 'vitest'
import { gated } from '../commit/support.js'
import { call, expectTools } from '../support/agent.js'
import { control, eachFormBinding } from './renderForm.js'

eachFormBinding((mount) => {
  test.each([false, true])(
    'a modal covers a form, and lets its save finish (declarative: %s)',
    async (declarative) => {
      const onSubmit = gated()
      const modal = createScope(undefined, { modal: true })
      onTestFinished(() => modal.unmount())
      mount({ declarative, autoSubmit: true, onSubmit }, '<input name="a"><button>Go</button>')
      const result = call('book', { a: 'x' })
      const save = await onSubmit.next()

      modal.mount()
      await new Promise(requestAnimationFrame)
      save.resolve({ saved: true })
      expect(await result).toEqual({ saved: true })
      await expectTools()

      modal.unmount()
      await expectTools('book')
      expect(control('a').value).toBe('x')
    },
  )
})
