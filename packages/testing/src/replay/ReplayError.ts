import { show } from '../messages.js'
import type { Mismatch } from './Comparison.js'

/** The first difference between a replay and its journal. */
export class ReplayError extends Error implements Mismatch {
  override name = 'ReplayError'
  /** The call's place among the agent's calls, from 0. */
  readonly index: number
  readonly tool: string
  /** Such as `items.0.price`. Empty for the result as a whole. */
  readonly path: string
  readonly expected: unknown
  readonly actual: unknown

  constructor(index: number, tool: string, { path, expected, actual }: Mismatch, notes: string[]) {
    const where = `Call ${index} ("${tool}") differs from the journal${path && ` at ${path}`}`
    super([`${where}: expected ${show(expected)}, but got ${show(actual)}.`, ...notes].join('\n'))
    this.index = index
    this.tool = tool
    this.path = path
    this.expected = expected
    this.actual = actual
  }
}
