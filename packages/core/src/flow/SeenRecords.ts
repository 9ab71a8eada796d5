// Which record an agent takes each tool to be about, so that no write lands on one that it has not seen.
import { calls, type Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { accountScopes } from '../declare/Account.js'
import { declarations } from '../declare/Declaration.js'
import { names } from '../declare/names.js'
import { place } from '../declare/place.js'
import { asksPerson, opensPages } from '../definition/tool.js'
import { isLoading } from '../page/loading.js'
import { isNavigating } from '../page/Provider.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import { ToolError } from '../shared/ToolError.js'
import type { Outcome } from '../shared/types.js'

const MAX_GONE_TOOLS = 1000

/** What a tool is about. */
interface ToolRecord {
  /** Equal for the same record. */
  id: string
  keys: string
  params: string
  /** Where it was mounted, if nothing else names its record. */
  mountPath?: string
  location: string
}

type Records = Map<string, ToolRecord>

/** The page at one moment. */
interface Look {
  records: Records
  personActs: number
  path: string
  href: string
  /** The history entry's, which a redirect keeps. */
  slot?: string
}

/** A write of the agent's own, whose page may go on loading after the answer. */
interface Write {
  before: Look
  after: Look
  isUnfinished: boolean
  /** This write, or an earlier one with no act of the person's since, has opened a page. */
  hasMoved: boolean
}

type Navigation = EventTarget & { currentEntry?: { key: string } }

const navigation = (): Navigation | undefined => (window as { navigation?: Navigation }).navigation

function recordOf({ placement, owner, mountPath }: DeclaredTool): ToolRecord {
  // Neither a key that has yet to load nor a route with no parameters names anything.
  const named = (text: string): string => text.replace(/\["object","null"]|{}/g, '')
  const keys = named(placement.resetKeys)
  const params = named(placement.routeParams)
  const hasName = params || keys !== named(place({}, accountScopes(owner.scope).at(-1)).resetKeys)
  const path = hasName ? undefined : mountPath
  return {
    id: `${keys} ${params} ${path}`,
    keys,
    params,
    mountPath: path,
    location: placement.location,
  }
}

/** `outer` is the same record or one around it, as a ticket is around its comment. */
const isWithin = (inner: ToolRecord, outer: ToolRecord): boolean =>
  inner.keys.startsWith(outer.keys) && inner.params.startsWith(outer.params)

/** The live tools' records, and how often the person has done something that could change one. */
class Screen {
  personActs = 0
  #records?: Records

  constructor() {
    const count = (): void => void this.personActs++
    runtime.pageChanges.subscribe(() => (this.#records = undefined))
    window.addEventListener('pointerdown', count, true)
    window.addEventListener('keydown', count, true)
    // A screen reader sends a click alone, and the browser's Back button no input at all.
    window.addEventListener('click', (event) => event.isTrusted && count(), true)
    navigation()?.addEventListener('navigate', (event) => Object(event).userInitiated && count())
  }

  /** The same map until something changes. A tool that is out of sight is still about its record. */
  get records(): Records {
    return (this.#records ??= new Map(
      declarations().flatMap((each) => {
        const name = each.claimedName
        return name && (names.get(name)?.owner ?? each) === each ? [[name, recordOf(each)]] : []
      }),
    ))
  }
}

/** Whether `record` came of the agent's last write, though only after that had answered. */
function isLateEffect(write: Write, name: string, record: ToolRecord): boolean {
  const { before, after, isUnfinished, hasMoved } = write
  if (isUnfinished) return true
  if (record.location !== after.path) {
    const isRedirect =
      navigation()?.currentEntry?.key === after.slot && location.href !== after.href
    return hasMoved && !!after.slot && isRedirect
  }
  const [old, answered] = [before.records.get(name), after.records.get(name)]
  // The tool, or its key, waited for the page's data.
  if (!answered || isWithin(record, answered)) return true
  return old?.keys === answered.keys && old.params !== answered.params
}

/** Whether an answer about `told` also tells of `record`. `isNews`: the agent had not seen `told`. */
function tellsOf(told: ToolRecord, record: ToolRecord, isNews: boolean): boolean {
  if (record.mountPath === undefined && isWithin(told, record)) return true
  return isNews && (isWithin(record, told) || record.mountPath === told.location)
}

/** What one agent has seen. */
export class SeenRecords {
  readonly #screen = runtime.part('screen', () => new Screen())
  /** By tool name. The calls up to the serial `since` were sent before the agent knew. */
  readonly #known = new Map<string, { id: string; since: number; via?: Write }>()
  readonly #starts = new WeakMap<Call, Look>()
  readonly #shown = new WeakMap<Call, Records>()
  #compared?: { records: Records; unseen: Records }
  #lastWrite?: Write

  get hasToolsToNote(): boolean {
    return this.#compared?.records !== this.#screen.records
  }

  /** Takes a tool that is new to the agent to be about the record that it has now. */
  noteTools(): void {
    this.#unseen()
  }

  /** What changes from now until the answer is the call's doing, unless the person acts. */
  noteStart(call: Call): void {
    if (call.effect === 'read') return
    // A page that is on its way may be one that the person has asked for.
    const isOnItsWay = isNavigating() || (isLoading() && !asksPerson(call.tool))
    const hasActed = this.#screen.personActs > 0 && !this.#latestCause
    if (!isOnItsWay || !hasActed) this.#starts.set(call, this.#look(call))
  }

  /** Its last write answered while the page that it had asked for was on its way. */
  get isAwaitingPage(): boolean {
    return !!this.#latestCause?.isUnfinished
  }

  /** One section of the page context tells only of its own record. */
  noteShown(call: Call, section?: DeclaredTool): void {
    const told = section && recordOf(section)
    const isShown = (record: ToolRecord): boolean =>
      !told || told.id === record.id || tellsOf(told, record, told.mountPath === undefined)
    this.#shown.set(call, new Map([...this.#unseen()].filter(([, record]) => isShown(record))))
  }

  assertSeen(call: Call, input: CallInput): void {
    const { name, serial } = call.arrival
    if (call.effect === 'read' || opensPages(call.tool)) return
    if (!this.#unseen().has(name) && serial > (this.#known.get(name)?.since ?? 0)) return
    const path = call.placement.location
    throw new ToolError(
      'stale',
      `The page shows another record than you last saw, at ${path}, so nothing ran. Read it, and call again only if you mean that one.`,
      input.describeRecord?.(),
    )
  }

  /** Returns whether the answer tells of a record that the agent's own call did not bring. */
  noteAnswer(call: Call, outcome: Outcome): boolean {
    const unseen = [...this.#unseen()]
    const write = this.#writeOf(call)
    const brought = unseen.filter(
      ([name, { id }]) => write && write.before.records.get(name)?.id !== id,
    )
    const isAboutRecord =
      call.isCurrent && !this.#shown.has(call) && (outcome.ok || outcome.code === 'stale')
    const own = isAboutRecord && this.#screen.records.get(call.arrival.name)
    const isNews = this.#unseen().has(call.arrival.name)
    const told = [
      ...(this.#shown.get(call) ?? []),
      ...unseen.filter(([, record]) => own && tellsOf(own, record, isNews)),
    ].filter(([name]) => !brought.some(([each]) => each === name))

    const left = this.#leftBy(call, write)

    call.onHeard(() => {
      for (const known of left) known.id = ''
      if (left.length) this.#compared = undefined
      this.#learn(told, calls.lastSerial)
      this.#learn(brought, 0)
      this.#lastWrite = write ?? this.#lastWrite
    })
    return told.length > 0
  }

  /** The records that the agent believes it has left. The person may go back to one. */
  #leftBy(call: Call, write?: Write): { id: string }[] {
    if (!call.hasStarted || !(call.tool.navigates || write?.hasMoved)) return []
    const { records, path } = this.#look(call)
    // They may be back already, of which only the navigation tool's answer would tell.
    const mayBeBack = !write && !opensPages(call.tool)
    return [...this.#known].flatMap(([name, known]) => {
      const record = records.get(name)
      const isLeft = record?.id !== known.id || (mayBeBack && (record.mountPath ?? path) === path)
      return isLeft ? [known] : []
    })
  }

  #writeOf(call: Call): Write | undefined {
    const before = this.#starts.get(call)
    if (!call.hasStarted || before?.personActs !== this.#screen.personActs) return
    const after = this.#look(call)
    const isUnfinished = !!call.page?.isUnfinished
    const hasMoved = before.path !== after.path || isUnfinished || !!this.#latestCause?.hasMoved
    return { before, after, isUnfinished, hasMoved }
  }

  /** The agent's last write, unless the person has acted since. */
  get #latestCause(): Write | undefined {
    const write = this.#lastWrite
    return write?.after.personActs === this.#screen.personActs ? write : undefined
  }

  #look({ declaration }: Call): Look {
    const { records, personActs } = this.#screen
    const path = place({}, declaration.owner.scope).location
    return { records, personActs, path, href: location.href, slot: navigation()?.currentEntry?.key }
  }

  #learn(records: [string, ToolRecord][], since: number): void {
    for (const [name, { id }] of records) this.#known.set(name, { id, since })
    if (records.length) this.#compared = undefined
  }

  /** The live tools that are about another record than the agent takes them to be. */
  #unseen(): Records {
    const { records } = this.#screen
    if (this.#compared?.records === records) return this.#compared.unseen
    const write = this.#latestCause
    const unseen: Records = new Map()
    for (const [name, record] of records) {
      const known = this.#known.get(name)
      if (known?.id === record.id) continue
      // A record that was there at the write's answer is its doing only if the write led away and back.
      const isNew = write?.after.records.get(name)?.id !== record.id || known?.via === write
      const isOwn = write && isNew && isLateEffect(write, name, record)
      if (known && !isOwn) unseen.set(name, record)
      else this.#known.set(name, { id: record.id, since: 0, via: isOwn ? write : undefined })
    }
    this.#forgetLongGone(records)
    this.#compared = { records, unseen }
    return unseen
  }

  /** An app may name a tool for each record. The live ones move to the end, and the oldest go. */
  #forgetLongGone(live: Records): void {
    for (const name of live.keys()) {
      const known = this.#known.get(name)!
      this.#known.delete(name)
      this.#known.set(name, known)
    }
    for (const name of this.#known.keys()) {
      if (this.#known.size <= live.size + MAX_GONE_TOOLS) return
      this.#known.delete(name)
    }
  }
}
