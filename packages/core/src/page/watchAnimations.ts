import type { RenderWatcher } from '../definition/binding.js'
import { runtime } from '../runtime/runtime.js'
import { clock } from './clock.js'
import { ancestorsOf } from './conditions.js'

/** A library lets up to two frames pass between the steps of a transition. */
const QUIET_FRAMES = 3
/** For when no frame comes, as under fake timers. */
const MAX_QUIET_MS = 1000
/** A longer animation neither opens nor closes anything. */
const MAX_ANIMATION_MS = 1000

/** The elements that tools depend on and all around them, each with how it is styled now. */
function readStyling(): Map<Element, string> {
  const [host] = runtime.hosts
  const styling = new Map<Element, string>()
  for (const element of host?.visibility.elements() ?? []) {
    for (const each of ancestorsOf(element)) {
      if (styling.has(each)) break
      const attribute = (name: string) => Element.prototype.getAttribute.call(each, name)
      styling.set(each, `${attribute('class')} ${attribute('style')} ${attribute('data-state')}`)
    }
  }
  return styling
}

const isBrief = ({ playState, effect }: Animation): boolean =>
  playState === 'running' && Number(effect?.getComputedTiming().endTime) <= MAX_ANIMATION_MS

const isAnimated = (element: Element): boolean =>
  Element.prototype.getAnimations.call(element).some(isBrief)

/** A dialog is displayed until it has faded out, so the tools are not final before that. */
export const watchAnimations: RenderWatcher = () => {
  // jsdom has no animations.
  if (!('getAnimations' in Element.prototype)) return () => false
  let styling = readStyling()
  let framesLeft = 0
  let quietBy = 0

  function countFrame(): void {
    if (--framesLeft) requestAnimationFrame(countFrame)
  }

  return () => {
    if (document.hidden) return false
    const before = styling
    styling = readStyling()
    if ([...styling].some(([each, text]) => before.get(each) !== text || isAnimated(each))) {
      if (!framesLeft) requestAnimationFrame(countFrame)
      framesLeft = QUIET_FRAMES
      quietBy = clock.now() + MAX_QUIET_MS
    }
    return framesLeft > 0 && clock.now() < quietBy
  }
}
