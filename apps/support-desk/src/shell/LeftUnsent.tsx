import type { User } from '@toolmount/api/desk'
import { useToolActivity } from '@toolmount/react'
import { useState } from 'react'
import { useLocation } from 'react-router'
import { replyAddress, useKeptText } from '../forms/useKeptForm.js'
import { isInDoubt, mayBeSaved } from '../receipts/Receipt.js'
import { useReceipts } from '../receipts/useReceipts.js'
import { Notice } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'

interface Departure {
  user: User
  page: string
}

/** Says what became of a draft or a request for approval whose user has just left the screen. */
export function LeftUnsent({ user }: { user?: User | null }) {
  const { pathname } = useLocation()
  const [shown, setShown] = useState(user)
  const [departure, setDeparture] = useState<Departure | null>()
  if (user?.id !== shown?.id) {
    setShown(user)
    setDeparture(shown && { user: shown, page: pathname })
  } else if (departure && departure.page !== pathname) {
    setDeparture(null)
  }
  return departure && <Outcome key={departure.user.id} {...departure} />
}

/** Someone else may be reading, so it names no customer and no amount. */
function Outcome({ user, page }: Departure) {
  const [at] = useState(Date.now)
  const receipts = useReceipts(user.id).all.filter((receipt) => receipt.page.split('#')[0] === page)
  const forms = [useKeptText(user.id, page), useKeptText(user.id, replyAddress(page))]
  const hasDraft = forms.some(({ isFilled }) => isFilled)
  const wasAsking = useToolActivity().some(
    (event) => event.type === 'confirmation' && event.action === 'withdrawn' && event.at >= at,
  )

  if (receipts.some((receipt) => mayBeSaved(receipt) || isInDoubt(receipt))) {
    return (
      <Notice tone="error" ref={reveal}>
        What {user.name} last sent from this page may have gone through. Sign in as {user.name} in
        this tab to find out.
      </Notice>
    )
  }
  if (!hasDraft && !wasAsking) return null
  return (
    <Notice tone="info" ref={reveal}>
      {user.name} was signed out before the {hasDraft ? 'draft' : 'request'} on this page was sent.
      Nothing was paid or sent for it.
      {hasDraft && ' It is kept for their next sign-in in this tab.'}
    </Notice>
  )
}
