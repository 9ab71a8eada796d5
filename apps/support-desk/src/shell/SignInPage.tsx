import { mayRefund, type User } from '@toolmount/api/desk'
import { Notice } from '../ui/Notice.js'
import { PageHeading } from '../ui/PageHeading.js'
import { roleNames, useSwitchUser } from './useSwitchUser.js'

export function SignInPage({ demoUsers }: { demoUsers: User[] }) {
  const switchUser = useSwitchUser(null)

  return (
    <>
      <PageHeading title="Sign in">Choose a demo user. No password is needed.</PageHeading>
      {switchUser.error && <Notice tone="error">{switchUser.error.message}</Notice>}
      <ul className="card rows">
        {demoUsers.map((user) => (
          <li key={user.id}>
            <button className="row" onClick={() => switchUser.mutate(user.id)}>
              <span className="row-text">
                <strong>{user.name}</strong>
                <span className="muted">
                  {roleNames[user.role]} at {user.account}
                </span>
              </span>
              <span className="badge">{mayRefund(user) ? 'May refund' : 'May not refund'}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}
