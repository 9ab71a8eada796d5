import { ref, shallowRef, watch } from 'vue'
import { isConnectionError, reconnects } from '../api.js'

/** Data from the server. Only the latest load is shown, and one that an outage cut off is repeated. */
export function useLoader<Data>(fetchData: () => Promise<Data>) {
  const data = shallowRef<Data>()
  const error = shallowRef<Error>()
  const loading = ref(false)
  let latest: Promise<Data> | undefined

  async function load() {
    const mine = (latest = fetchData())
    loading.value = true
    error.value = undefined
    try {
      const loaded = await mine
      if (latest === mine) data.value = loaded
      return loaded
    } catch (thrown) {
      if (latest === mine) error.value = thrown as Error
      throw thrown
    } finally {
      if (latest === mine) loading.value = false
    }
  }

  /** As `load`, for a caller that leaves the outcome to the screen. */
  const refresh = () => void load().catch(() => {})

  watch(reconnects, () => isConnectionError(error.value) && refresh())

  return { data, error, loading, load, refresh }
}
