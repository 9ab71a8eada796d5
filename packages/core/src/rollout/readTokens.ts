/** What an origin-trial token claims. Only the browser can check its signature. */
export interface TokenClaims {
  feature: string
  origin: string
  /** In seconds since 1970. */
  expiry: number
  isSubdomain?: boolean
}

/** A version byte, a signature and a length come before the JSON. */
const HEADER_BYTES = 1 + 64 + 4

/** The origin-trial tokens in the page's `<meta>` tags. Script cannot see one sent as a header. */
export const readTokens = (): string[] =>
  Array.from(
    globalThis.document?.querySelectorAll<HTMLMetaElement>('meta[http-equiv="origin-trial" i]') ??
      [],
    (meta) => meta.content,
  )

export function claimsOf(token: string): TokenClaims | undefined {
  try {
    return JSON.parse(atob(token).slice(HEADER_BYTES))
  } catch {
    return undefined
  }
}
