// The page that dialog.e2e.ts drives.
import * as Radix from '@radix-ui/react-dialog'
import { createRoot } from 'react-dom/client'
import { showDialog } from '../src/dialog/showDialog.js'

const refund = {
  callId: '1',
  tool: 'send_refund',
  title: 'Send this refund?',
  details: { Order: 'A-1042', Amount: '€12.50', Recipient: 'Maya Lindqvist, Visa ending 4242' },
}

const fixture = {
  answer: undefined,
  controller: new AbortController(),
  ask(request, options) {
    fixture.answer = 'open'
    showDialog({ ...refund, ...request }, fixture.controller, options).then((answer) => {
      fixture.answer = answer
    })
  },
  openRadix() {
    createRoot(document.body.appendChild(document.createElement('div'))).render(
      <Radix.Root defaultOpen>
        <Radix.Portal>
          <Radix.Overlay style={{ position: 'fixed', inset: 0 }} />
          <Radix.Content id="radix" aria-describedby={undefined} style={{ position: 'fixed' }}>
            <Radix.Title>Edit order</Radix.Title>
            <input aria-label="Note" />
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>,
    )
  },
}
Object.assign(window, { fixture })
