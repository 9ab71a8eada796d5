import type { JsonSchema } from './types.js'

const ESCAPE = /\\[pPu]{[^}]*}|\\[^]/g
/** An escape, a class, a count such as `{2,4}`, or any other one character. */
const TOKEN = /\\[pPu]{[^}]*}|\\[^]|\[(?:\\[^]|[^\\\]])*]|{\d+,?\d*}|[^]/g
const NEEDLESS_ESCAPE = /^\\[^a-zA-Z\d^$\\.*+?()[\]{}|/]$/

/** JSON Schema compiles a pattern with the `u` flag, which refuses `\@`, `[\w-.]` and a bare `{`. */
export function forUnicodeFlag(pattern: string): string {
  const unescape = (text: string): string => (NEEDLESS_ESCAPE.test(text) ? text[1]! : text)
  return pattern.replace(TOKEN, (token) => {
    if (/^[{}\]]$/.test(token)) return `\\${token}`
    if (token[0] !== '[') return unescape(token)
    return token
      .replace(ESCAPE, (escape) => (escape === '\\-' ? escape : unescape(escape)))
      .replace(/(\\[dsw])-(?!]$)|\\[^]|(-)(?=\\[dsw])/gi, (all, shorthand = '', hyphen) =>
        shorthand || hyphen ? `${shorthand}\\-` : all,
      )
  })
}

/** Such as `(?!x)`, outside any class or escape. */
export const hasLookaround = (pattern: unknown): boolean =>
  typeof pattern === 'string' &&
  /\(\?<?[=!]/.test(pattern.replace(TOKEN, (token) => (token.length > 1 ? '_' : token)))

/** Numbered, named and non-ASCII characters, whose other case `ignoringCase` cannot spell. */
const HARD_TO_FOLD = /\\[\dckpPux]|\(\?<\w|[^ -~]/

function ignoringCase(pattern: string): string {
  const bothCases = (text: string): string =>
    text[0] === '\\' ? text : [...new Set([text, text.toLowerCase(), text.toUpperCase()])].join('')
  return pattern.replace(TOKEN, (token) => {
    if (token[0] === '[') return token.replace(/\\.|[a-z](-[a-z])?/gi, bothCases)
    return /^[a-z]$/i.test(token) ? `[${bothCases(token)}]` : token
  })
}

/**
 * Libraries publish a regular expression without its flags, so that the pattern refuses valid text.
 * This spells the flags out, or else leaves the pattern to validation.
 */
export function applyFlags(json: JsonSchema, regex: unknown): void {
  if (!(regex instanceof RegExp) || !/[imsv]/.test(regex.flags)) return
  const canSpell = !/[msv]/.test(regex.flags) && !HARD_TO_FOLD.test(regex.source)
  for (const part of [json, ...(json.allOf ?? [])]) {
    if (part.pattern !== regex.source) continue
    if (canSpell) part.pattern = ignoringCase(regex.source)
    else delete part.pattern
  }
}
