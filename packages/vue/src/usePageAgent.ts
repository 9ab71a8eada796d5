import type { PageAgent, PageAgentOptions } from '@toolmount/core'
import { createOwnedAgent } from '@toolmount/core/binding'
import { markRaw, toRaw, toValue, watch, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { whileShown } from './whileShown.js'

/** A page agent that ends with this component or effect scope. */
export function usePageAgent(
  options?: MaybeRefOrGetter<MaybeRefs<PageAgentOptions> | undefined>,
): PageAgent {
  // A registry is known by its identity, which a proxy does not share.
  const currentRegistry = () => toRaw(toValue(toValue(options)?.registry))
  const agent = markRaw(createOwnedAgent({ registry: currentRegistry() }))
  watch(currentRegistry, (registry) => agent.update({ registry }))
  whileShown(agent)
  return agent
}
