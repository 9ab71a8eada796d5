const MAX_SHOWN = 300

/** A value as JSON, short enough for an error message. */
export function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing'
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text
}

export function noSuchTool(name: string, listed: Iterable<string>): Error {
  const names = [...listed].sort().join(', ')
  return new Error(
    `No tool is named "${name}". ${names ? `The tools are: ${names}.` : 'No tools are listed.'}`,
  )
}

export interface Answered {
  tool: string
  result: unknown
}

export class NoConfirmationError extends Error {
  constructor(last?: Answered) {
    super(
      last
        ? `No confirmation is open: the last call, to "${last.tool}", has already answered ${show(last.result)}`
        : 'No confirmation is open, and no call is waiting for one. Start `agent.call()` first, without awaiting it.',
    )
  }
}
