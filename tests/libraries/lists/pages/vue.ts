import Aura from '@primeuix/themes/aura'
import { useQuery, VueQueryPlugin } from '@tanstack/vue-query'
import * as nine from '@tanstack/vue-table'
import { fromTanStackTable, toolmount, useListTool } from '@toolmount/vue'
import 'element-plus/dist/index.css'
import PrimeVue from 'primevue/config'
import { computed, createApp, h } from 'vue'
import * as eight from 'vue-table-8'
import ElementTasks from './ElementTasks.vue'
import { allTasks, draw, NO_TASKS, version8, version9 } from './inMemory'
import PrimeTasks from './PrimeTasks.vue'
import { taskOptions } from './tasks'

const onOpen = (task) => (document.title = task.title)

const inMemory = (useTable, options) => ({
  inheritAttrs: false,
  setup() {
    const { data, error, fetchStatus, refetch } = useQuery(allTasks)
    const table = useTable({ ...options, data: computed(() => data.value ?? NO_TASKS) })
    const status = () => ({ loading: fetchStatus.value !== 'idle', error: error.value })
    useListTool({ ...taskOptions(onOpen, refetch), model: fromTanStackTable(table, status) })
    return () => draw(h, table)
  },
})

const pages = {
  'TanStack Table 8': inMemory(eight.useVueTable, version8(eight)),
  'TanStack Table 9': inMemory(nine.useTable, version9(nine)),
  PrimeVue: PrimeTasks,
  'Element Plus': ElementTasks,
}

createApp(pages[window.library], { onOpen })
  .use(VueQueryPlugin, { queryClientConfig: { defaultOptions: { queries: { retry: false } } } })
  .use(PrimeVue, { theme: { preset: Aura } })
  .use(toolmount())
  .mount('main')
