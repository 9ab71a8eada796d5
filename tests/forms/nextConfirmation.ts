import { getRegistry } from '@toolmount/core/binding'
import { onTestFinished } from 'vitest'

/** Resolves with the next request and the function that answers it. */
export function nextConfirmation() {
  onTestFinished(() => delete getRegistry().options.confirm)
  return new Promise((opened) => {
    getRegistry().options.confirm = (request) =>
      new Promise((answer) => opened({ request, answer }))
  })
}
