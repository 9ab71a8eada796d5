import type { ScopeOptions } from '@toolmount/core'
import { defineComponent } from 'vue'
import type { MaybeElement } from './types.js'
import { useToolScope } from './useToolScope.js'

type Props = Omit<ScopeOptions, 'element'> & { element?: MaybeElement }

/** A bare attribute arrives as an empty string. */
const toFlag = (prop: unknown) => (prop === '' || prop) as boolean | undefined

/** Opens and closes every tool beneath it together. Its children always render. */
export const ToolScope = /* @__PURE__ */ defineComponent<Props>(
  (props, { attrs, slots }) => {
    useToolScope(() => {
      // Not a prop, since a prop that is left out looks the same as one that is `undefined`.
      const enabled = toFlag(attrs.enabled)
      return { ...props, ...('enabled' in attrs && { enabled }), modal: toFlag(props.modal) }
    })
    return () => slots.default?.()
  },
  {
    name: 'ToolScope',
    inheritAttrs: false,
    props: ['route', 'element', 'modal', 'resetKey', 'exposedTo', 'signal'],
  },
)
