import { plainVerb } from './verbs.js'
import { wordsOf, wordsOfName } from './wordsOf.js'

/** The share of their words that two descriptions must have in common. */
const ALIKE = 0.8

function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  return shared / (a.size + b.size - shared)
}

/** Maps the name of each tool that resembles an earlier one to that one's name. */
export function findNearDuplicates(
  tools: readonly { name: string; description: string }[],
): Map<string, string> {
  const profiles = tools.map(({ name, description }) => {
    const [first = '', ...object] = wordsOfName(name)
    const verb = plainVerb(first)
    const namespace = name.slice(0, name.lastIndexOf('.') + 1)
    const words = wordsOf(description)
    const meaning = [namespace, verb, ...object].join()
    return { name, verb, meaning, text: words.join(), words: new Set(words) }
  })

  const duplicates = new Map<string, string>()
  for (const tool of profiles) {
    // Opposites such as `enable_` and `disable_` rightly share most of a description.
    const first = profiles.find(
      (other) =>
        other.meaning === tool.meaning ||
        other.text === tool.text ||
        (other.verb === tool.verb && overlap(other.words, tool.words) >= ALIKE),
    )!
    if (first !== tool) duplicates.set(tool.name, first.name)
  }
  return duplicates
}
