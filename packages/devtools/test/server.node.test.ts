import { hosts } from '@toolmount/core/internal/host'
import { expect, test } from 'vitest'
import { mountDevtools } from '../src/index.js'

test('importing and mounting on a server do nothing', () => {
  const remove = mountDevtools()
  expect(hosts.size).toBe(0)
  expect(remove).not.toThrow()
})
