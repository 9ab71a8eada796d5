import { expect } from '@playwright/test'

/** The value in a `WebMCP.toolResponded` event. Every tool of the demos answers with an object. */
export function toolResult({ status, output, errorText }) {
  expect(status, errorText).toBe('Completed')
  // Chromium leaves the JSON unparsed when it holds a letter such as "é".
  return typeof output === 'string' ? JSON.parse(output) : output
}
