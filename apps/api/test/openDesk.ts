import { expect } from 'vitest'
import { openTestApi } from './openTestApi.js'

export const refund = { amountCents: 35_00, reason: 'Zip repair' }

/** The API with one user signed in to the desk. */
export async function openDesk(userId = 'maya', options = {}) {
  const api = await openTestApi(options)
  async function signIn(userId: string) {
    const visitor = api.visitor('desk')
    await visitor.send('POST', '/session', { userId })
    return visitor
  }
  return {
    ...api,
    signIn,
    user: await signIn(userId),
    refunds: () => api.db.all('SELECT order_id, user_id, amount_cents FROM desk_refunds'),
  }
}

export const refused = (status: number, code: string) => ({
  status,
  body: { code, error: expect.any(String) },
})
