import type { DeclaredTool, ScopeState } from '../runtime/types.js'
import { declarations } from './Declaration.js'
import { place } from './place.js'

const namesAccount = ({ options }: ScopeState): boolean => options.resetKey !== undefined

/** The scopes that can stand for the account: the providers, and the outermost one that is not modal. */
export function accountScopes(scope?: ScopeState): ScopeState[] {
  if (!scope) return []
  const outer = accountScopes(scope.parent)
  const isFound = outer.some((each) => each.depth > 0 || namesAccount(each))
  return isFound || scope.options.modal ? outer : [...outer, scope]
}

const mountedAccountScopes = (): Set<ScopeState> =>
  new Set(declarations().flatMap(({ owner }) => accountScopes(owner.scope)))

/** Who was signed in when a call reached its tool. It outlasts the tool and its page. */
export class Account {
  readonly #scope: ScopeState
  readonly #scopes: ScopeState[]
  readonly #resets: number
  readonly #mounted = mountedAccountScopes()

  constructor({ owner }: DeclaredTool) {
    this.#scope = owner.scope
    this.#scopes = accountScopes(owner.scope)
    this.#resets = this.#countResets()
  }

  get hasChanged(): boolean {
    return this.#countResets() !== this.#resets || this.#isReplaced()
  }

  /** The person has switched agents off. */
  get barsAgents(): boolean {
    return !!place({}, this.#scope).barsAgents
  }

  #countResets(): number {
    return this.#scopes.reduce((sum, { resets }) => sum + resets, 0)
  }

  /** An app may mount the scope anew for each user, so that the old one is never told. */
  #isReplaced(): boolean {
    const own = this.#scopes.find(namesAccount)
    if (!own) return false
    const mounted = mountedAccountScopes()
    if (mounted.has(own)) return false
    return [...mounted]
      .filter((scope) => !this.#mounted.has(scope) && namesAccount(scope))
      .some(({ options }) => !Object.is(options.resetKey, own.options.resetKey))
  }
}
