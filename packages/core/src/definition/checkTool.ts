import type { AnyTool } from './tool.js'

const SECURE_ORIGIN =
  /^(https:\/\/([\w.-]+|\[[\da-f:]+])|http:\/\/(([\w.-]+\.)?localhost|127(\.\d+){3}|\[::1]))(:\d+)?$/

/** Hosts differ in what they let through, so the same faults are errors on all of them. */
export function checkTool(tool: AnyTool, exposedTo?: readonly string[]): void {
  if (!/^[\w.-]{1,128}$/.test(tool.name ?? '')) {
    throw new Error('a name is 1 to 128 letters, digits, "_", "." or "-".')
  }
  if (!tool.description?.trim()) throw new Error('the description is empty.')
  if (tool.effect && !/^(read|draft|commit)$/.test(tool.effect)) {
    throw new Error('effect is "read", "draft" or "commit".')
  }
  if (tool.effect === 'commit' && !tool.confirm && !tool.annotations?.consequentialHint)
    throw new Error('a commit needs `confirm`.')
  for (const origin of exposedTo ?? []) {
    if (!SECURE_ORIGIN.test(origin)) {
      throw new Error(`exposedTo takes exact secure origins (https://a.example), not "${origin}".`)
    }
  }
}
