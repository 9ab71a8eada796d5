import type { CrashWatcher } from '@toolmount/core/binding'
import { Comment, type ComponentPublicInstance } from 'vue'
import { warnOfVersion, type Component } from './internals.js'

type ErrorHook = (error: unknown, source: ComponentPublicInstance | null) => void

/** A component keeps its `onErrorCaptured` hooks in `ec`. */
type Ancestor = { parent: Ancestor | null; ec?: ErrorHook[] | null }

/**
 * A boundary's own hook keeps an error from those above it, and Vue has no public way to go before
 * that hook. So for the length of a call, this puts one first in each ancestor's list.
 */
export const watchCrash =
  (component: Component): CrashWatcher =>
  (done) => {
    if (process.env.NODE_ENV !== 'production' && !('ec' in component || 'vapor' in component)) {
      warnOfVersion('A render error does not fail a call')
    }
    let hasError = false
    let hasOwnError = false
    const note: ErrorHook = (_, source) => {
      // A page that fails after it has replaced this component did not remove it.
      hasError ||= component.scope.active
      hasOwnError ||= source === component.proxy
    }
    for (let each: Ancestor | null = component.parent; each; each = each.parent) {
      const hooks = (each.ec ??= [])
      hooks.unshift(note)
      done.addEventListener('abort', () => hooks.splice(hooks.indexOf(note), 1))
    }
    // With no boundary, a component whose render throws stays mounted and shows a comment.
    return (isUnmounted) =>
      isUnmounted ? hasError : hasOwnError && component.subTree?.type === Comment
  }
