import { useConfirmation } from '@toolmount/react'
import { AlertDialog } from 'radix-ui'

export function RadixConfirm() {
  const { request, approve, decline } = useConfirmation()
  return (
    <AlertDialog.Root open={!!request} onOpenChange={decline}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="overlay" />
        <AlertDialog.Content className="content">
          <AlertDialog.Title>{request?.title}</AlertDialog.Title>
          <AlertDialog.Description>An AI agent asks for your approval.</AlertDialog.Description>
          {request?.retry && <p>An earlier attempt may have taken effect.</p>}
          {Object.entries(request?.details ?? {}).map(([label, value]) => (
            <p key={label}>{`${label}: ${value}`}</p>
          ))}
          {request?.changes?.map(({ field, label, from, to }) => (
            <p key={field}>
              {label}: <del>{from}</del> <ins>{to ?? 'changed'}</ins>
            </p>
          ))}
          <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
          <button onClick={approve}>{request?.confirmLabel ?? 'Confirm'}</button>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  )
}
