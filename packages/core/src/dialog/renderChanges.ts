// A request's changes, as before and after.
import { diffArrays } from 'diff'
import type { RequestChange } from '../definition/tool.js'
import { element, paragraphs, text, toVisible } from './elements.js'

export interface ChangeWords {
  /** The heading of the changes, before their number. Default: "Changes". */
  changesLabel?: string
  /** What a screen reader says before the old value. Default: "Before". */
  beforeLabel?: string
  /** Likewise for the new one. Default: "After". */
  afterLabel?: string
  /** Stands for a value that is emptied. Default: "Empty". */
  emptyLabel?: string
  /** Stands for the values of a field that the agent may not see. Default: "Changed, not shown". */
  hiddenLabel?: string
}

/** Values up to this length are shown whole, if they have one line. */
const SHORT_CHARS = 60
/** The words and gaps that are kept on each side of a difference. */
const CONTEXT = 13
/** Fewer than these are not worth leaving out. */
const MIN_GAP = 4
/** Texts that differ in more words are shown whole. The time to compare grows with this number. */
const MAX_EDITS = 200

/** A gap, a word, or a character of a script that has no gaps. */
const TOKEN =
  /\s+|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]\p{M}*|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]+/gu

interface Part {
  value: string[]
  added?: boolean
  removed?: boolean
}

const isShort = (value: string): boolean => value.length <= SHORT_CHARS && !value.includes('\n')

function compare(from: string, to: string): Part[] {
  const wordsOf = (value: string): string[] => value.match(TOKEN) ?? []
  const parts =
    !(isShort(from) && isShort(to)) &&
    diffArrays(wordsOf(from), wordsOf(to), { maxEditLength: MAX_EDITS })
  const shared = (parts || []).filter(({ added, removed }) => !added && !removed)
  const sharedChars = shared.flatMap(({ value }) => value).join('').length
  // Two unrelated texts still share their gaps and small words.
  if (parts && sharedChars >= Math.min(from.length, to.length) / 2) return parts
  return [
    { value: [from], removed: true },
    { value: [to], added: true },
  ]
}

/** How many of the words beside a difference are shown. Of a list that is one item. */
function contextIn(words: string[]): number {
  const breaks = words.flatMap((word, at) => (word.includes('\n') ? at : []))
  return breaks.length > 1 ? breaks[1]! + 1 : CONTEXT
}

/** What two differences have between them, without its middle. */
function shorten(words: string[], isFirst: boolean, isLast: boolean): (string | Node)[] {
  const head = isFirst ? 0 : contextIn(words.slice(0, CONTEXT))
  const tail = isLast ? 0 : contextIn(words.slice(-CONTEXT).reverse())
  if (words.length <= head + tail + MIN_GAP) return [words.join('')]
  const gap = element('span', { part: 'gap' }, '…')
  return [words.slice(0, head).join(''), gap, words.slice(words.length - tail).join('')]
}

function mark(tag: 'del' | 'ins', words: string[]): HTMLElement {
  const pieces = words.join('').match(paragraphs) ?? []
  const blocks = pieces.length > 1 ? pieces.map((piece) => element('div', {}, piece)) : pieces
  return element(tag, {}, ...blocks)
}

function renderValues({ from = '', to }: RequestChange, words: ChangeWords): HTMLElement[] {
  const note = (value: string): HTMLElement => element('i', { part: 'note' }, ...text(value))
  if (to === undefined) return [note(words.hiddenLabel || 'Changed, not shown')]

  const parts = compare(toVisible(from), toVisible(to))
  const piecesWith = (tag: 'del' | 'ins'): (string | Node)[] =>
    parts.flatMap(({ value, added, removed }, at) => {
      if (!added && !removed) return shorten(value, at === 0, at === parts.length - 1)
      return (tag === 'ins' ? added : removed) ? [mark(tag, value)] : []
    })
  const side = (part: string, name: string, pieces: (string | Node)[]): HTMLElement =>
    element(
      'div',
      { part },
      element('span', { class: 'spoken' }, `${name} `),
      element('div', { dir: 'auto' }, ...pieces),
    )
  const after = to ? piecesWith('ins') : [note(words.emptyLabel || 'Empty')]
  return [
    ...(from ? [side('before', words.beforeLabel || 'Before', piecesWith('del'))] : []),
    side('after', words.afterLabel || 'After', after),
  ]
}

export function renderChanges(changes: readonly RequestChange[], words: ChangeWords): HTMLElement {
  const rows = changes.map((change) => {
    const isLong = !isShort(change.from ?? '') || !isShort(change.to ?? '')
    return element(
      'div',
      { part: 'change', ...(isLong && { class: 'long' }) },
      element('dt', { part: 'field' }, ...text(change.label)),
      element('dd', {}, ...renderValues(change, words)),
    )
  })
  const heading = element(
    'h3',
    {},
    ...text(words.changesLabel || 'Changes'),
    element('span', { part: 'count' }, String(changes.length)),
  )
  return element('div', { part: 'changes', id: 'changes' }, heading, element('dl', {}, ...rows))
}
