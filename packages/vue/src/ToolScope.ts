import type { ScopeOptions } from '@toolmount/core'
import { defineComponent } from 'vue'
import type { MaybeElement } from './types.js'
import { useToolScope } from './useToolScope.js'

type Props = Omit<ScopeOptions, 'element'> & { element?: MaybeElement }

/** A bare attribute arrives as an empty string. */
const toFlag = (prop?: boolean): boolean | undefined => (prop as unknown) === '' || prop

/** Opens and closes every tool beneath it together. Its children always render. */
export const ToolScope = /* @__PURE__ */ defineComponent<Props>(
  (props, { slots }) => {
    useToolScope(() => ({ ...props, enabled: toFlag(props.enabled), modal: toFlag(props.modal) }))
    return () => slots.default?.()
  },
  {
    name: 'ToolScope',
    props: ['enabled', 'route', 'element', 'modal', 'resetKey', 'exposedTo', 'signal'],
  },
)
