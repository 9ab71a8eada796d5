import { hasEnded } from '../declare/place.js'
import type { Call } from './Call.js'

/** The call's tool is still mounted for the same account and record, though it may not be listed. */
export const isSameRecord = ({ declaration, placement }: Call): boolean =>
  declaration.mountedAt > 0 && !hasEnded(placement, declaration.placement)
