import { wordsOf } from '../shared/values.js'
import { SimilarTexts } from './SimilarTexts.js'
import { plainVerb, wordsOfName } from './verbs.js'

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
