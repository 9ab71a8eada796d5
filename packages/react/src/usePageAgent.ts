'use client'
import type { PageAgent, PageAgentOptions } from '@toolmount/core'
import { createOwnedAgent } from '@toolmount/core/binding'
import { useEffect, useState } from 'react'
import { useCommitEffect } from './useMounted.js'

/** A page agent that ends with this component. It is the same object on every render. */
export function usePageAgent(options: PageAgentOptions = {}): PageAgent {
  const [agent] = useState(() => createOwnedAgent(options))
  useCommitEffect(() => agent.update(options))
  // Not a layout effect, which `<Suspense>` would undo while a page that the agent opened loads.
  useEffect(() => {
    agent.mount()
    return () => agent.unmount()
  }, [agent])
  return agent
}
