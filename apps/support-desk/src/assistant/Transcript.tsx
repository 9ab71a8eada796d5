import type { Failure } from '@toolmount/react'
import {
  getToolName,
  isToolUIPart,
  type DynamicToolUIPart,
  type ToolUIPart,
  type UIMessage,
} from 'ai'

type CallPart = ToolUIPart | DynamicToolUIPart

function outcomeOf(part: CallPart, isLive: boolean) {
  if (part.state === 'output-error') return 'failed'
  if (part.state !== 'output-available') return isLive ? 'running' : 'stopped'
  const answer = part.output as Partial<Failure> | null
  return answer?.ok === false ? String(answer.code).replaceAll('_', ' ') : 'ok'
}

function ToolCall({ part, isLive }: { part: CallPart; isLive: boolean }) {
  const outcome = outcomeOf(part, isLive)
  return (
    <details className="tool-call">
      <summary>
        <code>{getToolName(part)}</code>{' '}
        <span className={outcome === 'ok' ? 'badge ok' : 'badge'}>{outcome}</span>
      </summary>
      <pre>
        {JSON.stringify({ input: part.input, answer: part.output ?? part.errorText }, null, 2)}
      </pre>
    </details>
  )
}

/** The model's words are shown as text: a customer's message may have put markup in its mouth. */
export function Transcript({ messages, isBusy }: { messages: UIMessage[]; isBusy: boolean }) {
  return (
    <div className="transcript" role="log" aria-label="Conversation" tabIndex={0}>
      <div className="stack">
        {messages.flatMap((message) =>
          message.parts.map((part, at) => {
            const key = `${message.id} ${at}`
            if (isToolUIPart(part)) {
              return (
                <ToolCall key={key} part={part} isLive={isBusy && message === messages.at(-1)} />
              )
            }
            return (
              part.type === 'text' &&
              part.text && (
                <p key={key} data-from={message.role}>
                  {part.text}
                </p>
              )
            )
          }),
        )}
      </div>
    </div>
  )
}
