import { expect, test } from 'vitest'
import { runtime } from '../../core/src/runtime/runtime.js'
import { mountDevtools } from '../src/index.js'

test('importing and mounting on a server do nothing', () => {
  const remove = mountDevtools()
  expect(runtime.hosts.size).toBe(0)
  expect(remove).not.toThrow()
})
