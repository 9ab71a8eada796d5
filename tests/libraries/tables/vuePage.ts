import { QueryClient, useQuery, VueQueryPlugin } from '@tanstack/vue-query'
import { useTool, useToolPending } from '@toolmount/vue'
import { computed, createApp, h, onWatcherCleanup, reactive, ref, watch, watchEffect } from 'vue'
import {
  DEBOUNCE_MS,
  firstView,
  Id,
  library,
  pollMs,
  queries,
  request,
  urlOf,
  View,
} from './shared.js'

const queryClient = new QueryClient({ defaultOptions: { queries } })

const useTasks = {
  'TanStack Query in Vue'(url) {
    const { data, error, fetchStatus } = useQuery({
      queryKey: [url],
      queryFn: ({ queryKey }) => request(queryKey[0]),
    })
    const loading = computed(() => fetchStatus.value !== 'idle')
    return { data, error, loading, invalidate: () => void queryClient.invalidateQueries() }
  },
  'a plain loading ref'(url) {
    const [data, error, loading, version] = [ref(), ref(), ref(false), ref(0)]
    watchEffect(async (onCleanup) => {
      let isLatest = true
      onCleanup(() => (isLatest = false))
      void version.value
      loading.value = true
      const [loaded] = await Promise.allSettled([request(url.value)])
      if (!isLatest) return
      data.value = loaded.value
      error.value = loaded.reason
      loading.value = false
    })
    const invalidate = () => void version.value++
    if (pollMs) setInterval(() => loading.value || invalidate(), pollMs)
    return { data, error, loading, invalidate }
  },
}[library]

function useDebounced(read) {
  const debounced = ref(read())
  watch(read, (value) => {
    const timer = setTimeout(() => (debounced.value = value), DEBOUNCE_MS)
    onWatcherCleanup(() => clearTimeout(timer))
  })
  return debounced
}

function setup() {
  const view = reactive({ ...firstView })
  const search = useDebounced(() => view.search)
  const url = computed(() => urlOf({ ...view, search: search.value }))
  const { data, error, loading, invalidate } = useTasks(url)
  useToolPending(() => loading.value || search.value !== view.search)

  function result() {
    if (error.value) throw error.value
    return data.value
  }
  useTool({
    name: 'show_tasks',
    description: 'Filter, search or page the tasks.',
    inputSchema: View,
    execute: (change) => Object.assign(view, change),
    result,
  })
  useTool({
    name: 'archive_task',
    description: 'Take a task off the list.',
    inputSchema: Id,
    execute: ({ id }) => request(`/api/tasks?id=${id}`, 'DELETE').then(invalidate),
    result,
  })
  return () => data.value?.rows.map(({ id, title }) => h('li', { key: id }, title))
}

createApp({ setup }).use(VueQueryPlugin, { queryClient }).mount('main')
