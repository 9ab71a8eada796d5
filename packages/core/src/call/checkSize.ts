import { ToolError } from '../shared/ToolError.js'

const MAX_BYTES = 1024 * 1024
const MAX_DEPTH = 64

function refuse(message: string): never {
  throw new ToolError('invalid_input', `Invalid input: ${message}`, {
    issues: [{ path: '', message }],
  })
}

const refuseSize = (): never => refuse('too large; expected at most 1 MB as JSON.')

/** Refuses input past the limits before any schema sees it. */
export function checkSize(input: unknown): void {
  // Each value takes a byte at least, so the walk ends early on a huge or cyclic input.
  let values = 0
  function walk(value: unknown, depth: number): void {
    if (++values > MAX_BYTES) refuseSize()
    if (typeof value === 'bigint') refuse('expected JSON, which has no BigInt.')
    if (typeof value !== 'object' || value === null) return
    if (depth > MAX_DEPTH) refuse(`nested too deep; expected at most ${MAX_DEPTH} levels.`)
    for (const each of Object.values(value)) walk(each, depth + 1)
  }
  walk(input, 1)

  // A UTF-16 unit is one to three bytes, so most input needs no encoding to be measured.
  const json = JSON.stringify(input) ?? ''
  if (json.length * 3 > MAX_BYTES && new Blob([json]).size > MAX_BYTES) refuseSize()
}
