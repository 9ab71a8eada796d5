import { useMutation, useQueryClient } from '@tanstack/react-query'
import { euros, passkeyFromCents } from '@toolmount/api/desk'
import { sessionQuery } from '../api.js'
import { useWorkspace } from '../shell/useWorkspace.js'
import { Button } from '../ui/Button.js'
import { Notice } from '../ui/Notice.js'
import { useCurrentError } from '../ui/useCurrentError.js'
import { enrolPasskey } from './passkey.js'

export function PasskeyNotice() {
  const { user } = useWorkspace()
  const queryClient = useQueryClient()
  const enrol = useMutation({
    mutationFn: () => enrolPasskey(user.id),
    onSuccess: () => queryClient.invalidateQueries(sessionQuery),
  })
  const error = useCurrentError(enrol)

  if (user.hasPasskey) return <Notice tone="info">You will be asked for your passkey.</Notice>
  return (
    <Notice tone={error ? 'error' : 'info'}>
      {error
        ? `The passkey could not be confirmed. ${error.message}`
        : `Refunding ${euros(passkeyFromCents)} or more of an order needs a passkey.`}
      <Button disabled={enrol.isPending} onClick={() => enrol.mutate()}>
        Set up a passkey
      </Button>
    </Notice>
  )
}
