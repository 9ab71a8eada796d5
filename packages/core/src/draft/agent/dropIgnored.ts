import { areUnread, findLosses } from '../../schema/losses.js'
import type { BuiltSchema } from '../../schema/types.js'
import type { Values } from '../DraftSource.js'

const MAX_NAMED = 20

/** Leaves out the keys that the schema strips, which a draft would show and never send. */
export async function dropIgnored(
  schema: BuiltSchema,
  sent: Values,
  parsed: unknown,
): Promise<{ values: Values; ignored?: string[] }> {
  const losses = findLosses(schema, sent, parsed)
  if (!losses.strays.length || !(await areUnread(schema, sent, losses))) return { values: sent }
  return { values: losses.kept, ignored: losses.strays.slice(0, MAX_NAMED).map(({ path }) => path) }
}
