import { useQueryClient } from '@tanstack/react-query'
import type { CommitStatus, Committed } from '@toolmount/api/client'
import type { ToolError } from '@toolmount/react'
import { refresh, requestAs } from '../api.js'
import { useTabStore } from '../useTabStore.js'
import { isAnswered, isInDoubt, pageLoad, StoredReceipts, type Receipt } from './Receipt.js'

export interface Send<Result> extends Pick<Receipt, 'page' | 'name'> {
  path: string
  input: object
  describe(result: Result): string
}

export interface SendContext {
  signal: AbortSignal
  idempotencyKey: string
  proof?: unknown
}

/** What became of a user's sends. It is kept outside the pages, since a send can outlast its page. */
export function useReceipts(userId: string) {
  const queryClient = useQueryClient()
  const store = useTabStore(userId, 'receipts', StoredReceipts)

  const find = (key: string) => store.get().find((receipt) => receipt.key === key)
  const put = (receipt: Receipt) =>
    store.set([...store.get().filter(({ key }) => key !== receipt.key), receipt])

  /** Drops the receipts that have had their answer: those of one page, or else all. */
  function clearAnswered(page?: string) {
    const goes = (receipt: Receipt) => isAnswered(receipt) && (!page || receipt.page === page)
    store.set(store.get().filter((receipt) => !goes(receipt)))
  }

  async function send<Result>(
    { path, input, describe, ...about }: Send<Result>,
    { signal, idempotencyKey, proof }: SendContext,
  ) {
    clearAnswered(about.page)
    const earlier = find(idempotencyKey)
    const receipt: Receipt = {
      ...about,
      key: idempotencyKey,
      input: JSON.stringify(input),
      state: 'sending',
      sentAt: Date.now(),
      pageLoad,
    }
    put(receipt)
    try {
      const options = { body: { ...input, proof }, signal, idempotencyKey }
      const result = await requestAs<Committed<Result>>(userId, path, options)
      put({ ...receipt, state: result.replayed ? 'replayed' : 'done', message: describe(result) })
      return result
    } catch (error) {
      const { code, message } = error as ToolError
      if (code === 'outcome_unknown') {
        put({ ...receipt, state: 'unknown' })
      } else if (earlier) {
        // The refusal of a retry says nothing about the attempt before it.
        put(earlier)
        put({ ...receipt, key: `retry of ${earlier.key}`, state: 'refused', message })
      } else {
        put({ ...receipt, state: 'refused', message })
      }
      throw error
    } finally {
      // After a failure too: it may have gone through, or a colleague may have been first.
      void refresh(queryClient, userId)
    }
  }

  /** Asks the server what became of a send that got no clear answer. */
  async function check({ key, sentAt }: Receipt) {
    const { saved } = await requestAs<CommitStatus<object>>(userId, `/commits/${key}`)
    const receipt = find(key)
    if (!receipt || !isInDoubt(receipt)) return saved
    if (saved) {
      put({ ...receipt, state: 'found', isDismissed: false })
      void refresh(queryClient, userId)
    } else if (receipt.state === 'unknown' && receipt.sentAt === sentAt) {
      // Not after a retry, which the server may have saved since it gave this answer.
      put({ ...receipt, state: 'missing' })
    }
    return saved
  }

  const dismiss = (receipt: Receipt) => put({ ...receipt, isDismissed: true })

  return { all: store.value, send, check, dismiss, clearAnswered }
}
