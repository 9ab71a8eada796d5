export type Author = 'app' | 'agent' | 'person'

/** A value, and a text that is equal for two values which look alike in a form. */
export interface Held {
  value: unknown
  look: string
}

/** All that is known of one field. */
export interface Entry {
  now: Held
  /** Who changed it last, and in which revision. */
  by: Author
  at: number
  /** What the app last put there. A tool form learns it only when the person enters the field. */
  loaded?: Held
  loadedAt?: number
  /** What the record holds: that, or what was saved since. */
  saved?: Held
  /** What the record may hold instead, as after a send that has not succeeded. */
  sent?: Held
  /** What was last sent, and in which revision. */
  lastSent?: Held & { at: number }
  /** The model's `edited` named it at its last change. */
  isNamed?: boolean
  /** The record that it was meant for, if that has been left since. */
  meantFor?: string
  /** Where the person made their change. */
  form?: Element | null
  control?: Element
}

/** By field: what an agent was last shown, and the serial of its last call that could not know it. */
export type Seen = Map<string, { look: string; after: number }>

/** The fields at one moment. */
export interface Snapshot {
  revision: number
  fields: [name: string, held: Held][]
}

/** A change of the agent's that still stands. A nested `field` is named as in `address.city`. */
export interface FieldChange {
  field: string
  from: unknown
  to: unknown
}

/** What the agent's half of a draft or form keeps beside the ledger. */
interface Follower {
  onWrite(name: string, entry: Entry, old?: Entry): void
  onSaved(snapshot: Snapshot): void
  onLeave(): void
}

const UNKNOWN: Held = { value: undefined, look: '?' }

/** Whether the record may hold something else than the field does. */
export const isUnsaved = ({ now, saved, sent = now }: Entry): boolean =>
  now.look !== saved?.look || now.look !== sent.look

export const isEdit = (entry: Entry): boolean => entry.by === 'person' && isUnsaved(entry)

/**
 * The history of a draft's or a tool form's fields. Conflicts, unsent edits and whether a commit
 * has anything to save are all read from it.
 */
export class Ledger {
  readonly fields = new Map<string, Entry>()
  /** The record on screen. */
  record = ''
  /** Grows with each change. The next three are revisions too. */
  revision = 0
  /** The person's latest change. */
  editedAt = 0
  /** What a commit has last saved. */
  savedAt = -1
  /** What the app's own submit has taken, with an outcome that nobody reports. */
  submittedAt = 0
  /** The agents that have been shown the fields. Each draft and record has a new map. */
  seenBy = new Map<object, Seen>()
  follower?: Follower
  readonly #lookOf: (value: unknown) => string

  constructor(lookOf: (value: unknown) => string) {
    this.#lookOf = lookOf
  }

  /** What the app writes is the record's own value. */
  write(name: string, value: unknown, by: Author): Entry {
    this.adopt(name)
    const old = this.fields.get(name)
    const now = { value, look: this.#lookOf(value) }
    const isNews = by !== 'app' || now.look !== old?.now.look
    const at = isNews ? ++this.revision : old!.at
    const kept = by === 'app' ? { loaded: now, loadedAt: at, saved: now } : old
    const entry = { ...kept, now, by, at }
    if (by === 'person') this.editedAt = at
    this.fields.set(name, entry)
    this.follower?.onWrite(name, entry, old)
    return entry
  }

  /** The app has loaded the record. The fields in `kept` still hold something else than it does. */
  load(kept: readonly string[] = []): void {
    for (const [name, entry] of this.fields) {
      if (!kept.includes(name)) this.write(name, entry.now.value, 'app')
      else if (entry.by === 'app' || isUnsaved(entry)) entry.sent ??= UNKNOWN
    }
    if (kept.length) this.savedAt = -1
  }

  /** The model says whether the field differs from what was loaded, which can end a doubt. */
  noteNamed(entry: Entry, isNamed?: boolean): void {
    entry.isNamed = isNamed
    if (isNamed !== false || entry.sent !== UNKNOWN) return
    entry.saved = entry.now
    entry.sent = entry.lastSent
  }

  /** The field is meant for the record on screen now, of which another's values say nothing. */
  adopt(name: string): void {
    const entry = this.fields.get(name)
    if (!entry) return
    if (this.isStray(entry)) entry.loaded = entry.saved = entry.sent = undefined
    entry.meantFor = undefined
  }

  /** Whether it holds a change that was meant for another record. */
  isStray({ meantFor = this.record }: Entry): boolean {
    return meantFor !== this.record
  }

  /** The person's edits that leaving would lose. */
  unsent(since = this.submittedAt): [string, Entry][] {
    return [...this.fields].filter(
      ([, entry]) => isEdit(entry) && entry.at > since && !this.isStray(entry),
    )
  }

  /** Notes that the fields are on their way. Returns the function that notes their arrival. */
  send(snapshot = this.snapshot()): () => void {
    const { revision, fields } = snapshot
    const update = (change: (held: Held, entry: Entry) => Partial<Entry>): void => {
      for (const [name, held] of fields) {
        const entry = this.fields.get(name)
        // A load since then knows better.
        const isLoadedSince = entry?.by === 'app' && entry.at > revision
        if (entry && !isLoadedSince) Object.assign(entry, change(held, entry))
      }
    }
    // To send the saved value again leaves an earlier send in doubt until this one succeeds.
    update((sent, { saved }) => ({
      lastSent: { ...sent, at: revision },
      ...(sent.look !== saved?.look && { sent }),
    }))
    return () => {
      update((saved, { lastSent }) => {
        // The reply to a hung send says nothing of one that has been made since.
        const sent = lastSent && lastSent.at > revision ? lastSent : undefined
        return { saved, sent, meantFor: undefined }
      })
      this.savedAt = revision
      this.follower?.onSaved(snapshot)
    }
  }

  /** What the record would hold once this snapshot had arrived, but for what has loaded since. */
  savedAfter({ revision, fields }: Snapshot): [name: string, value: unknown][] {
    const sent = new Map(fields)
    return [...this.fields].map(([name, entry]) => {
      const held = (entry.loadedAt ?? 0) > revision ? entry.saved : sent.get(name)
      return [name, held?.value]
    })
  }

  snapshot(): Snapshot {
    const { revision, fields } = this
    return { revision, fields: [...fields].map(([name, { now }]) => [name, now]) }
  }

  /** Keeps only the changes after `sentAt` that are unsaved, so that they are known if they follow. */
  leaveRecord(sentAt = 0): void {
    for (const [name, entry] of this.fields) {
      const isUnsent = isUnsaved(entry) && entry.at > Math.max(sentAt, this.submittedAt)
      // A send with a stray in it is refused.
      if (this.isStray(entry) || (isUnsent && entry.by !== 'app')) entry.meantFor ??= this.record
      else this.fields.delete(name)
    }
    this.revision++
    this.seenBy = new Map()
    this.follower?.onLeave()
  }

  /** The form has been reset. */
  clear(): void {
    this.fields.clear()
    this.seenBy = new Map()
    this.follower?.onLeave()
  }
}
