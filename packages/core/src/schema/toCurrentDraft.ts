import { isRecord } from '../shared/values.js'
import type { JsonSchema } from './types.js'

const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' }

/** The validator compiles with the `u` flag, which refuses `\-` and `[\w-.]`. */
function forUnicodeFlag(pattern: string): string {
  return pattern.replace(/\\([dsw])-(?=[^[\]]*[^\\[\]]])|\\([^])/gi, (all, shorthand, char) => {
    if (shorthand) return `\\${shorthand}\\x2d`
    return /[ !"#%&',\-:;<=>@_`~]/.test(char) ? `\\x${char.charCodeAt(0).toString(16)}` : all
  })
}

/** A copy of a plain schema, with the spellings of draft 4 and OpenAPI 3.0 brought up to date. */
export function toCurrentDraft(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, node: unknown) => {
    if (!isRecord(node)) return node
    if (typeof node.pattern === 'string') node.pattern = forUnicodeFlag(node.pattern)
    if (node.nullable === true && typeof node.type === 'string') node.type = [node.type, 'null']
    for (const [exclusive, bound] of Object.entries(BOUNDS)) {
      if (node[exclusive] === true) node[exclusive] = node[bound]
      else if (node[exclusive] === false) delete node[exclusive]
    }
    return node
  })
}
