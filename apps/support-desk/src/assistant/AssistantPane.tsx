import { lazy, Suspense } from 'react'
import * as z from 'zod'
import { Notice } from '../ui/Notice.js'
import { useTabStore } from '../useTabStore.js'

export interface AssistantProps {
  userId: string
  /** How long the server gives the model for one step. */
  timeoutMs: number
}

/** It starts open where there is room for it beside the page. */
const IsOpen = z.boolean().catch(() => innerWidth >= 900)
const useIsOpen = (userId: string) => useTabStore(userId, 'assistant-open', IsOpen)

const Missing = () => (
  <Notice tone="error">The assistant could not be loaded. Reload the page to try again.</Notice>
)

// A desk with no assistant downloads none of it, and one that fails to still works.
const Assistant = lazy<(props: AssistantProps) => React.ReactNode>(() =>
  import('./Assistant.js').then(
    (module) => ({ default: module.Assistant }),
    () => ({ default: Missing }),
  ),
)

/** Closing it only hides it, so an answer that is under way goes on. */
export function AssistantPane(props: AssistantProps) {
  const isOpen = useIsOpen(props.userId).value
  return (
    <section id="assistant" className="assistant" aria-label="Assistant" hidden={!isOpen}>
      <Suspense>
        <Assistant {...props} />
      </Suspense>
    </section>
  )
}

export function AssistantButton({ userId }: { userId: string }) {
  const { value: isOpen, set } = useIsOpen(userId)

  function toggle() {
    set(!isOpen)
    // The pane comes last in the page, a long way by keyboard.
    requestAnimationFrame(() => document.querySelector<HTMLElement>('#assistant textarea')?.focus())
  }

  return (
    <button aria-controls="assistant" aria-expanded={isOpen} onClick={toggle}>
      <svg viewBox="0 0 20 20" width={18} height={18} fill="currentColor" aria-hidden>
        <path d="M8 3q1 6 7 7-6 1-7 7-1-6-7-7 6-1 7-7Zm8-2q.4 2.6 3 3-2.6.4-3 3-.4-2.6-3-3 2.6-.4 3-3Z" />
      </svg>
      <span>Assistant</span>
    </button>
  )
}
