import { mapValues, wordsOf } from '../shared/values.js'
import { alternatives } from './alternatives.js'
import { mapSubschemas, resolveRef } from './jsonSchema.js'
import type { JsonSchema, Subschema } from './types.js'

/** Only a name's last words count: `password_hint` and `token_id` hold no secret. */
const SECRET_NAME =
  /(^| )(pass ?(word|phrase|code)|passwd|pwd?|secret|credentials?|pin|t?otp|cv[vc]|csc|ssn|(api|access|private|secret) ?key|(access|api|auth|bearer|refresh|session) ?token|(one time|card|pin|recovery|security|verification|2fa|mfa|t?otp) code|(card|cc|social security) ?number|credit card|seed phrase)( (confirm(ation)?|repeat|again|hash))?( ?\d)?$/

const SECRET_AUTOCOMPLETE = /(^|\s)((current|new)-password|one-time-code|cc-[a-z-]+)(\s|$)/i

/** The one rule for what a secret is. `schemas` are all that may describe the field. */
export function isSecret(name: string, schemas: JsonSchema[]): boolean {
  const isMarked = ({ format, autocomplete }: JsonSchema): boolean =>
    format === 'password' || SECRET_AUTOCOMPLETE.test(String(autocomplete))
  if (schemas.some(isMarked)) return true
  const types = schemas.flatMap(({ type }) => type ?? []).filter((type) => type !== 'null')
  const isSwitch = types.length > 0 && types.every((type) => type === 'boolean')
  return !isSwitch && SECRET_NAME.test(wordsOf(name).join(' '))
}

/**
 * A copy without the secrets, at any depth, or `root` itself if nothing is left out. `fields` are
 * the only top-level fields to keep, and the secrets to keep: `pin`, or `address.pin`.
 */
export function withoutSecrets(root: JsonSchema, fields?: readonly string[]): JsonSchema {
  const $defs: Record<string, Subschema> = { ...(root.$defs as object) }
  const copies = new Map<string, string>()
  let isChanged = false

  /** A reference's target may be left out, or keep a secret in only one of its places. */
  function copyRef(ref: string, named: readonly string[], isTop: boolean): string {
    const key = JSON.stringify([ref, named, isTop])
    if (!copies.has(key)) {
      const name = `visible-${copies.size}`
      copies.set(key, `#/$defs/${name}`)
      $defs[name] = copy(resolveRef(root, ref), named, isTop)
    }
    return copies.get(key)!
  }

  function copy(schema: Subschema, named: readonly string[], isTop: boolean): Subschema {
    if (typeof schema !== 'object') return schema
    const { $ref, properties, ...rest } = schema
    const result = mapSubschemas(rest, (part) =>
      copy(part, named, isTop && part !== rest.additionalProperties),
    )
    if ($ref) result.$ref = copyRef($ref, named, isTop)
    if (!properties) return result

    const isKept = (name: string): boolean =>
      named.includes(name) ||
      (!(isTop && fields) && !isSecret(name, alternatives(root, [properties[name]])))
    const kept = Object.entries(properties).filter(([name]) => isKept(name))
    isChanged ||= kept.length < Object.keys(properties).length
    result.properties = mapValues(Object.fromEntries(kept), (field, name) => {
      const below = named.filter((path) => path.startsWith(`${name}.`))
      const paths = below.map((path) => path.slice(name.length + 1))
      return copy(field, paths, false) as JsonSchema
    })
    if (Array.isArray(rest.required)) result.required = rest.required.filter(isKept)
    return result
  }

  const visible = copy(root, fields ?? [], true) as JsonSchema
  return isChanged ? { ...visible, $defs } : root
}
