import type { Page } from '@playwright/test'
import type { ListSize } from '@toolmount/core/internal'

interface Context {
  registerTool(tool: object, options?: { signal?: AbortSignal }): unknown
}

interface Globals {
  scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> }
}

/**
 * Runs in the page, ahead of its scripts. The protocol reports each tool apart, and only from inside
 * can it be told which of them came or went in one task.
 */
function install(binding: string): void {
  const context = (document as { modelContext?: Context }).modelContext
  if (!context || window !== window.top) return
  const { scheduler } = window as unknown as Globals
  const report = Reflect.get(window, binding) as (size: ListSize) => void
  const registerTool = context.registerTool.bind(context)
  const listed = new Set<object>()
  let changes = -1
  let isCounted = false

  function count(): void {
    if (isCounted) return
    isCounted = true
    changes++
    const afterTask = (): void => {
      isCounted = false
      report({ changes, tools: listed.size, bytes: new Blob([JSON.stringify([...listed])]).size })
    }
    void scheduler.postTask(afterTask, { priority: 'user-blocking' })
  }

  context.registerTool = (tool, options) => {
    listed.add(tool)
    count()
    options?.signal?.addEventListener('abort', () => {
      listed.delete(tool)
      count()
    })
    return registerTool(tool, options)
  }
}

let watchers = 0

/**
 * Tells the size of the list after each change, in every document that the page loads from now on.
 * Resolves with a function that waits until all has been told.
 */
export async function measureList(
  page: Page,
  onChange: (size: ListSize) => void,
): Promise<() => Promise<void>> {
  if (page.url() !== 'about:blank') {
    throw new Error('With `hostLimits`, connect the agent before the page is opened.')
  }
  const binding = `__toolmountListSize${++watchers}`
  await page.exposeFunction(binding, onChange)
  await page.addInitScript(install, binding)
  // Reports come in order, so an answer comes after them. A page that has gone has sent its last.
  return () => page.evaluate(() => {}).catch(() => {})
}
