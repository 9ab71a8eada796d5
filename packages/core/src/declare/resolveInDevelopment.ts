// A file of its own, so that a production bundle drops it with all that it imports.
import { resolveTools } from './resolveTools.js'

/** A developer learns of a faulty tool in any browser. */
export const resolveInDevelopment = (): void => resolveTools()
