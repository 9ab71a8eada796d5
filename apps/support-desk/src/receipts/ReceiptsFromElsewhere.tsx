import { useEffect, useEffectEvent } from 'react'
import { matchPath, useLocation } from 'react-router'
import { isAnswered, pageLoad } from './Receipt.js'
import { ReceiptNotice } from './ReceiptNotice.js'
import { useReceipts } from './useReceipts.js'

/** Follows the person with each send that they left before they knew how it ended. */
export function ReceiptsFromElsewhere({ userId }: { userId: string }) {
  const { pathname } = useLocation()
  const receipts = useReceipts(userId)

  // An answer is shown on one page only, whether a link or the address bar leads away from it.
  const clearAnswered = useEffectEvent(() => receipts.clearAnswered())
  useEffect(() => () => clearAnswered(), [pathname])

  return receipts.all
    .filter(({ page }) => !matchPath(page.split('#')[0]!, pathname))
    .filter((receipt) => !isAnswered(receipt) || receipt.pageLoad === pageLoad)
    .map((receipt) => <ReceiptNotice key={receipt.key} userId={userId} receipt={receipt} />)
}
