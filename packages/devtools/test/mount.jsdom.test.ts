import { createRegistry } from '@toolmount/core'
import { expect, test } from 'vitest'
import { mountDevtools } from '../src/index.js'

test('an app that mounts the inspector can still be tested under jsdom', async () => {
  const unregister = createRegistry().register({
    name: 'get_time',
    description: 'Now.',
    execute() {},
  })
  const remove = mountDevtools()
  const { shadowRoot } = document.querySelector('toolmount-devtools')
  shadowRoot.querySelector('button').click()
  await expect.poll(() => shadowRoot.textContent).toContain('get_time')
  remove()
  unregister()
  expect(document.querySelector('toolmount-devtools')).toBeNull()
})
