import { place } from '../declare/place.js'
import { registryOf } from '../declare/scope.js'
import type { Owner } from '../definition/binding.js'
import { DisplayObserver } from '../page/DisplayObserver.js'
import { isDisplayed } from '../page/isDisplayed.js'
import { runtime } from '../runtime/runtime.js'
import { declareTool, type FeatureTool } from '../tool/declareTool.js'
import { createClickRelay } from './declarative/createClickRelay.js'
import { DeclarativeForm } from './declarative/DeclarativeForm.js'
import type { AgentSubmitEvent } from './declarative/respond.js'
import { isAlwaysOpen, toolAttributes } from './declarative/toolAttributes.js'
import { writes } from './fill/writes.js'
import { FormPage } from './FormPage.js'
import { FormTool } from './FormTool.js'
import { noteClickEdits } from './noteClickEdits.js'
import { onToolActivation } from './onToolActivation.js'
import { isControl, memberOf } from './read/controls.js'
import type {
  AnyFormOptions,
  FormController,
  FormState,
  ToolFormHandle,
  ToolFormProps,
} from './types.js'

/** They are heard at the root, since a control with `form="id"` can be anywhere. */
const EVENTS = ['input', 'change', 'click', 'reset']

/** One `useToolForm`. It follows the page, and passes what happens to the mode in use. */
class ToolForm implements FormController {
  private readonly page = new FormPage()
  readonly store = this.page
  private readonly declaration: FeatureTool
  private readonly tool: FormTool
  private readonly declarative: DeclarativeForm
  private readonly relayClick?: ReturnType<typeof createClickRelay>
  private options!: AnyFormOptions
  private hasRendered = false
  /** The count of edits when the record last changed, and when the app's own handler last ran. */
  private editsAtReset = 0
  private editsAtSubmit = 0
  private watched: unknown[] = []
  private stopWatching?: () => void

  constructor(owner: Owner, needsClick: boolean) {
    this.declaration = declareTool(owner, {
      readInput: (call) => this.tool.readInput(call),
      onReset: () => {
        this.page.submits.release()
        this.editsAtReset = this.editsAtSubmit = this.page.edits.count
      },
      hasUnsentEdit: () => this.hasUnsentEdit(),
      onRefresh: () => this.refresh(),
    })
    this.tool = new FormTool(this.page, this.declaration)
    this.declarative = new DeclarativeForm(this.page, this.declaration)
    if (needsClick) this.relayClick = createClickRelay()
  }

  toHandle(options: AnyFormOptions, { id, active, open }: FormState): ToolFormHandle {
    const { scope } = this.declaration.owner
    const props: ToolFormProps = {
      ...toolAttributes(options, registryOf(scope), open ?? isAlwaysOpen(options, scope)),
      'data-tool-form': id,
      'data-tool-active': active ? '' : undefined,
      onSubmitCapture: this.onSubmit,
    }
    return { props, active }
  }

  update(options: AnyFormOptions): void {
    this.options = options
    this.hasRendered = true
    this.tool.update(options)
  }

  mount(): void {
    this.declaration.mount()
  }

  unmount(): void {
    this.declaration.unmount()
  }

  private get mode(): FormTool | DeclarativeForm {
    return this.options.declarative ? this.declarative : this.tool
  }

  private hasUnsentEdit(): boolean {
    const { enabled = true, blocksNavigation = true } = this.options
    const { element, edits } = this.page
    if (!enabled || !blocksNavigation || !element || !isDisplayed(element)) return false
    // All that shows of a submit which the app turned down is the fields that it marks.
    const isRefused = [...memberOf(element, 'elements')].some((each) => each.ariaInvalid === 'true')
    return edits.holdsEditSince(isRefused ? this.editsAtReset : this.editsAtSubmit, element)
  }

  private refresh(): void {
    const { page } = this
    if (!this.declaration.mountedAt) page.submits.release()
    // A page with no host has nobody to tell of a change.
    const hasHost = runtime.hosts.size > 0
    if (hasHost && this.hasRendered) {
      this.hasRendered = false
      if (!page.element) page.searchShadowRoots()
    }
    const watched = [this.declaration.mountedAt, hasHost, page.element]
    if (watched.some((each, at) => each !== this.watched[at])) {
      this.watched = watched
      this.stopWatching?.()
      this.stopWatching = this.declaration.mountedAt ? this.watch(hasHost) : undefined
    }
    this.mode.refresh(this.options)
  }

  private watch(hasHost: boolean): () => void {
    const { page, declaration } = this
    const { root, element } = page
    const { refreshLater, refreshSoon } = runtime.reconciler
    const refresh = (): void =>
      (page.element === element ? refreshLater : refreshSoon)(declaration.source)
    const observer = new DisplayObserver(refresh)
    if (hasHost) observer.add(element ?? null, root)
    for (const type of EVENTS) root.addEventListener(type, this.onEvent, true)
    const unsubscribe = onToolActivation((activation) => {
      const { declarative, name } = this.options
      if (declarative && activation.tool === name) this.declarative.onActivation(activation)
    })
    return () => {
      observer.disconnect()
      for (const type of EVENTS) root.removeEventListener(type, this.onEvent, true)
      unsubscribe()
    }
  }

  private readonly onEvent = (event: Event): void => {
    const { target, type } = event
    const { page } = this
    if (type === 'reset' && target === page.element) {
      page.edits.forget()
      this.mode.handOver()
    } else if (isControl(target) && target.form === page.element && !writes.isWriting) {
      const { declarative } = this.options
      if (declarative) this.relayClick?.(event, target)
      // The browser's own fill fires the same events, but focuses nothing.
      const isPersons = !declarative || target === page.root.activeElement
      if (isPersons && type !== 'click') page.edits.note(target, type)
    } else if (type === 'click' && event.isTrusted && this.declaration.description) {
      void noteClickEdits(page, this.options.name)
    }
  }

  private readonly onSubmit: ToolFormProps['onSubmitCapture'] = (given) => {
    // React also passes on the submit of another form that this one renders in a portal.
    if (given.target !== given.currentTarget) return
    const event = ((given as { nativeEvent?: Event }).nativeEvent ?? given) as AgentSubmitEvent
    if (this.tool.holdsSubmits) {
      event.preventDefault()
      return event.stopImmediatePropagation()
    }
    const { options, page } = this
    this.mode.handOver()
    if (page.submits.receive(event)) return
    // The route's parameters must be those of the latest render.
    runtime.reconciler.flush()
    if (event.agentInvoked || !options.onSubmit) this.editsAtSubmit = page.edits.count
    if (event.agentInvoked) return this.declarative.answer(event, options)
    if (!options.onSubmit) return

    const { count } = page.edits
    // Vue can submit during its first render, before the form has been placed.
    const placement = this.declaration.placement ?? place({}, this.declaration.owner.scope)
    // The person's save is never aborted, even if they move on.
    const { signal } = new AbortController()
    page.submits
      .forEvent(event, options, placement, signal)
      .then(() => page.edits.forget(undefined, count), console.error)
  }
}

/** `needsClick`: the framework learns of a ticked box only from `click`, as React does. */
export const createToolForm = (owner: Owner, { needsClick = false } = {}): FormController =>
  new ToolForm(owner, needsClick)
