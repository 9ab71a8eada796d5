import {
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser'
import { ToolError } from '@toolmount/react'
import { requestAs } from '../api.js'

/** A browser does not say which of the two it was. */
export const passkeyAdvice =
  'The passkey prompt was closed, or this device does not have your passkey. If you set it up on another device, choose that one in the prompt, or send the refund from there.'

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
    throw new ToolError('declined', passkeyAdvice)
  })
}
