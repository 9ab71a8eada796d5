import type { JsonSchema } from '../schema/types.js'
import { wordsOf } from './wordsOf.js'

/** Only a name's last words count: `password_hint` and `token_id` hold no secret. */
const SECRET_NAME =
  /(^| )(pass ?(word|phrase|code)|passwd|pwd|secret|credentials?|pin|t?otp|cv[vc]2?|ssn|(api|access|private|secret) ?key|(access|api|auth|bearer|refresh|session) ?token|(one time|pin|recovery|security|verification|2fa|mfa|t?otp) code|(card|cc|social security) ?number|credit card|seed phrase)( confirm(ation)?)?$/

export function looksSecret(name: string, { type, format }: JsonSchema): boolean {
  if (format === 'password') return true
  return type !== 'boolean' && SECRET_NAME.test(wordsOf(name).join(' '))
}
