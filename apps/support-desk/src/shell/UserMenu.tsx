import type { User } from '@toolmount/api/desk'
import { useReceipts } from '../receipts/useReceipts.js'
import { roleNames, useSwitchUser } from './useSwitchUser.js'

export function UserMenu({ user, demoUsers }: { user: User; demoUsers: User[] }) {
  const switchUser = useSwitchUser(user.id)
  // The next user would not be told how it ended.
  const isSending = useReceipts(user.id).all.some(({ state }) => state === 'sending')
  const accounts = [...new Set(demoUsers.map(({ account }) => account))]

  return (
    <div className="user-menu">
      {switchUser.error && <p role="alert">{switchUser.error.message}</p>}
      <select
        aria-label="Signed in as"
        value={user.id}
        disabled={isSending}
        onChange={(event) => switchUser.mutate(event.target.value)}
      >
        {accounts.map((account) => (
          <optgroup key={account} label={account}>
            {demoUsers
              .filter((other) => other.account === account)
              .map(({ id, name, role }) => (
                <option key={id} value={id}>
                  {name} · {roleNames[role]}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <button disabled={isSending} onClick={() => switchUser.mutate(null)}>
        Sign out
      </button>
    </div>
  )
}
