/** The lower-case words of a sentence, or of a name in snake, kebab or camel case. */
export const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** A name's words, verb first: `shop.add_item` drops its namespace, and `cart.add` turns round. */
export function wordsOfName(name: string): string[] {
  const [action = [], namespace = []] = name.split('.').map(wordsOf).reverse()
  return action.length > 1 ? action : [...action, ...namespace]
}
