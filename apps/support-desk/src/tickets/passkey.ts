import {
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser'
import { request } from '../api.js'

export async function enrolPasskey() {
  const optionsJSON = await request<PublicKeyCredentialCreationOptionsJSON>('/passkey/challenge', {
    method: 'POST',
  })
  await request('/passkey', { body: await startRegistration({ optionsJSON }) })
}

/** Has the person sign a challenge that the server accepts for this order and amount only. */
export async function proveRefund(orderId: number, amountCents: number, signal: AbortSignal) {
  const optionsJSON = await request<PublicKeyCredentialRequestOptionsJSON>(
    `/orders/${orderId}/refunds/challenge`,
    { body: { amountCents }, signal },
  )
  signal.addEventListener('abort', () => WebAuthnAbortService.cancelCeremony())
  return startAuthentication({ optionsJSON })
}
