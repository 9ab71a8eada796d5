import type { ScopeOptions } from '@toolmount/core'
import { defineComponent } from 'vue'
import { useToolScope } from './useToolScope.js'

/** Opens and closes every tool beneath it together. Its children always render. */
export const ToolScope = /* @__PURE__ */ defineComponent<ScopeOptions>(
  (props, { slots }) => {
    // A bare `enabled` attribute arrives as an empty string.
    useToolScope(() => ({ ...props, enabled: (props.enabled as unknown) === '' || props.enabled }))
    return () => slots.default?.()
  },
  { name: 'ToolScope', props: ['enabled', 'route', 'resetKey', 'exposedTo', 'signal'] },
)
