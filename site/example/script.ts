// Stands in for a model. Like one, it knows the page only through the tools' answers.

interface Answer {
  rows: { id: number; subject: string }[]
  draftId: string
  done: number[]
}

/** Calls one of the page's tools, and throws if the answer is a failure. */
export type Call = (name: string, input?: object) => Promise<Answer>

export interface Step {
  request: string
  /** Resolves with the agent's reply. */
  run(call: Call): Promise<string>
}

export function createScript(): Step[] {
  let found: Answer['rows'] = []
  return [
    {
      request: 'Find the open tickets about invoices',
      async run(call) {
        const filters = { search: 'invoice', status: 'open' }
        found = (await call('show_tickets', { filters })).rows
        return `I filtered the table, and found ${found.length}.`
      },
    },
    {
      request: 'Give the first to Grace, as urgent',
      async run(call) {
        await call('open_ticket', { id: found[0]?.id })
        const note = 'Please refund the second charge.'
        await call('edit_ticket', { priority: 'high', assigneeId: 'Grace Hopper', note })
        return 'I filled in the form, and saved nothing. Correct a field, or undo one of my changes.'
      },
    },
    {
      request: 'Save it',
      async run(call) {
        const { draftId } = await call('edit_ticket')
        await call('save_ticket', { draftId })
        return 'It is saved, just as you approved it.'
      },
    },
    {
      request: 'Close the others as duplicates',
      async run(call) {
        const { done } = await call('close_tickets', { ids: found.slice(1).map(({ id }) => id) })
        return `I closed ${done.length} tickets, with one approval.`
      },
    },
  ]
}
