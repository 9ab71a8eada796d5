import {
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser'
import { ToolError } from '@toolmount/react'
import { requestAs } from '../api.js'

export async function enrolPasskey(userId: string) {
  const optionsJSON = await requestAs<PublicKeyCredentialCreationOptionsJSON>(
    userId,
    '/passkey/challenge',
    { method: 'POST' },
  )
  await requestAs(userId, '/passkey', { body: await startRegistration({ optionsJSON }) })
}

/** Has the person sign a challenge that the server accepts for this order and amount only. */
export async function proveRefund(
  userId: string,
  orderId: number,
  amountCents: number,
  signal: AbortSignal,
) {
  const optionsJSON = await requestAs<PublicKeyCredentialRequestOptionsJSON>(
    userId,
    `/orders/${orderId}/refunds/challenge`,
    { body: { amountCents }, signal },
  )
  signal.addEventListener('abort', () => WebAuthnAbortService.cancelCeremony())
  return startAuthentication({ optionsJSON }).catch(() => {
    // The person reads this too, after their own press of Send.
    throw new ToolError('declined', 'The passkey prompt was closed, or the passkey did not work.')
  })
}
