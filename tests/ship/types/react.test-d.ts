import {
  createRegistry,
  defineTool,
  useTool,
  useToolStatus,
  type ToolScopeProps,
} from '@toolmount/react'
import { expectTypeOf } from 'vitest'
import { named, valibot, type Parsed } from './schemas.js'

expectTypeOf(useTool).returns.toBeVoid()
expectTypeOf(useToolStatus('tool').running).toBeBoolean()

defineTool({
  ...named,
  inputSchema: valibot,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
createRegistry().register({
  ...named,
  inputSchema: valibot,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})

// @ts-expect-error A commit needs `confirm`.
defineTool({ ...named, effect: 'commit', execute: () => 1 })
// @ts-expect-error Getters are for Vue.
useTool({ ...named, enabled: () => false, execute: () => 1 })
// @ts-expect-error An object would be a new key on each render.
export const props: ToolScopeProps = { resetKey: { id: 1 } }
