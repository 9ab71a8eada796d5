import { useChat } from '@ai-sdk/react'
import { usePageAgent } from '@toolmount/react'
import { isTextUIPart } from 'ai'
import { useEffect, useState, type FormEvent } from 'react'
import * as z from 'zod'
import { Notice } from '../ui/Notice.js'
import { useTabStore } from '../useTabStore.js'
import './assistant.css'
import { createChat, isDueForPause } from './createChat.js'
import { Transcript } from './Transcript.js'

const Message = z.string().catch('')

/** The browser's own words for a lost connection differ, and help nobody. */
const explain = (error: Error) =>
  error instanceof TypeError ? 'The connection to the server was lost.' : error.message

export function Assistant({ userId }: { userId: string }) {
  const agent = usePageAgent()
  const [chat, setChat] = useState(() => createChat(agent))
  const { messages, status, error } = useChat({ chat })
  const { value: text, set: setText } = useTabStore(userId, 'assistant', Message)
  const isBusy = status === 'submitted' || status === 'streaming'
  useEffect(() => () => void chat.stop(), [chat])

  function send(event: FormEvent) {
    event.preventDefault()
    if (isBusy || !text.trim()) return
    void chat.sendMessage({ text })
    setText('')
  }

  // Not `regenerate`, which would make the model forget the calls that it has already made.
  const carryOn = () => void chat.sendMessage()

  function startNewChat() {
    const unanswered = messages.at(-1)?.role === 'user' ? messages.at(-1) : undefined
    if (!text) setText(unanswered?.parts.find(isTextUIPart)?.text ?? '')
    setChat(createChat(agent))
  }

  return (
    <section className="card assistant" aria-label="Assistant">
      <details open>
        <summary>
          <h2>Assistant</h2>{' '}
          <span className="muted" role="status">
            {isBusy && 'Working…'}
          </span>
        </summary>
        <form className="stack" onSubmit={send}>
          {messages.length > 0 && <Transcript messages={messages} isBusy={isBusy} />}
          {error && (
            <Notice tone="error">
              {explain(error)}
              <button type="button" onClick={carryOn}>
                Try again
              </button>
            </Notice>
          )}
          {status === 'ready' && isDueForPause(messages) && (
            <Notice tone="info">
              The assistant has paused after many steps.
              <button type="button" onClick={carryOn}>
                Carry on
              </button>
            </Notice>
          )}
          <input
            aria-label="Message to the assistant"
            placeholder={messages.length ? 'Your message' : 'Try “Refund Hannah’s zip”'}
            autoComplete="off"
            enterKeyHint="send"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <div className="actions">
            <button className="primary" disabled={isBusy}>
              Send
            </button>
            <button type="button" disabled={!isBusy} onClick={chat.stop}>
              Stop
            </button>
            <button type="button" disabled={isBusy || !messages.length} onClick={startNewChat}>
              New chat
            </button>
          </div>
        </form>
      </details>
    </section>
  )
}
