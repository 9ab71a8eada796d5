import type { DraftModel } from '@toolmount/react'
import type { ChangeEvent } from 'react'
import * as z from 'zod'
import { useReceipts, type Send, type SendContext } from '../receipts/useReceipts.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { useTabStore } from '../useTabStore.js'

const blank = { text: {}, typed: [], changedAt: 0, sentKeys: {} }

const State = z
  .object({
    text: z.record(z.string(), z.string()),
    /** The fields that the person wrote last, and not the agent. */
    typed: z.array(z.string()),
    changedAt: z.number(),
    /** The key of each send since the form was last emptied, by its values as JSON. */
    sentKeys: z.record(z.string(), z.string()).default({}),
  })
  .catch(blank)

type Text = Record<string, string>

const isFilled = (text: Text) => Object.values(text).some(Boolean)

const toText = (values: object): Text =>
  Object.fromEntries(Object.entries(values).map(([field, value]) => [field, String(value ?? '')]))

export const replyAddress = (page: string) => `${page}#reply`

/** The text that one user has in the form at `address`. */
export function useKeptText(userId: string, address: string) {
  const store = useTabStore(userId, `form:${address}`, State)
  return { ...store, isFilled: isFilled(store.value.text) }
}

export type KeptForm = ReturnType<typeof useKeptForm>

/**
 * The text in the form on `page`, kept through navigation, a reload and a change of user, and the
 * receipts of what it has sent. `toValues` turns that text into what the schema takes.
 */
export function useKeptForm(page: string, toValues: (text: Text) => Record<string, unknown>) {
  const { user } = useWorkspace()
  const store = useKeptText(user.id, page)
  const receipts = useReceipts(user.id)
  const ownReceipts = receipts.all.filter((receipt) => receipt.page === page)
  const { text, changedAt, sentKeys } = store.value
  const values = toValues(text)
  const sentKey = sentKeys[JSON.stringify(values)]

  function write(patch: Text, author: 'person' | 'agent') {
    const before = store.get()
    // "Refunded" must not stand beneath the next draft.
    if (author === 'agent' || !isFilled(before.text)) receipts.clearAnswered(page)
    const typed = before.typed.filter((field) => !(field in patch))
    if (author === 'person') typed.push(...Object.keys(patch).filter((field) => patch[field]))
    store.set({ ...before, text: { ...before.text, ...patch }, typed, changedAt: Date.now() })
  }

  const model: DraftModel = {
    get: () => toValues(store.get().text),
    set: (patch) => write(toText(patch), 'agent'),
    edited: () => store.get().typed,
  }

  const empty = () => store.set({ ...blank, changedAt: Date.now() })

  return {
    model,
    values,
    changedAt,
    lastSentAt: Math.max(0, ...ownReceipts.map(({ sentAt }) => sentAt)),
    isFilled: store.isFilled,
    isTyped: store.value.typed.length > 0,
    receipts: ownReceipts,
    isSending: ownReceipts.some(({ state }) => state === 'sending'),
    /** These very values were saved, but the reply was lost. They stay, for an agent's retry. */
    isSaved: ownReceipts.some(({ key, state }) => key === sentKey && state === 'found'),
    /** The props of one field's control. */
    bind: (field: string) => ({
      value: text[field] ?? '',
      onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
        write({ [field]: target.value }, 'person'),
    }),
    /** Marks a field's text as the person's. */
    claim: (field: string) => write({ [field]: store.get().text[field] ?? '' }, 'person'),
    restore: (values: object) => write(toText(values), 'person'),
    discard() {
      empty()
      receipts.clearAnswered(page)
    },
    async send<Result>(send: Omit<Send<Result>, 'page'>, context: SendContext) {
      const before = store.get()
      const sent = { [JSON.stringify(toValues(before.text))]: context.idempotencyKey }
      store.set({ ...before, sentKeys: { ...before.sentKeys, ...sent } })
      const result = await receipts.send({ ...send, page }, context)
      // What was typed in the meantime stays.
      if (JSON.stringify(store.get().text) === JSON.stringify(before.text)) empty()
      return result
    },
  }
}
