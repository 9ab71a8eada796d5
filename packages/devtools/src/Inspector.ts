import type { CallEvent, JournalEvent, Registry } from '@toolmount/core'
import { DocumentView, MetricsTally } from '@toolmount/core/internal'
import { CallLog } from './calls/CallLog.js'
import { CallForm } from './form/CallForm.js'
import { SeenTools } from './tools/SeenTools.js'
import { ToolCatalog } from './tools/ToolCatalog.js'

type DraftEvent = Extract<JournalEvent, { type: 'draft' }>

export type Tab = 'Tools' | 'Calls' | 'Checks'

/** Where the person is. It outlasts the views, so that closing the panel loses nothing. */
export interface Place {
  open: boolean
  tab: Tab
  filter: string
  callFilter: string
  onlyFailed?: boolean
  /** In px, once the person has resized the panel at the side or at the foot. */
  width?: number
  height?: number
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
  readonly seen: SeenTools
  readonly place: Place = { open: false, tab: 'Tools', filter: '', callFilter: '', pages: {} }
  /**
   * Set by the panel. It shows the person's own action at once, since a focus that moved a frame
   * later would catch their next key. `focusId` names the element that takes the focus.
   */
  redraw: (focusId?: string) => void = () => {}
  /** Set by the panel, for what happens on the page. */
  redrawSoon: () => void = () => {}

  private readonly forms = new Map<string, CallForm>()
  private readonly unsubscribe: (() => void)[]
  /** The tool that commits a draft, by the tool that prepares it. */
  private readonly commitTools = new Map<string, string>()

  constructor(registry?: Registry) {
    this.page = new DocumentView(registry)
    this.catalog = new ToolCatalog(this.page, this.changed)
    this.seen = new SeenTools(this.page)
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
    return form
  }

  /** Opens the tool that commits a draft, with nothing left of earlier calls to it. */
  goToCommit(name: string): void {
    this.formFor(name).reset()
    this.go({ tool: name }, 'title')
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
    this.seen.stop()
  }

  private readonly changed = (): void => {
    if (this.place.open) this.redrawSoon()
  }

  /** A host makes the core convert schemas, so a closed inspector with no call pending is none. */
  private followTools(): void {
    if (this.place.open) this.catalog.start()
    else if (![...this.forms.values()].some((form) => form.pending)) this.catalog.stop()
  }

  private record(event: JournalEvent): void {
    // The timeline lists the person's own commits, so the figures above it count them too.
    this.metrics.add(event.type === 'call' ? { ...event, byPerson: undefined } : event)
    this.log.add(event)
    if (event.type === 'call') this.followCall(event)
    if (event.type === 'draft') this.followDraft(event)
    this.changed()
  }

  /** A prepare names its commit tool, and a stale commit names the draft that replaced its own. */
  private followCall({ tool, outcome, result }: CallEvent): void {
    const { status, draftId, next } = Object(result)
    const commit = outcome === 'stale' ? tool : status === 'draft_ready' && next
    if (typeof draftId !== 'string' || !this.page.registryOf(commit)) return
    if (commit !== tool) this.commitTools.set(tool, commit)
    this.formFor(commit).followDraft(draftId)
  }

  /** The person can also start a draft on the page, with no call. */
  private followDraft({ tool, action, draftId }: DraftEvent): void {
    const commit = this.commitTools.get(tool)
    if (!commit || (action !== 'prepared' && action !== 'edited')) return
    const form = this.formFor(commit)
    if (form.draftId === draftId) return
    form.followDraft(draftId)
    this.formFor(tool).answer = undefined
  }
}
