import { expect, test, vi } from 'vitest'
import { browserConfirm } from '../src/dialog/confirmers.js'

test("the browser's prompt says that a retry may already have taken effect", () => {
  const prompt = vi.spyOn(window, 'confirm').mockReturnValue(true)
  const request = { callId: '1', tool: 'refund', title: 'Refund?', details: { Amount: '€5' } }
  const { signal } = new AbortController()
  browserConfirm(request, { signal })
  browserConfirm({ ...request, retry: true }, { signal })
  expect(prompt.mock.calls).toEqual([
    ['An AI agent asks: Refund?\nAmount: €5'],
    ['An AI agent asks: Refund?\nAn earlier attempt may have taken effect.\nAmount: €5'],
  ])
})
