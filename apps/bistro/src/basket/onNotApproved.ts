import { useToolActivity } from '@toolmount/vue'
import { computed, watch } from 'vue'

/** Calls `listener` when a confirmation of `tool` closes without the person's yes. */
export function onNotApproved(tool: string, listener: () => void) {
  const activity = useToolActivity()
  const confirmations = computed(() =>
    activity.value.flatMap((event) =>
      event.type === 'confirmation' && event.tool === tool ? event : [],
    ),
  )
  watch(
    () => confirmations.value.at(-1),
    (latest) => {
      if (latest?.action === 'declined' || latest?.action === 'withdrawn') listener()
    },
  )
}
