import {
  defineTool,
  useDraft,
  useListTool,
  useMcpTools,
  useTool,
  useTools,
  useToolScope,
  useToolStatus,
} from '@toolmount/vue'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { expectTypeOf } from 'vitest'
import { computed, ref, shallowRef, type ComponentPublicInstance, type ComputedRef } from 'vue'
import { named, zod, type Parsed } from './schemas.js'

expectTypeOf(useToolStatus(() => 'tool').running).toEqualTypeOf<ComputedRef<boolean>>()

// Refs and getters keep the inference.
useTool({
  name: ref('tool'),
  description: () => 'A tool.',
  enabled: computed(() => true),
  inputSchema: computed(() => zod),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool(() => ({
  ...named,
  inputSchema: zod,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
}))
useTools(() => [
  defineTool({ ...named, inputSchema: zod, execute: ({ id }) => id.trim() }),
  { ...named, enabled: ref(true), execute: () => 1 },
])
useTools(computed(() => [defineTool({ ...named, inputSchema: zod, execute: ({ id }) => id })]))
const draft = useDraft({
  schema: shallowRef(zod),
  prepare: named,
  commit: { ...named, confirm: ({ id }) => id, execute: ({ count }) => count.toFixed() },
})

// @ts-expect-error Only `edit` changes a draft.
draft.values = { id: 'a' }
// @ts-expect-error A ref of the wrong type.
useTool({ ...named, enabled: ref('yes'), execute: () => 1 })
// @ts-expect-error An object is no key.
useToolScope({ resetKey: ref({ id: 1 }) })

// A template ref may hold an element or a component, or nothing yet.
useToolScope({ modal: true, element: ref<HTMLElement>() })
useTool({ ...named, element: ref<ComponentPublicInstance | null>(null), execute() {} })
// @ts-expect-error -- no selector
useToolScope({ element: '#panel' })

useListTool({
  ...named,
  enabled: ref(true),
  model: { get: () => ({ filters: {}, page: 1, rows: [{ id: 1 }], total: 1 }), set() {} },
  columns: () => ['id'],
  actions: [
    {
      ...named,
      title: () => 'Do it',
      inputSchema: computed(() => zod),
      each: (row, input) =>
        expectTypeOf([row.id, input] as const).toEqualTypeOf<readonly [number, Parsed]>(),
    },
  ],
})

useMcpTools({
  client: shallowRef<Client>(),
  tools: {
    refund: {
      enabled: ref(true),
      bind: { id: ref(1) },
      confirm: (input) => `Refund ${String(input.id)}`,
    },
  },
})
