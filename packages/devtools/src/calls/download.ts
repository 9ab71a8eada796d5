import type { SavedJournal } from '@toolmount/core/internal'

/** Some browsers read the address only after they have asked where to save. */
const KEEP_MS = 60_000

export function download(journal: SavedJournal): void {
  const link = document.createElement('a')
  link.download = 'toolmount-journal.json'
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(journal, null, 2)], { type: 'application/json' }),
  )
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS)
}
