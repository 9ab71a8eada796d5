import { useBlocker } from 'react-router'
import { Notice } from './Notice.js'
import { reveal } from './reveal.js'

/** While mounted, asks before a link or an agent leaves the page. */
export function LeaveGuard() {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname,
  )
  if (blocker.state !== 'blocked') return null
  return (
    <Notice tone="error">
      Leaving this page discards what you typed.
      <span className="actions" ref={reveal}>
        <button type="button" onClick={() => blocker.reset()}>
          Stay
        </button>
        <button type="button" onClick={() => blocker.proceed()}>
          Leave
        </button>
      </span>
    </Notice>
  )
}
