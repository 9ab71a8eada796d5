import { ref, watch, type Ref } from 'vue'

function read(item: string): object | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(item) ?? '')
  } catch {
    return undefined
  }
}

/** State that outlasts a reload of this tab. */
export function useStored<State extends object>(item: string, initial: State) {
  const state = ref({ ...initial, ...read(item) }) as Ref<State>
  const write = () => sessionStorage.setItem(item, JSON.stringify(state.value))
  watch(state, write, { deep: true, flush: 'sync' })
  return state
}
