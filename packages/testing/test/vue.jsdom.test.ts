import userEvent from '@testing-library/user-event'
import { cleanup, render, screen } from '@testing-library/vue'
import { toolmount, useDraft, useToolActivity, useToolStatus } from '@toolmount/vue'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { h, ref } from 'vue'
import * as z from 'zod'
import { startAgent } from './startAgent.js'

const enabled = ref(true)

const Notes = {
  setup() {
    const sent = ref('')
    const note = useDraft({
      enabled,
      schema: z.object({ text: z.string() }),
      prepare: { name: 'prepare_note', description: 'Write a note.' },
      commit: {
        name: 'send_note',
        description: 'Send the note.',
        confirm: ({ text }) => `Send "${text}"`,
        execute: ({ text }) => void (sent.value = text),
      },
    })
    const { registered } = useToolStatus('prepare_note')
    const activity = useToolActivity()
    const onInput = (event) => note.edit({ text: event.target.value })
    return () => [
      h('p', `sent ${sent.value}`),
      h('p', `registered ${registered.value}, ${activity.value.length > 0 ? 'used' : 'unused'}`),
      h('input', { value: note.values?.text, onInput }),
    ]
  },
}
const open = () => render(Notes, { global: { plugins: [toolmount()] } })

let warnings
beforeEach(() => {
  enabled.value = true
  warnings = vi.spyOn(console, 'warn')
})
afterEach(() => {
  cleanup()
  vi.useRealTimers()
  expect(warnings).not.toHaveBeenCalled()
})

test.each([
  ['before', 'real'],
  ['after', 'real'],
  ['before', 'fake'],
  ['after', 'fake'],
])('an agent made %s the render, with %s timers', async (when, timers) => {
  if (timers === 'fake') vi.useFakeTimers()
  if (when === 'after') open()
  const agent = startAgent()
  if (when === 'before') open()

  const { draftId } = await agent.call('prepare_note', { text: 'Hello' })
  screen.getByDisplayValue('Hello')
  screen.getByText('registered true, used')
  const sending = agent.call('send_note', { draftId })
  await agent.approve()
  screen.getByText('sent Hello')
  expect(await sending).toEqual({ ok: true })
})

test('typing while the request is open makes the call stale', async () => {
  const agent = startAgent()
  open()
  const sending = agent.call('send_note', await agent.call('prepare_note', { text: 'Hello' }))
  await agent.confirmation()
  await userEvent.type(screen.getByRole('textbox'), '!')
  await agent.approve()
  expect(await sending).toMatchObject({ code: 'stale', draft: { text: 'Hello!' } })
})

test('a call sees a change that Vue has yet to flush', async () => {
  const agent = startAgent()
  open()
  await agent.list()
  enabled.value = false
  await expect(agent.call('prepare_note')).rejects.toThrow('No tools are listed')
})
