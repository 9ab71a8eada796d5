import { mayRefund } from '@toolmount/api/desk'
import { Avatar } from '../ui/Avatar.js'
import { PageHeading } from '../ui/PageHeading.js'
import { roleNames, type SwitchProps } from './useSwitchUser.js'

export const SignInPage = ({ demoUsers, switchTo }: SwitchProps) => (
  <div className="sign-in stack">
    <PageHeading title="Sign in">Choose a demo user. No password is needed.</PageHeading>
    <ul className="card">
      {demoUsers.map((user) => (
        <li key={user.id}>
          <button onClick={() => switchTo(user.id)}>
            <Avatar name={user.name} />
            <span className="who">
              <strong>{user.name}</strong>
              <span className="muted">
                {roleNames[user.role]} at {user.account}
              </span>
            </span>
            {mayRefund(user) && <span className="badge">May refund</span>}
          </button>
        </li>
      ))}
    </ul>
  </div>
)
