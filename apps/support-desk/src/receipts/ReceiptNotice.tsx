import { useQuery } from '@tanstack/react-query'
import { recheckMs } from '../createQueryClient.js'
import { Notice, type Tone } from '../ui/Notice.js'
import { reveal } from '../ui/reveal.js'
import { isInDoubt, type Receipt } from './Receipt.js'
import { useReceipts } from './useReceipts.js'

const advice = 'Sending it again unchanged is safe. Anything else counts as a new one.'

function describe({ state, name, message = '' }: Receipt): [Tone, string] {
  switch (state) {
    case 'sending':
      return ['info', `Sending ${name}… It is under way, and cannot be stopped.`]
    case 'done':
      return ['success', message]
    case 'replayed':
      return [
        'info',
        `Nothing new was sent: ${name} had already gone through earlier. For a second one, enter it again.`,
      ]
    case 'refused':
      return ['error', `This attempt to send ${name} was refused. ${message}`]
    case 'unknown':
      return [
        'error',
        `No clear answer came from the server, so ${name} may have gone through. ${advice}`,
      ]
    case 'missing':
      return ['error', `The server has no record of ${name}, but it may still arrive. ${advice}`]
    case 'found':
      return ['info', `The reply was lost, but ${name} did go through. There is no need to resend.`]
  }
}

export function ReceiptNotice({ userId, receipt }: { userId: string; receipt: Receipt }) {
  const { check, dismiss } = useReceipts(userId)
  useQuery({
    queryKey: ['commit', userId, receipt.key, receipt.sentAt],
    queryFn: () => check(receipt),
    enabled: isInDoubt(receipt),
    refetchInterval: recheckMs,
  })

  if (receipt.isDismissed) return null
  const [tone, text] = describe(receipt)
  return (
    <Notice key={receipt.state} tone={tone} ref={reveal}>
      {text}
      {(receipt.state === 'found' || receipt.state === 'missing') && (
        <button type="button" onClick={() => dismiss(receipt)}>
          Dismiss
        </button>
      )}
    </Notice>
  )
}
