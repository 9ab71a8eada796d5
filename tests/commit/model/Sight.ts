/**
 * The records that the agent may take the tools to be about. An answer that spans a change of
 * record could be about either, so this errs towards more, and a write must be among them.
 */
export class Sight {
  /** Unset until the agent has had an answer while the tools were there. */
  believed
  /** The record that the tools are about, if they are live. */
  record
  /** The page is still doing what a call of the agent's set off. */
  isAgentsDoing = false

  constructor(witness) {
    this.witness = witness
  }

  onRecord(record) {
    this.record = record
    if (!record) return
    if (this.isAgentsDoing) this.believed?.add(record)
    for (const call of this.witness.pending) {
      call.records?.add(record)
      if (this.isAgentsDoing) call.believed?.add(record)
    }
  }

  onCall(call) {
    call.records = new Set([this.record])
    call.believed = this.believed && new Set(this.believed)
  }

  onWrite(...calls) {
    const { witness, record } = this
    witness.check(
      calls.some(({ believed }) => believed?.has(record) ?? true),
      'wrote to a record that the agent had not seen',
    )
  }

  onAnswer({ answer, outcome, records, isLost }, isHeard) {
    const { witness } = this
    if (/another record/.test(answer.error)) {
      witness.seen.add('stale for an unseen record')
      witness.check(!witness.setup.isAlone, 'an agent that worked alone met stale')
    }
    if (isLost || (records.has(undefined) && !this.believed)) return
    const tellsOfRecord = /^(ok|stale)$/.test(outcome)
    if (!this.believed)
      this.believed = new Set([...witness.calls.flatMap((call) => [...(call.records ?? [])])])
    else if (tellsOfRecord && isHeard && records.size === 1 && witness.pending.length === 0) {
      this.believed = new Set(records)
    } else if (tellsOfRecord) for (const record of records) this.believed.add(record)
  }

  onReload() {
    this.believed = undefined
  }
}
