import { place } from '../declare/place.js'
import { modalScopes } from '../declare/scope.js'
import { effectOf } from '../definition/tool.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, Obscured, ScopeState } from '../runtime/types.js'
import {
  ancestorsOf,
  conditionsOf,
  DisplayObserver,
  inertRootsOf,
  isDisplayed,
  scopesFrom,
  type Condition,
} from './display.js'
import { warnIfNoToolIsLeft } from './warnIfNoToolIsLeft.js'

interface OpenModal {
  scope: ScopeState
  /** False for one that opened during a confirmation, which it may be showing, until that has closed. */
  covers: boolean
}

const conditionsOfTool = ({ owner, tool }: DeclaredTool): Condition[] =>
  conditionsOf(owner.scope, tool.element)

/** In the tree of components, or else in that of elements. */
function isBeneath(tool: DeclaredTool, modal: ScopeState): boolean {
  if (scopesFrom(tool.owner.scope).includes(modal)) return true
  const around = modal.options.element && conditionsOf(modal)[0]!.element
  return (
    !!around &&
    conditionsOfTool(tool).some(({ element }) => [...ancestorsOf(element)].includes(around))
  )
}

class Visibility {
  /** Set while a confirmation that may have its own modal scope is closing. */
  closing?: Promise<void>
  /** The tools that depend on an element. */
  readonly #watched = new Set<DeclaredTool>()
  /** In the order of opening. */
  #modals: OpenModal[] = []
  /** The inert elements around the watched ones, each with whether it hides what is in it. */
  #inertRoots = new Map<Element, boolean>()
  #isConfirming = false
  readonly #observer = new DisplayObserver(() => this.check())

  of(tool: DeclaredTool): Obscured | undefined {
    const conditions = conditionsOfTool(tool)
    if (conditions.length) this.#watched.add(tool)
    for (const { element } of conditions) this.#observer.add(element)
    if (!this.#areMet(conditions)) return 'hidden'
    return this.#isCovered(tool) ? 'covered' : undefined
  }

  check(): void {
    if (!this.#watched.size && !modalScopes.size && !this.#modals.length) return
    for (const tool of this.#watched) {
      if (!tool.mountedAt || !conditionsOfTool(tool).length) this.#watched.delete(tool)
    }
    const elements = this.elements()
    this.#observer.set(elements)
    this.#updateInertRoots(elements)
    this.#updateModals()
    for (const tool of this.#watched) {
      if (this.of(tool) !== tool.obscured) runtime.reconciler.refreshSoon(tool.source)
    }
  }

  /** What the page makes inert during `ask` hides nothing, and a modal that opens covers nothing. */
  async duringConfirmation(
    ask: () => Promise<void>,
    waitForPage: () => Promise<void>,
  ): Promise<void> {
    this.#isConfirming = true
    try {
      await ask()
    } finally {
      this.check()
      this.#isConfirming = false
      if (this.#modals.some(({ covers }) => !covers))
        this.closing = this.#coverWhenClosed(waitForPage())
    }
  }

  /** The confirmation's own dialog leaves, after a render and a fade. Any other is there to stay. */
  async #coverWhenClosed(closed: Promise<void>): Promise<void> {
    await closed
    this.closing = undefined
    if (this.#isConfirming) return
    for (const modal of this.#modals) modal.covers = true
    runtime.reconciler.refreshAll()
  }

  /** For when the last host has gone. */
  stop(): void {
    this.#watched.clear()
    this.#inertRoots.clear()
    this.#modals = []
    this.#observer.disconnect()
  }

  elements(): Set<Element | null> {
    const conditions = [
      ...[...this.#watched].flatMap(conditionsOfTool),
      ...[...modalScopes].flatMap((scope) => conditionsOf(scope)),
    ]
    return new Set(conditions.map(({ element }) => element))
  }

  #updateInertRoots(elements: Set<Element | null>): void {
    const known = this.#inertRoots
    const roots = [...elements].flatMap((element) => [...inertRootsOf(element)])
    this.#inertRoots = new Map(roots.map((root) => [root, known.get(root) ?? !this.#isConfirming]))
  }

  #updateModals(): void {
    const open = [...modalScopes].filter(
      (scope) => !place({}, scope).closedBy && this.#areMet(conditionsOf(scope)),
    )
    const kept = this.#modals.filter(({ scope }) => open.includes(scope))
    const opened = open
      .filter((scope) => !kept.some((modal) => modal.scope === scope))
      // Of those that open together the deeper is on top, though children mount first.
      .sort((a, b) => a.depth - b.depth)
      .map((scope) => ({ scope, covers: !this.#isConfirming }))
    if (opened.length || kept.length < this.#modals.length) runtime.reconciler.refreshAll()
    this.#modals = [...kept, ...opened]
    if (process.env.NODE_ENV !== 'production' && opened[0]?.covers) void warnIfNoToolIsLeft()
  }

  #areMet(conditions: Condition[]): boolean {
    const hides = (root: Element): boolean => this.#inertRoots.get(root) ?? true
    return conditions.every(
      ({ element, mayBeInert }) =>
        element && isDisplayed(element) && (mayBeInert || ![...inertRootsOf(element)].some(hides)),
    )
  }

  #isCovered(declaration: DeclaredTool): boolean {
    const top = this.#modals.findLastIndex(({ covers }) => covers)
    if (top < 0 || effectOf(declaration.tool) === 'read') return false
    return !this.#modals.slice(top).some(({ scope }) => isBeneath(declaration, scope))
  }
}

/** Which tools are out of sight. It comes with a host, so other pages observe nothing. */
export const visibility = /* @__PURE__ */ runtime.part('visibility', () => new Visibility())
