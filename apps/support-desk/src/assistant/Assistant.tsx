import { useRef, type KeyboardEvent, type SyntheticEvent } from 'react'
import * as z from 'zod'
import { Button } from '../ui/Button.js'
import { Notice } from '../ui/Notice.js'
import { useTabStore } from '../useTabStore.js'
import './assistant.css'
import type { AssistantProps } from './AssistantPane.js'
import { Transcript } from './Transcript.js'
import { useAssistant } from './useAssistant.js'

const Message = z.string().catch('')

const examples = ['Refund Hannah’s zip', 'Give me the unassigned tickets', 'Draft a reply to Chloé']

export function Assistant(props: AssistantProps) {
  const chat = useAssistant(props)
  const { value: text, set: setText } = useTabStore(props.userId, 'assistant', Message)
  const field = useRef<HTMLTextAreaElement>(null)

  /** The button that was pressed goes or is disabled, so the focus moves to the field. */
  const thenFocus = (action: () => unknown) => () => {
    action()
    field.current?.focus()
  }

  function send(event: SyntheticEvent) {
    event.preventDefault()
    if (chat.isBusy || !text.trim()) return
    chat.send(text)
    setText('')
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) send(event)
  }

  const startAfresh = () => setText([chat.startAfresh(), text].filter(Boolean).join('\n'))

  return (
    <>
      <div className="card-heading">
        <h2>Assistant</h2>
        <span className="muted" role="status">
          {chat.isBusy && 'Working…'}
        </span>
        {/* Not in Send's place, or a double tap would stop what it had started. */}
        <Button disabled={!chat.isBusy} onClick={thenFocus(chat.stop)}>
          Stop
        </Button>
        <Button disabled={!chat.messages.length} onClick={thenFocus(startAfresh)}>
          New chat
        </Button>
      </div>
      <Transcript messages={chat.messages} isBusy={chat.isBusy}>
        {chat.messages.length === 0 && (
          <div className="examples">
            <p className="muted">It drafts on the page, and asks you before anything is sent.</p>
            {examples.map((example) => (
              <Button key={example} onClick={thenFocus(() => setText(example))}>
                {example}
              </Button>
            ))}
          </div>
        )}
        {chat.problem && (
          <Notice tone="error">
            {chat.problem}
            <Button onClick={thenFocus(() => chat.send())}>Try again</Button>
          </Notice>
        )}
      </Transcript>
      <form onSubmit={send}>
        <textarea
          ref={field}
          aria-label="Message to the assistant"
          placeholder="Ask the assistant"
          rows={1}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        <Button type="submit" className="primary" disabled={chat.isBusy}>
          Send
        </Button>
      </form>
    </>
  )
}
