import { createClient, type RequestOptions } from '@toolmount/api/client'
import { ToolError } from '@toolmount/vue'
import { ref } from 'vue'

const client = createClient('bistro', ToolError)

/** Goes up each time the server can be reached again. Watch it to pick up what failed. */
export const reconnects = ref(0)

export const isConnectionError = (error: unknown) =>
  error instanceof ToolError && ['network', 'outcome_unknown'].includes(error.code)

let nextProbe: ReturnType<typeof setTimeout> | undefined

// The browser says when it is back online, but not when the server is back.
function probeLater() {
  clearTimeout(nextProbe)
  nextProbe = setTimeout(probeServer, 5000)
}

/** Tries the server now, and then every 5 s until it answers. */
function probeServer() {
  clearTimeout(nextProbe)
  client('/products').then(() => reconnects.value++, probeLater)
}
addEventListener('online', probeServer)

export async function request<Result>(path: string, options?: RequestOptions) {
  try {
    return await client<Result>(path, options)
  } catch (error) {
    if (isConnectionError(error)) probeLater()
    throw error
  }
}

/** Starts or renews the guest's session. Two first requests at once would start two, so tabs take turns. */
export async function ensureSession(signal?: AbortSignal) {
  const send = () => request('/session', { body: {}, signal })
  await (navigator.locks?.request('bistro.session', { signal }, send) ?? send())
}
