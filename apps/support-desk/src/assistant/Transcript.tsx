import type { Failure } from '@toolmount/react'
import {
  getToolName,
  isToolUIPart,
  type DynamicToolUIPart,
  type ToolUIPart,
  type UIMessage,
} from 'ai'
import type { ReactNode } from 'react'

type CallPart = ToolUIPart | DynamicToolUIPart

const steps: Record<string, string> = {
  get_page_context: 'Look at the page',
  open_page: 'Go to another page',
  filter_results: 'Look through the tickets',
  change_tickets: 'Change tickets',
  open_ticket: 'Open a ticket',
  get_ticket: 'Read the ticket',
  prepare_reply: 'Draft a reply',
  send_reply: 'Send the reply',
  prepare_ticket_change: 'Propose a change',
  save_ticket_change: 'Save the change',
  prepare_refund: 'Draft a refund',
  send_refund: 'Send the refund',
  run_diagnostics: 'Run diagnostics',
  prepare_support_request: 'Draft a request',
  create_support_ticket: 'Send the request',
}

const failures: Record<string, string> = {
  declined: 'Not approved',
  expired: 'Not approved',
  cancelled: 'Stopped',
  conflict: 'Your edit stays',
  stale: 'Page changed',
  forbidden: 'Not allowed',
  outcome_unknown: 'May have run',
}

function outcomeOf(part: CallPart, isLive: boolean) {
  if (part.state === 'output-error') return 'Failed'
  // Stop or a reload came before its answer, which says nothing of whether it ran.
  if (part.state !== 'output-available') return isLive ? 'Working' : 'Interrupted'
  const answer = part.output as Failure | null
  return answer?.ok === false ? (failures[answer.code] ?? 'Failed') : 'Done'
}

function Step({ part, isLive }: { part: CallPart; isLive: boolean }) {
  const tool = getToolName(part)
  const outcome = outcomeOf(part, isLive)
  return (
    <details className="step">
      <summary>
        {steps[tool] ?? 'Try an unknown step'}{' '}
        <span className={outcome === 'Done' ? 'badge ok' : 'badge'}>{outcome}</span>
      </summary>
      <pre>
        {JSON.stringify(
          { tool, input: part.input, answer: part.output ?? part.errorText },
          null,
          2,
        )}
      </pre>
    </details>
  )
}

interface Props {
  messages: UIMessage[]
  isBusy: boolean
  children: ReactNode
}

/** The model's words are shown as text: a customer's message may have put markup in its mouth. */
export const Transcript = ({ messages, isBusy, children }: Props) => (
  <div className="transcript" role="log" aria-label="Conversation" tabIndex={0}>
    <div className="stack">
      {messages.flatMap((message) =>
        message.parts.map((part, at) => {
          const key = `${message.id} ${at}`
          if (isToolUIPart(part)) {
            return <Step key={key} part={part} isLive={isBusy && message === messages.at(-1)} />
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
      {children}
    </div>
  </div>
)
