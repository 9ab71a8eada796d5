import { watch } from 'vue'

const storageKey = 'bistro.basket'

interface Draft<Values> {
  values: Values | undefined
  edit(values: Values): unknown
}

/** Saves the basket in this tab, and brings it back as the person's own once `isReady`. */
export function keepAcrossReloads<Values>(draft: Draft<Values>, isReady: () => boolean) {
  const saved = sessionStorage.getItem(storageKey)
  if (saved) watch(isReady, () => draft.edit(JSON.parse(saved)), { once: true })
  watch(
    () => draft.values,
    (values) => sessionStorage.setItem(storageKey, values ? JSON.stringify(values) : ''),
  )
}
