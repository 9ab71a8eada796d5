import {
  generateAuthenticationOptions,
  generateRegistrationOptions,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
  type AuthenticationResponseJSON,
  type RegistrationResponseJSON,
} from '@simplewebauthn/server'
import type { Queries, Writer } from '../database/openDatabase.js'
import { ApiError } from '../http/ApiError.js'
import type { DeskEnv } from './requireUser.js'

type Caller = Pick<DeskEnv['Variables'], 'user' | 'site'>

const challengeLifetimeMs = 2 * 60_000
const enrolment = 'enrol'

const rpID = ({ site }: Caller) => new URL(site.origin).hostname

export const findPasskey = (db: Queries, userId: string) =>
  db.get<{ id: string; publicKey: ArrayBuffer; counter: number }>(
    'SELECT credential_id AS id, public_key AS publicKey, counter FROM desk_passkeys WHERE user_id = ?',
    [userId],
  )

async function requirePasskey(db: Queries, { user }: Caller) {
  const passkey = await findPasskey(db, user.id)
  if (!passkey) throw new ApiError(403, 'passkey_required', 'Set up a passkey first.')
  return { ...passkey, publicKey: new Uint8Array(passkey.publicKey) }
}

// If a session alone could replace the passkey, the passkey would prove no more than the session.
async function refuseSecondPasskey(db: Queries, { user }: Caller) {
  if (await findPasskey(db, user.id)) {
    throw new ApiError(409, 'passkey_exists', 'This user already has a passkey.')
  }
}

async function saveChallenge(tx: Writer, { user }: Caller, purpose: string, challenge: string) {
  await tx.run('DELETE FROM desk_challenges WHERE expires_at <= ?', [Date.now()])
  await tx.run('INSERT INTO desk_challenges VALUES (?, ?, ?, ?)', [
    challenge,
    user.id,
    purpose,
    Date.now() + challengeLifetimeMs,
  ])
}

/** A challenge is good once, for the user and the purpose that it was made for. */
const expectations = (tx: Writer, caller: Caller, purpose: string) => ({
  expectedOrigin: caller.site.origin,
  expectedRPID: rpID(caller),
  async expectedChallenge(challenge: string) {
    const { changes } = await tx.run(
      'DELETE FROM desk_challenges WHERE challenge = ? AND user_id = ? AND purpose = ? AND expires_at > ?',
      [challenge, caller.user.id, purpose, Date.now()],
    )
    return changes === 1
  },
})

function refuseProof(): never {
  throw new ApiError(403, 'passkey_refused', 'The passkey proof is not valid for this request.')
}

export async function beginEnrolment(tx: Writer, caller: Caller) {
  await refuseSecondPasskey(tx, caller)
  const options = await generateRegistrationOptions({
    rpName: 'Harbour Desk',
    rpID: rpID(caller),
    userName: caller.user.name,
    authenticatorSelection: { residentKey: 'preferred', userVerification: 'required' },
  })
  await saveChallenge(tx, caller, enrolment, options.challenge)
  return options
}

export async function finishEnrolment(tx: Writer, caller: Caller, response: unknown) {
  await refuseSecondPasskey(tx, caller)
  const { registrationInfo } = await verifyRegistrationResponse({
    response: response as RegistrationResponseJSON,
    ...expectations(tx, caller, enrolment),
  }).catch(refuseProof)
  const { id, publicKey, counter } = registrationInfo?.credential ?? refuseProof()
  await tx.run('INSERT INTO desk_passkeys VALUES (?, ?, ?, ?)', [
    caller.user.id,
    id,
    publicKey,
    counter,
  ])
}

export async function beginProof(tx: Writer, caller: Caller, purpose: string) {
  const { id } = await requirePasskey(tx, caller)
  const options = await generateAuthenticationOptions({
    rpID: rpID(caller),
    allowCredentials: [{ id }],
    userVerification: 'required',
  })
  await saveChallenge(tx, caller, purpose, options.challenge)
  return options
}

/** Throws unless `proof` is the user's signature on a challenge made for `purpose`. */
export async function checkProof(tx: Writer, caller: Caller, purpose: string, proof: unknown) {
  const { verified, authenticationInfo } = await verifyAuthenticationResponse({
    response: proof as AuthenticationResponseJSON,
    credential: await requirePasskey(tx, caller),
    ...expectations(tx, caller, purpose),
  }).catch(refuseProof)
  if (!verified) refuseProof()
  await tx.run('UPDATE desk_passkeys SET counter = ? WHERE user_id = ?', [
    authenticationInfo.newCounter,
    caller.user.id,
  ])
}
