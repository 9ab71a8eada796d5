/** @jsxImportSource preact */
import { SIZE_LIMITS } from '../panel/styles.js'
import type { ViewProps } from './ViewProps.js'

const STEP_PX = 24
const STEPS: Record<string, number> = { ArrowLeft: 1, ArrowUp: 1, ArrowRight: -1, ArrowDown: -1 }

/** The panel's free edge. The styles show the one for the side on which it is docked. */
export function Resizer({ inspector, size }: ViewProps & { size: 'width' | 'height' }) {
  const isWidth = size === 'width'
  const room = () => (isWidth ? innerWidth : innerHeight)
  const { initial, least, mostPercent } = SIZE_LIMITS[size]
  const most = () => Math.round((room() * mostPercent) / 100)
  const within = (px: number) => Math.round(Math.min(Math.max(px, least), most()))
  const current = () => within(inspector.place[size] ?? initial ?? room() / 2)
  const resize = (px: number) => inspector.go({ [size]: within(px) })

  return (
    <div
      class={`resizer ${size}`}
      role="separator"
      tabIndex={0}
      aria-label="Resize inspector"
      aria-orientation={isWidth ? 'vertical' : 'horizontal'}
      aria-valuemin={least}
      aria-valuemax={most()}
      aria-valuenow={current()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return
        const { right, bottom } = currentTarget.parentElement!.getBoundingClientRect()
        resize(isWidth ? right - clientX : bottom - clientY)
      }}
      onKeyDown={(event) => {
        const step = STEPS[event.key]
        if (!step) return
        event.preventDefault()
        resize(current() + step * STEP_PX)
      }}
    />
  )
}
