import type { User } from '@toolmount/api/desk'
import { useReceipts } from '../receipts/useReceipts.js'
import { Avatar } from '../ui/Avatar.js'
import { Button } from '../ui/Button.js'
import { roleNames, type SwitchProps } from './useSwitchUser.js'

/** Buttons and not a `<select>`, in which one arrow key would change the user. */
export function UserMenu({ user, demoUsers, switchTo }: SwitchProps & { user: User }) {
  // The next user would not be told how it ended.
  const isSending = useReceipts(user.id).all.some(({ state }) => state === 'sending')
  const item = { popoverTarget: 'user-menu', disabled: isSending }

  return (
    <>
      <button className="user" popoverTarget="user-menu" aria-label={`Signed in as ${user.name}`}>
        <Avatar name={user.name} />
        <span>{user.name}</span>
      </button>
      <div id="user-menu" className="menu" popover="auto">
        <p>
          <strong>{user.name}</strong>
          <span className="muted">
            {roleNames[user.role]} at {user.account}
          </span>
        </p>
        {demoUsers
          .filter(({ id }) => id !== user.id)
          .map(({ id, name, role, account }) => (
            <Button key={id} {...item} onClick={() => switchTo(id)}>
              Switch to {name}
              <span className="muted">
                {roleNames[role]} at {account}
              </span>
            </Button>
          ))}
        <Button {...item} onClick={() => switchTo(null)}>
          Sign out
        </Button>
      </div>
    </>
  )
}
