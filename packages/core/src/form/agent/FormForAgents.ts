import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { DisplayObserver } from '../../host/callFlow.js'
import { followActivations } from '../../host/followActivations.js'
import { listLimit } from '../../host/listLimit.js'
import { writes } from '../../page/writes.js'
import { runtime } from '../../runtime/runtime.js'
import type { FeatureTool } from '../../tool/declareTool.js'
import type { FormPage } from '../FormPage.js'
import type { AnyFormOptions } from '../types.js'
import { createClickRelay, DeclarativeForm, type AgentSubmitEvent } from './DeclarativeForm.js'
import { holdsUnsentEdit, noteClickEdits, noteEntering, noteOwnSubmit } from './edits.js'
import { FormReview } from './FormReview.js'
import { FormTool } from './FormTool.js'

/** It visits every element, so it is only for a form that `page` cannot find. */
function searchShadowRoots(page: FormPage, within: Document | ShadowRoot = document): void {
  for (const { shadowRoot } of within.querySelectorAll('*')) {
    if (!(shadowRoot instanceof ShadowRoot)) continue
    if (shadowRoot.querySelector(page.selector)) page.moveTo(shadowRoot)
    else searchShadowRoots(page, shadowRoot)
  }
}

/** The agent's half of one `useToolForm`. It follows the page for the mode in use. */
export class FormForAgents {
  readonly review: FormReview
  readonly #page: FormPage
  readonly #declaration: FeatureTool
  readonly #tool: FormTool
  readonly #declarative: DeclarativeForm
  readonly #relayClick?: ReturnType<typeof createClickRelay>
  #options!: AnyFormOptions
  #hasRendered = false
  #watched: unknown[] = []
  #stopWatching?: () => void

  constructor(page: FormPage, declaration: FeatureTool, needsClick: boolean) {
    this.#page = page
    this.#declaration = declaration
    this.review = new FormReview(page)
    this.#tool = new FormTool(page, declaration, this.review)
    this.#declarative = new DeclarativeForm(page, declaration)
    if (needsClick) this.#relayClick = createClickRelay()
  }

  update(options: AnyFormOptions): void {
    // The browser lists a declarative form by itself, which no limit could count or hold back.
    const isTakenOver = options.declarative && listLimit.limits
    if (isTakenOver) this.#page.set({ open: false })
    this.#options = isTakenOver ? { ...options, declarative: false } : options
    this.#hasRendered = true
    this.#tool.update(this.#options)
  }

  refresh(): void {
    const page = this.#page
    // A page with no host has nobody to tell of a change.
    const hasHost = runtime.hosts.size > 0
    if (hasHost && this.#hasRendered) {
      this.#hasRendered = false
      if (!page.element) searchShadowRoots(page)
    }
    const watched = [this.#declaration.mountedAt, hasHost, page.element]
    if (watched.some((each, at) => each !== this.#watched[at])) {
      this.#watched = watched
      this.#stopWatching?.()
      this.#stopWatching = this.#declaration.mountedAt ? this.#watch(hasHost) : undefined
    }
    this.#mode.refresh(this.#options)
  }

  readInput(call: Call): Promise<CallInput> {
    return this.#tool.readInput(call)
  }

  hasUnsentEdit(): boolean {
    return holdsUnsentEdit(this.#page)
  }

  /** Hears the events of the form's root first. Returns whether an agent's fill caused this one. */
  takeEvent(event: Event): boolean {
    const { target, type } = event
    const page = this.#page
    const options = this.#options
    if (type === 'reset' && target === page.element) {
      this.#mode.handOver()
      return false
    }
    if (page.holds(target) && !writes.isWriting) {
      if (type === 'focusin') noteEntering(page, target)
      if (!options.declarative) return false
      this.#relayClick?.(event, target)
      // The browser's own fill fires the same events, but focuses nothing.
      return target !== page.root.activeElement
    }
    if (type === 'click' && event.isTrusted && this.#declaration.description) {
      void noteClickEdits(page, options.name)
    }
    return writes.isWriting
  }

  /** Hears each submit first. Returns whether it was an agent's, and has been dealt with. */
  takeSubmit(event: SubmitEvent): boolean {
    if (this.#tool.holdsSubmits) {
      event.preventDefault()
      event.stopImmediatePropagation()
      return true
    }
    this.#mode.handOver()
    this.#page.submits.noteEvent()
    if (!this.#options.onSubmit) {
      noteOwnSubmit(this.#page)
      void this.review.followOwnSubmit()
    }
    if (this.#tool.receive(event)) return true
    if (!(event as AgentSubmitEvent).agentInvoked) return false
    // The route's parameters must be those of the latest render.
    runtime.reconciler.flush()
    if (this.#options.onSubmit) this.#page.ledger.submittedAt = this.#page.ledger.revision
    this.#declarative.answer(event as AgentSubmitEvent, this.#options)
    return true
  }

  get #mode(): FormTool | DeclarativeForm {
    return this.#options.declarative ? this.#declarative : this.#tool
  }

  #watch(hasHost: boolean): () => void {
    const page = this.#page
    const declaration = this.#declaration
    const { root, element } = page
    const { refreshLater, refreshSoon } = runtime.reconciler
    const refresh = (): void =>
      (page.element === element ? refreshLater : refreshSoon)(declaration.source)
    const observer = new DisplayObserver(refresh)
    if (hasHost) observer.add(element ?? null, root)
    const unsubscribe = followActivations((activation) => {
      const { declarative, name } = this.#options
      if (declarative && activation.tool === name) this.#declarative.onActivation(activation)
    })
    return () => {
      observer.disconnect()
      unsubscribe()
    }
  }
}
