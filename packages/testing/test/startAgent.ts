import { createTestAgent } from '@toolmount/testing'
import { onTestFinished } from 'vitest'

export function startAgent(options?) {
  const agent = createTestAgent(options)
  onTestFinished(agent.dispose)
  return agent
}
