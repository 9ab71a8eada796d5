// The two dialogs of docs/reference/dialog.md, each above a modal of its own library.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { ElDialog } from 'element-plus'
import 'element-plus/dist/index.css'
import { Dialog } from 'radix-ui'
import { useRef, useState } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { h, ref } from 'vue'
import { mountReact, mountVue } from '../../forms/renderForm.js'
import { call, toolNames } from '../../support/agent.js'
import ElementConfirm from './ElementConfirm.vue'
import './radix.css'
import { RadixConfirm } from './RadixConfirm.js'

const refund = (execute) => ({
  name: 'refund',
  description: 'Refunds the order.',
  effect: 'commit',
  confirm: () => ({ title: 'Send refund', details: { Order: 7 }, confirmLabel: 'Send' }),
  execute,
})

const pages = {
  Radix(execute, onClose) {
    function Form() {
      react.useTool(refund(execute))
      return <input aria-label="Note" />
    }
    function Page() {
      const element = useRef(null)
      const [open, setOpen] = useState(true)
      return (
        <react.ToolProvider>
          <RadixConfirm />
          <Dialog.Root open={open} onOpenChange={() => (onClose(), setOpen(false))}>
            <Dialog.Portal>
              <Dialog.Overlay className="overlay" />
              <Dialog.Content ref={element} className="content drawer" aria-describedby={undefined}>
                <Dialog.Title>Order</Dialog.Title>
                <react.ToolScope modal element={element} children={<Form />} />
              </Dialog.Content>
            </Dialog.Portal>
          </Dialog.Root>
        </react.ToolProvider>
      )
    }
    mountReact(<Page />)
  },
  'Element Plus'(execute, onClose) {
    const Form = {
      setup() {
        const element = ref()
        vue.useToolScope({ modal: true, element })
        vue.useTool(refund(execute))
        return () => h('input', { ref: element, 'aria-label': 'Note' })
      },
    }
    mountVue(() => [h(ElementConfirm), h(ElDialog, { modelValue: true, onClose }, () => h(Form))])
  },
}

const button = (name) => page.getByRole('button', { name, exact: true })

describe.each(Object.entries(pages))('%s', (_, mount) => {
  async function ask(options) {
    const execute = vi.fn(() => ({ sent: true }))
    const onClose = vi.fn()
    mount(execute, onClose)
    await page.getByLabelText('Note').fill('Damaged')
    const result = call('refund', {}, options)
    await expect.element(page.getByText('Order: 7')).toBeVisible()

    /** The modal beneath is as the person left it, and its tool never left the list. */
    async function expectUntouched() {
      expect(await toolNames()).toEqual(['refund'])
      await expect.poll(() => button('Cancel').query()).toBe(null)
      await expect.element(page.getByLabelText('Note')).toHaveValue('Damaged')
      expect(onClose).not.toHaveBeenCalled()
    }
    return { execute, result, expectUntouched }
  }

  test('an early press does nothing, and a later one runs the commit once', async () => {
    const now = vi.spyOn(performance, 'now').mockReturnValue(0)
    const { execute, result, expectUntouched } = await ask()
    await button('Send').click()
    await expect.element(page.getByText('Order: 7')).toBeVisible()
    expect(execute).not.toHaveBeenCalled()

    now.mockReturnValue(400)
    await button('Send').dblClick()
    expect(await result).toEqual({ sent: true })
    expect(execute).toHaveBeenCalledOnce()
    await expectUntouched()
  })

  test.each([
    ['a double click on Cancel', () => button('Cancel').dblClick()],
    ['Escape', () => userEvent.keyboard('{Escape}')],
  ])('%s declines, and leaves the modal beneath open', async (_, press) => {
    const { execute, result, expectUntouched } = await ask()
    await press()
    expect(await result).toMatchObject({ code: 'declined' })
    expect(execute).not.toHaveBeenCalled()
    await expectUntouched()
  })

  test('a request that the agent cancels closes the dialog', async () => {
    const cancel = new AbortController()
    const { result, expectUntouched } = await ask({ signal: cancel.signal })
    cancel.abort()
    await expect(result).rejects.toThrow()
    await expectUntouched()
  })
})
