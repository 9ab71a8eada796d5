// Finding the tools that an agent cannot tell apart.
import { wordsOf } from '../shared/values.js'
import { plainVerb, wordsOfName } from './verbs.js'

/** The share of their words that two texts must have in common. */
const ALIKE = 0.8

const areAlike = (shared: number, size: number, otherSize: number): boolean =>
  shared / (size + otherSize - shared) >= ALIKE

interface Text {
  position: number
  words: Set<string>
}

/** Texts of `size` words, each with `rest` of them from the indexed word on. */
interface Bucket {
  size: number
  rest: number
  texts: Text[]
}

function resembles({ words }: Text, other: Text): boolean {
  let shared = 0
  for (const word of words) if (other.words.has(word)) shared++
  return areAlike(shared, words.size, other.words.size)
}

/**
 * Finds alike texts without comparing every pair, by prefix filtering. With the words in order of
 * rarity, two texts can share only those from their first common word on, so it must come early.
 */
class SimilarTexts {
  readonly #counts = new Map<string, number>()
  readonly #index = new Map<string, Bucket[]>()

  /** `texts` tell which words are rare. */
  constructor(texts: string[][]) {
    for (const word of texts.flat()) this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1)
  }

  /** Returns the position of the group's first text that is alike, which may be this one. */
  add(group: string, words: string[], position: number): number {
    const text = { position, words: new Set(words) }
    const { size } = text.words
    let first = position

    for (const [index, word] of this.#rarestFirst(text.words).entries()) {
      const rest = size - index
      if (!areAlike(rest, size, rest)) break
      const key = `${group} ${word}`
      const buckets = this.#index.get(key) ?? []
      for (const bucket of buckets) {
        if (!areAlike(Math.min(rest, bucket.rest), size, bucket.size)) continue
        const match = bucket.texts.find((other) => resembles(text, other))
        if (match) first = Math.min(first, match.position)
      }

      const own = buckets.find((bucket) => bucket.size === size && bucket.rest === rest)
      if (own) own.texts.push(text)
      else this.#index.set(key, [...buckets, { size, rest, texts: [text] }])
    }
    return first
  }

  #rarestFirst(words: Set<string>): string[] {
    return [...words].sort(
      (a, b) => this.#counts.get(a)! - this.#counts.get(b)! || (a < b ? -1 : 1),
    )
  }
}

/** The position at which `key` first came, which may be this one. */
function firstWith(positions: Map<string, number>, key: string, position: number): number {
  if (!positions.has(key)) positions.set(key, position)
  return positions.get(key)!
}

/** Maps the name of each tool that resembles an earlier one to that one's name. */
export function findNearDuplicates(
  tools: readonly { name: string; description: string }[],
): Map<string, string> {
  const descriptions = tools.map(({ description }) => wordsOf(description))
  const similar = new SimilarTexts(descriptions)
  const byMeaning = new Map<string, number>()
  const byText = new Map<string, number>()
  const duplicates = new Map<string, string>()

  tools.forEach(({ name }, position) => {
    const [firstWord = '', ...object] = wordsOfName(name)
    const verb = plainVerb(firstWord)
    const namespace = name.slice(0, name.lastIndexOf('.') + 1)
    const words = descriptions[position]!
    const first = Math.min(
      firstWith(byMeaning, [namespace, verb, ...object].join(), position),
      firstWith(byText, words.join(), position),
      // By verb, since opposites such as `enable_` and `disable_` rightly share most of a description.
      similar.add(verb, words, position),
    )
    if (first < position) duplicates.set(name, tools[first]!.name)
  })
  return duplicates
}
