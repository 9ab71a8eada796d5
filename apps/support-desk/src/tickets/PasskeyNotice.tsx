import { useMutation, useQueryClient } from '@tanstack/react-query'
import { euros, passkeyFromCents } from '@toolmount/api/desk'
import { sessionQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Notice } from '../ui/Notice.js'
import { enrolPasskey } from './passkey.js'

export function PasskeyNotice() {
  const { user } = useWorkspace()
  const queryClient = useQueryClient()
  const enrol = useMutation({
    mutationFn: enrolPasskey,
    onSettled: () => queryClient.invalidateQueries(sessionQuery),
  })

  if (user.hasPasskey) return <Notice tone="info">You will be asked for your passkey.</Notice>
  return (
    <Notice tone={enrol.error ? 'error' : 'info'}>
      {enrol.error
        ? `No passkey was set up. ${enrol.error.message}`
        : `Refunding ${euros(passkeyFromCents)} or more of an order needs a passkey.`}
      <button type="button" disabled={enrol.isPending} onClick={() => enrol.mutate()}>
        Set up a passkey
      </button>
    </Notice>
  )
}
