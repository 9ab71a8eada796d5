import { matchRoute, place } from '../declare/place.js'
import type { PageWatch } from '../page/PageWatch.js'
import { isNavigating } from '../page/Provider.js'
import { timeLimit } from '../page/clock.js'
import { LOADING_WAIT_MS, waitWhile } from '../page/wait.js'
import { runtime } from '../runtime/runtime.js'
import type { ScopeState } from '../runtime/types.js'

/** With the wait for the page's data, it fits within a call's 30 s. */
const ROUTER_WAIT_MS = 24_000
/** Under a blocker, TanStack Router's `navigate` never settles, though the router is idle. */
const IDLE_WAIT_MS = 500
/** vue-router's `NavigationFailureType.duplicated`: a redirect led back to the page on screen. */
const DUPLICATED = 16

/** The dialogs on screen that the person can answer. */
const openQuestions = (): Element[] =>
  [...document.querySelectorAll('dialog[open], [role=dialog], [role=alertdialog]')].filter(
    (dialog) => dialog.querySelector('button') && dialog.getClientRects().length > 0,
  )

/** Its segments, as `matchRoute` reads them: decoded, and in any letter case. */
const segmentsOf = (path: string): string[] =>
  matchRoute('/*', path)?.['*']?.toLowerCase().split('/') ?? []

/** One attempt to reach a page, followed until the app has arrived somewhere or stays. */
export class Trip {
  readonly #target: URL
  readonly #scope: ScopeState
  readonly #page: PageWatch
  readonly #origin: string
  /** The router went through with it, even if to the page that was already shown. */
  #wasAccepted = false

  constructor(target: URL, scope: ScopeState, page: PageWatch) {
    this.#target = target
    this.#scope = scope
    this.#page = page
    this.#origin = this.path
  }

  /** Where the app is now. */
  get path(): string {
    return place({}, this.#scope).location
  }

  /** The app is at or beneath the target, and not merely because it never left. */
  get hasArrived(): boolean {
    const here = segmentsOf(this.path)
    const wanted = segmentsOf(this.#target.pathname)
    if (!wanted.every((segment, index) => segment === here[index])) return false
    if (this.#hasMoved || this.#wasAccepted) return true
    return here.length === wanted.length && location.href.includes(this.#target.search)
  }

  get #hasMoved(): boolean {
    return this.path !== this.#origin
  }

  /** Resolves with whether the page is still loading. It rejects if `navigate` does. */
  async run(navigate: (path: string) => unknown): Promise<boolean> {
    const { pathname, search, hash } = this.#target
    const unsubscribe = runtime.urlChanges.subscribe(() => (this.#wasAccepted = true))
    try {
      if (!(await this.#waitForRouter(() => navigate(pathname + search + hash)))) return true
    } finally {
      unsubscribe()
    }
    if (!this.#hasMoved && !this.hasArrived) return false
    return !(await this.#page.waitForData(timeLimit(LOADING_WAIT_MS)))
  }

  /** Resolves with false if the router was still loading when time ran out. */
  async #waitForRouter(navigate: () => unknown): Promise<boolean> {
    const earlierQuestions = openQuestions()
    const isAsking = (): boolean =>
      !this.#hasMoved && openQuestions().some((dialog) => !earlierQuestions.includes(dialog))
    const isLate = timeLimit(ROUTER_WAIT_MS)
    const isOver = (): boolean => isLate() || isAsking() || (this.#hasMoved && !isNavigating())

    let isSettled = false
    let failure: { cause: unknown } | undefined
    void Promise.resolve(navigate())
      .then(
        (value) => (this.#wasAccepted ||= (value as { type?: number })?.type === DUPLICATED),
        (cause) => (failure = { cause }),
      )
      .then(() => (isSettled = true))

    await this.#page.waitForRenders(isOver)
    if (!isOver()) {
      const isIdleWaitOver = timeLimit(IDLE_WAIT_MS)
      await waitWhile(() => !isSettled && !isOver() && !isIdleWaitOver())
      await this.#page.waitForRenders(isOver)
    }
    if (failure) throw failure.cause
    return !isLate()
  }
}
