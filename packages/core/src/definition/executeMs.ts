/** The default of `timeoutMs`. */
export const EXECUTE_MS = 30_000
