import { useBlocker } from 'react-router'
import { Notice } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'

/** While mounted, asks before a link or an agent leaves the page. */
export function LeaveGuard({ onLeave }: { onLeave(): void }) {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname,
  )
  if (blocker.state !== 'blocked') return null

  function leave() {
    blocker.proceed?.()
    onLeave()
  }

  return (
    <Notice tone="error" ref={reveal}>
      Leaving this page discards what you typed.
      <span className="actions">
        <button type="button" autoFocus onClick={() => blocker.reset()}>
          Stay
        </button>
        <button type="button" onClick={leave}>
          Leave
        </button>
      </span>
    </Notice>
  )
}
