import type { CallEvent, JournalEvent, Registry } from '@toolmount/core'
import { DocumentView, MetricsTally } from '@toolmount/core/internal'
import { CallLog } from './calls/CallLog.js'
import { CallForm } from './form/CallForm.js'
import { ToolCatalog } from './tools/ToolCatalog.js'

export type Tab = 'Tools' | 'Calls' | 'Checks'

/** Where the person is. It outlasts the views, so that closing the panel loses nothing. */
export interface Place {
  open: boolean
  tab: Tab
  filter: string
  /** The tool whose page is shown. */
  tool?: string
  /** The call whose values are shown. */
  callId?: string
  /** The page of each long list. */
  pages: Record<string, number>
}

/** An app chooses its own codes, and might put an id in them. */
export const createTally = (): MetricsTally => new MetricsTally({ maxDrafts: 200, maxCodes: 50 })

/** The inspector's state. It records from its creation, and follows the tools only while needed. */
export class Inspector {
  readonly log = new CallLog()
  metrics = createTally()
  readonly page: DocumentView
  readonly catalog: ToolCatalog
  readonly place: Place = { open: false, tab: 'Tools', filter: '', pages: {} }
  /** Set by the panel. `focusId` names the element that takes the focus. */
  redraw: (focusId?: string) => void = () => {}

  private readonly forms = new Map<string, CallForm>()
  private readonly unsubscribe: (() => void)[]
  /** The id of the latest draft, by the tool that commits it. */
  private readonly draftIds = new Map<string, string>()

  constructor(registry?: Registry) {
    this.page = new DocumentView(registry)
    this.catalog = new ToolCatalog(this.page, this.changed)
    this.unsubscribe = [
      this.page.onCallsChange(this.changed),
      this.page.onEvent((event) => this.record(event)),
    ]
  }

  go(change: Partial<Place>, focusId?: string): void {
    Object.assign(this.place, change)
    this.followTools()
    this.redraw(focusId)
  }

  formFor(name: string): CallForm {
    if (!this.forms.has(name)) this.forms.set(name, new CallForm())
    const form = this.forms.get(name)!
    form.schema = this.catalog.listed.get(name)?.inputSchema ?? form.schema
    form.draftId = this.draftIds.get(name)
    return form
  }

  async call(name: string): Promise<void> {
    const tool = this.catalog.listed.get(name)
    if (!tool) return
    const answered = this.formFor(name).submit(tool)
    this.redraw()
    await answered
    this.followTools()
    this.changed()
  }

  /** Starts a new recording. */
  clear(): void {
    this.log.clear()
    this.metrics = createTally()
    this.redraw()
  }

  dispose(): void {
    this.place.open = false
    this.unsubscribe.forEach((stop) => stop())
    this.forms.forEach((form) => form.cancel())
    this.catalog.stop()
  }

  private readonly changed = (): void => {
    if (this.place.open) this.redraw()
  }

  /** A host makes the core convert schemas, so a closed inspector with no call pending is none. */
  private followTools(): void {
    if (this.place.open) this.catalog.start()
    else if (![...this.forms.values()].some((form) => form.pending)) this.catalog.stop()
  }

  private record(event: JournalEvent): void {
    this.metrics.add(event)
    this.log.add(event)
    if (event.type === 'call') this.followDraft(event)
    this.changed()
  }

  /** A prepare names its commit tool, and a stale commit names the draft that replaced its own. */
  private followDraft({ tool, outcome, result }: CallEvent): void {
    const { status, draftId, next } = Object(result)
    const commit = outcome === 'stale' ? tool : status === 'draft_ready' && next
    if (typeof draftId !== 'string' || !this.page.registryOf(commit)) return
    this.draftIds.set(commit, draftId)
    // The answer for an earlier draft would read as if this one had been sent.
    const form = this.forms.get(commit)
    if (form) form.answer = undefined
  }
}
