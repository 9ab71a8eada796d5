import { zodResolver } from '@hookform/resolvers/zod'
import { useToolForm } from '@toolmount/react'
import { useForm } from 'react-hook-form'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import * as z from 'zod'
import { control, mountReact, theButton } from '../../forms/renderForm.js'
import { call } from '../../support/agent.js'

const resolver = zodResolver(z.object({ name: z.string().min(3, 'Too short') }))

function Signup({ save, onSubmit }) {
  const { register, handleSubmit, formState } = useForm({ mode: 'onBlur', resolver })
  const form = useToolForm({
    name: 'sign_up',
    description: 'Signs up.',
    autoSubmit: true,
    onSubmit,
  })
  return (
    <form {...form.props} onSubmit={handleSubmit((values) => save(values))}>
      <input {...register('name')} />
      <output>{formState.errors.name?.message}</output>
      <button disabled={!!formState.errors.name}>Sign up</button>
    </form>
  )
}

test("with `mode: 'onBlur'`, a fill clears the error that disabled the button", async () => {
  const save = vi.fn()
  mountReact(<Signup save={save} />)
  await userEvent.fill(control('name'), 'A')
  await userEvent.tab()
  await expect.poll(() => theButton().disabled).toBe(true)
  expect(await call('sign_up', { name: 'Ada' })).toMatchObject({ code: 'conflict' })
  expect(await call('sign_up', { name: 'Ada' })).toEqual({ status: 'submit_requested' })
  await expect.poll(() => save.mock.calls).toEqual([[{ name: 'Ada' }]])
})

test("with `mode: 'onBlur'`, a value that its rules refuse is not submitted", async () => {
  const save = vi.fn()
  mountReact(<Signup save={save} />)
  expect(await call('sign_up', { name: 'A' })).toMatchObject({ code: 'invalid_input' })
  expect(save).not.toHaveBeenCalled()
})

test("`onSubmit` and the form's own handler both run, and only the second is validated", async () => {
  const [save, onSubmit] = [vi.fn(), vi.fn()]
  mountReact(<Signup save={save} onSubmit={onSubmit} />)
  const submitted = () => onSubmit.mock.calls.map(([values]) => values)

  await userEvent.click(theButton())
  await expect.poll(() => document.querySelector('output').value).toBe('Too short')
  expect([submitted(), save.mock.calls]).toEqual([[{ name: '' }], []])

  await call('sign_up', { name: 'Ada' })
  await expect.poll(() => save.mock.calls).toEqual([[{ name: 'Ada' }]])
  expect(submitted()).toEqual([{ name: '' }, { name: 'Ada' }])
})
