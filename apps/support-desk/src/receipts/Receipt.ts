import * as z from 'zod'

/** As long as Toolmount keeps a key. After that, the same send again is no retry. */
const lifetimeMs = 24 * 60 * 60 * 1000

/** Tells this page's sends from those that a reload has cut off. */
export const pageLoad = Date.now()

const Receipt = z.object({
  key: z.string(),
  sentAt: z.number(),
  /** The address of the form that sent it: its page, with a hash for a second form there. */
  page: z.string(),
  /** Its name in a sentence, such as "the refund of €5.00 to Ann". */
  name: z.string(),
  /** What was sent, as JSON. */
  input: z.string(),
  /**
   * A clear answer makes it `done`, `replayed` or `refused`. With none it is `unknown`, until the
   * server says that its key is `found`, or `missing` so far.
   */
  state: z.enum(['sending', 'done', 'replayed', 'refused', 'unknown', 'found', 'missing']),
  /** The sentence that goes with `done` or `refused`. */
  message: z.string().optional(),
  isDismissed: z.boolean().optional(),
  pageLoad: z.number(),
})

/** What the page knows of one send, by the person or by an agent. */
export type Receipt = z.infer<typeof Receipt>

/** A reload loses the reply to whatever was being sent. */
const afterReload = (receipt: Receipt): Receipt =>
  receipt.state === 'sending' && receipt.pageLoad !== pageLoad
    ? { ...receipt, state: 'unknown' }
    : receipt

export const StoredReceipts = z
  .array(Receipt)
  .transform((all) => all.filter(({ sentAt }) => Date.now() - sentAt < lifetimeMs).map(afterReload))
  .catch([])

export const isAnswered = ({ state }: Receipt) => ['done', 'replayed', 'refused'].includes(state)

export const isInDoubt = ({ state }: Receipt) => state === 'unknown' || state === 'missing'

/** The server may hold it, though no reply has said so. The same send again is then a retry. */
export const mayBeSaved = ({ state }: Receipt) => ['sending', 'unknown', 'found'].includes(state)
