import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'

/** Those of all mounted tools, live or not. */
export const declarations = (): DeclaredTool[] =>
  [...runtime.reconciler.sources].flatMap(({ declaration }) => declaration ?? [])
